// Checks that need a browser. browser.test.ts calls them, and judges what they give.
import { type Frame, init, LightMap, type SightlineError, WebGlLightRenderer, World } from "sightline";

const size = { width: 96, height: 64 };

/** Leaves the context as a game might: with its own objects bound, and unusual settings. */
function clutter(gl: WebGL2RenderingContext): () => unknown[] {
  const program = gl.createProgram();
  for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = gl.createShader(kind) as WebGLShader;
    gl.shaderSource(shader, "void main() {}");
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindVertexArray(gl.createVertexArray());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  gl.activeTexture(gl.TEXTURE2);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.bindSampler(2, gl.createSampler());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.enable(gl.CULL_FACE);
  const names = [
    gl.CURRENT_PROGRAM,
    gl.VERTEX_ARRAY_BINDING,
    gl.ARRAY_BUFFER_BINDING,
    gl.PIXEL_UNPACK_BUFFER_BINDING,
    gl.ACTIVE_TEXTURE,
    gl.TEXTURE_BINDING_2D,
    gl.SAMPLER_BINDING,
    gl.UNPACK_FLIP_Y_WEBGL,
    gl.CULL_FACE,
    gl.DRAW_FRAMEBUFFER_BINDING,
  ];
  return () => names.map((name) => gl.getParameter(name));
}

function greyTexture(gl: WebGL2RenderingContext): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  const grey = new Uint8Array(4 * size.width * size.height).fill(204);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size.width, size.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, grey);
  return texture;
}

function codeThrownBy(work: () => unknown): string | undefined {
  try {
    work();
  } catch (error) {
    return (error as SightlineError).code;
  }
  return undefined;
}

function newContext(): WebGL2RenderingContext {
  return Object.assign(document.createElement("canvas"), size).getContext("webgl2") as WebGL2RenderingContext;
}

type Scene =
  "canvas" | "opaque canvas" | "half-float canvas" | "framebuffer" | "iframe's framebuffer" | "texture";

const checks = {
  /** Lights a grey scene, and compares it with the light map. */
  async webgl(scene: Scene) {
    await init();
    const iframe = document.body.appendChild(document.createElement("iframe"));
    const owner = scene === "iframe's framebuffer" ? (iframe.contentDocument as Document) : document;
    const canvas = Object.assign(owner.createElement("canvas"), size);
    const gl = canvas.getContext("webgl2", { alpha: scene !== "opaque canvas" }) as WebGL2RenderingContext;
    if (scene === "half-float canvas") {
      const enable = gl.getExtension.bind(gl) as (name: string) => unknown;
      Object.assign(gl, {
        getExtension: (name: string) => (name.includes("half_float") ? enable(name) : null),
      });
    }
    if (scene.endsWith("framebuffer")) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, greyTexture(gl), 0);
    }
    const options = scene === "texture" ? { color: greyTexture(gl) } : {};
    gl.clearColor(0.8, 0.8, 0.8, 1);
    if (scene.endsWith("canvas")) gl.clear(gl.COLOR_BUFFER_BIT);
    const state = clutter(gl);
    const before = state();

    const world = new World();
    world.addBox({ x: 6, y: 4 }, { position: { x: 50, y: 20 } });
    world.addBox({ x: 4, y: 4 }, { position: { x: 30, y: 45 }, top: 5 });
    const frame: Frame = {
      lights: [{ position: { x: 25, y: 25 }, range: 90, color: 0xb09060, sourceRadius: 2, height: 15 }],
      settings: { ambient: 0x101828, wallDepth: 3, bounce: 0.3, glowQuality: "low" },
    };
    const renderer = new WebGlLightRenderer(gl);
    renderer.draw(world, frame, options);
    const { lightsDrawn } = renderer.stats;
    renderer.dispose();

    const drawn = new Uint8Array(4 * size.width * size.height);
    gl.readPixels(0, 0, size.width, size.height, gl.RGBA, gl.UNSIGNED_BYTE, drawn);
    const row = 4 * size.width;
    const differences = [...new LightMap().draw(world, frame, size)].map((light, i) => {
      const flipped = (size.height - 1 - Math.floor(i / row)) * row + (i % row);
      return i % 4 === 3 ? 0 : Math.abs(0.8 * light - (drawn[flipped] ?? Number.NaN));
    });
    return {
      meanDifference: differences.reduce((a, b) => a + b) / differences.length,
      keptState: state().every((value, i) => value === before[i]),
      error: gl.getError(),
      lightsDrawn,
    };
  },

  /** The codes of what each misuse throws, and whether the last one left the game's state alone. */
  async misuses() {
    await init();
    const likePhasers = document.createElement("canvas").getContext("webgl") as WebGL2RenderingContext;
    Object.assign(likePhasers, { createVertexArray: () => null });
    const gl = newContext();
    const renderer = new WebGlLightRenderer(gl);
    const color = { webGLTexture: greyTexture(gl) };
    const state = clutter(gl);
    const before = state();
    return {
      webgl1: codeThrownBy(() => new WebGlLightRenderer(likePhasers)),
      wrapper: codeThrownBy(() => renderer.draw(new World(), {}, { color })),
      keptState: state().every((value, i) => value === before[i]),
    };
  },

  /** Draws on a white canvas that has been lost and restored: with the old renderer, and with a new one. */
  async afterLoss() {
    await init();
    const gl = newContext();
    const world = new World();
    const frame: Frame = { settings: { ambient: 0x333333, dither: false } };
    const old = new WebGlLightRenderer(gl);
    old.draw(world, frame);
    const loser = gl.getExtension("WEBGL_lose_context");
    await new Promise((resolve) => {
      gl.canvas.addEventListener("webglcontextrestored", resolve);
      gl.canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault();
        setTimeout(() => loser?.restoreContext());
      });
      loser?.loseContext();
    });
    gl.clearColor(1, 1, 1, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const red = () => {
      const pixel = new Uint8Array(4);
      gl.readPixels(5, 5, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel[0];
    };
    const code = codeThrownBy(() => old.draw(world, frame));
    const afterOld = red();
    new WebGlLightRenderer(gl).draw(world, frame);
    return { code, afterOld, afterNew: red() };
  },

  /** With a mock of WEBGL_provoking_vertex: the conventions that triangles were drawn with, and the one left. */
  async provokingVertex() {
    await init();
    const gl = newContext();
    const [first, last, name] = [0x8e4d, 0x8e4e, 0x8e4f];
    let convention = last;
    const drawnWith = new Set<number>();
    const enable = gl.getExtension.bind(gl) as (name: string) => unknown;
    const [get, draw] = [gl.getParameter.bind(gl), gl.drawArraysInstanced.bind(gl)];
    const extension = {
      FIRST_VERTEX_CONVENTION_WEBGL: first,
      PROVOKING_VERTEX_WEBGL: name,
      provokingVertexWEBGL(wanted: number) {
        convention = wanted;
      },
    };
    Object.assign(gl, {
      getExtension: (wanted: string) => (wanted === "WEBGL_provoking_vertex" ? extension : enable(wanted)),
      getParameter: (wanted: number) => (wanted === name ? convention : get(wanted)),
      drawArraysInstanced(...values: Parameters<typeof draw>) {
        drawnWith.add(convention);
        draw(...values);
      },
    });
    new WebGlLightRenderer(gl).draw(new World(), { lights: [{ position: { x: 9, y: 9 }, range: 20 }] });
    const nameOf = (value: number) => (value === first ? "first" : "last");
    return { drawnWith: [...drawnWith].map(nameOf), left: nameOf(convention) };
  },

  /**
   * Draws a few frames with every effect while the game changes its settings. It gives the queries of the last
   * one that are not for a bound object, and whether each frame left the settings as it found them.
   */
  async warmedQueries(target: "canvas" | "framebuffer") {
    await init();
    const gl = newContext();
    const earlyBlend = gl.blendFunc.bind(gl);
    const objects = new Set<unknown>([gl.CURRENT_PROGRAM]);
    let queries: string[] = [];
    const methods = gl as unknown as Record<string, (...values: unknown[]) => unknown>;
    for (const key in gl) {
      const method = methods[key];
      if (key.includes("_BINDING")) objects.add(method);
      if (!method || !/^(get|check|isEnabled|readPixels|finish|clientWait)/.test(key)) continue;
      methods[key] = (...values) => {
        if (key !== "getParameter" || !objects.has(values[0])) queries.push(`${key} ${values}`);
        return method.apply(gl, values);
      };
    }
    const height = greyTexture(gl);
    if (target === "framebuffer") {
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, greyTexture(gl), 0);
    }
    const world = new World();
    world.addBox({ x: 4, y: 4 }, { position: { x: 30, y: 45 }, top: 5 });
    const renderer = new WebGlLightRenderer(gl);
    const names = [
      gl.BLEND,
      gl.BLEND_SRC_RGB,
      gl.BLEND_DST_ALPHA,
      gl.BLEND_EQUATION_RGB,
      gl.COLOR_WRITEMASK,
      gl.VIEWPORT,
      gl.UNPACK_ALIGNMENT,
      gl.ACTIVE_TEXTURE,
    ];
    const state = () => JSON.stringify(names.map((name) => gl.getParameter(name)));
    const keepsState = (x: number, askForState: boolean) => {
      const before = state();
      const lights = [{ position: { x, y: 25 }, range: 90, sourceRadius: 2, height: 15 }];
      queries = [];
      renderer.draw(world, { lights, settings: { wallDepth: 3 } }, { height, askForState });
      const made = [...queries];
      return { kept: state() === before, made };
    };
    const frames = [0, 1, 2, 3].map((i) => {
      i % 2 ? gl.enable(gl.BLEND) : gl.disable(gl.BLEND);
      gl.blendFunc(i % 2 ? gl.SRC_ALPHA : gl.DST_COLOR, i < 2 ? gl.ONE : gl.ZERO);
      gl.blendEquation(i % 2 ? gl.MAX : gl.FUNC_SUBTRACT);
      gl.colorMask(true, i % 2 === 0, true, i > 1);
      gl.viewport(i, 0, size.width - i, size.height);
      gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1 << i);
      gl.activeTexture(gl.TEXTURE0 + i);
      return keepsState(20 + i, false);
    });
    earlyBlend(gl.ONE_MINUS_SRC_COLOR, gl.DST_ALPHA);
    return {
      firstAsked: (frames[0]?.made.length ?? 0) > 0,
      queries: frames[3]?.made,
      keptState: [...frames, keepsState(9, true)].every(({ kept }) => kept),
      error: gl.getError(),
    };
  },

  /** A pixel of a see-through canvas, in light of 4. */
  async overbright() {
    await init();
    const gl = newContext();
    gl.clearColor(0.2, 0.2, 0.2, 0.4);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const light = { position: { x: 9, y: 9 }, range: 900, color: 0xff0000, intensity: 4 };
    new WebGlLightRenderer(gl).draw(new World(), { lights: [light], settings: { overbright: true } });
    const pixel = new Uint8Array(4);
    gl.readPixels(5, 5, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  },

  worker(): Promise<unknown> {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onmessage = (message) => resolve(message.data);
      worker.onerror = reject;
    });
  },
};

declare global {
  var sightlineChecks: typeof checks;
}
globalThis.sightlineChecks = checks;
