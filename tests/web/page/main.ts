// Checks that need a browser. browser.test.ts calls them, and judges what they give.
import { type Frame, init, LightMap, WebGlLightRenderer, World } from "sightline";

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

const checks = {
  /** Lights a grey scene, and compares it with the light map. */
  async webgl(scene: "canvas" | "opaque canvas" | "framebuffer" | "texture") {
    await init();
    const canvas = Object.assign(document.createElement("canvas"), size);
    const gl = canvas.getContext("webgl2", { alpha: scene !== "opaque canvas" }) as WebGL2RenderingContext;
    if (scene === "framebuffer") {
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
