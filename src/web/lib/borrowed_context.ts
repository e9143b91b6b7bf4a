// The game's WebGL2 context, as Emscripten's OpenGL bindings need to see it.
//
// The back end saves the game's state by asking OpenGL for the name of each bound object, and binds those
// names again when it is done. But the bindings have names only for objects that they made. So they are given
// a stand-in for the context, which lends a name to each of the game's objects for the length of one call.

import { SightlineError } from "./errors.js";
import { engine } from "./loading.js";
import { StateMirror } from "./state_mirror.js";

/** Light is summed in floats where the browser can, and else in half floats. */
const wantedExtensions = ["EXT_color_buffer_float", "EXT_float_blend", "EXT_color_buffer_half_float"];

/** WEBGL_provoking_vertex, which a browser offers where WebGL's own rule for `flat` varyings is slow. */
interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: number;
  readonly PROVOKING_VERTEX_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** Such as "WebGLTexture". `instanceof` would be false for the objects of an iframe's canvas. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export class BorrowedContext {
  readonly #gl: WebGL2RenderingContext;
  readonly #mirror: StateMirror;
  /** The parameters that give a bound object, which a browser knows without waiting. */
  readonly #bindings = new Set<number>();
  readonly #handle: number;
  readonly #names: number[] = [];
  /** The table that each of the first few names is lent in. */
  readonly #lent: unknown[][] = [];
  readonly #provoking: ProvokingVertex | null;
  readonly #isSeeThrough: boolean;
  #wasLost = false;
  readonly #noteLoss = (): void => {
    this.#wasLost = true;
  };

  constructor(gl: WebGL2RenderingContext) {
    // Engines add some of WebGL2's methods to a WebGL 1 context, but not this one.
    if (typeof gl?.createSampler !== "function")
      throw new SightlineError("unsupported", "this needs a WebGL2 context: use a LightMap with any other");
    this.#gl = gl;
    this.#mirror = StateMirror.of(gl);
    const standIn: Record<string, unknown> = {};
    for (const key in gl) {
      const member = gl[key as keyof typeof gl];
      if (key !== "canvas") standIn[key] = typeof member === "function" ? member.bind(gl) : member;
      if (key.includes("_BINDING") || key === "CURRENT_PROGRAM") this.#bindings.add(member as number);
    }
    const extensions = wantedExtensions.filter((name) => gl.getExtension(name));
    standIn.getSupportedExtensions = () => extensions;
    standIn.getParameter = (name: number) => this.#parameter(name);
    standIn.isEnabled = (name: number) => this.#mirror.parameter(name);
    standIn.getFramebufferAttachmentParameter = (_read: number, attachment: number, name: number) =>
      this.#mirror.format(attachment, name);
    this.#handle = engine().module.GL.registerContext(standIn, { majorVersion: 2 });
    const provoking: ProvokingVertex | null = gl.getExtension("WEBGL_provoking_vertex");
    if (provoking)
      this.#mirror.followSetting(provoking, "provokingVertexWEBGL", provoking.PROVOKING_VERTEX_WEBGL);
    this.#provoking = provoking;
    const attributes = gl.getContextAttributes();
    this.#isSeeThrough = Boolean(attributes?.alpha && attributes.premultipliedAlpha);
    gl.canvas.addEventListener("webglcontextlost", this.#noteLoss);
  }

  /** Whether the objects made so far are gone. Restoring the context does not bring them back. */
  get isLost(): boolean {
    return this.#wasLost || this.#gl.isContextLost();
  }

  /** Whether the target is a canvas that the page shows through, whose colours are multiplied by their alpha. */
  get isPremultiplied(): boolean {
    return this.#isSeeThrough && this.#gl.getParameter(this.#gl.DRAW_FRAMEBUFFER_BINDING) === null;
  }

  /** Runs `work` with the context current. With `asksForState`, no setting is taken on trust. */
  use<T>(work: () => T, asksForState = false): T {
    const gl = this.#gl;
    if (asksForState) this.#mirror.forget();
    engine().module.GL.makeContextCurrent(this.#handle);
    // OpenGL has no such settings, so the back end does not know that they would change its uploads.
    const unpacking = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((name) =>
      this.#mirror.parameter(name),
    );
    for (const name of unpacking) gl.pixelStorei(name, false);
    // All of a triangle's corners have the same `flat` values, so either convention draws the same.
    const provoking = this.isLost ? null : this.#provoking;
    const convention = provoking && this.#mirror.parameter(provoking.PROVOKING_VERTEX_WEBGL);
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    try {
      return work();
    } finally {
      provoking?.provokingVertexWEBGL(convention as number);
      for (const name of unpacking) gl.pixelStorei(name, true);
      for (const [i, table] of this.#lent.splice(0).entries()) table[this.#names[i] ?? 0] = null;
    }
  }

  /** The name of a texture in a draw's options, or 0 for none. */
  lendTexture(texture: unknown, option: string): number {
    if (!texture) return 0;
    if (kindOf(texture) !== "WebGLTexture")
      throw new SightlineError("badArgument", `${option} must be a WebGLTexture, and not a wrapper of one`);
    return this.#lend(engine().module.GL.textures, texture);
  }

  /** A name for one of the game's objects, until `use` returns. */
  #lend(table: unknown[], object: object): number {
    const name = this.#names[this.#lent.length] ?? engine().module.GL.getNewId(table);
    this.#names[this.#lent.length] = name;
    this.#lent.push(table);
    table[name] = object;
    return name;
  }

  release(): void {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#noteLoss);
    engine().module.GL.deleteContext(this.#handle);
  }

  #parameter(name: number): unknown {
    const gl = this.#gl;
    // Unlike OpenGL ES, WebGL can copy from an antialiased canvas.
    if (name === gl.SAMPLE_BUFFERS && gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) === null) return 0;
    const value = this.#bindings.has(name) ? gl.getParameter(name) : this.#mirror.parameter(name);
    // The bindings would not know an iframe's arrays for arrays.
    if (kindOf(value).endsWith("Array")) return Array.from(value as number[]);
    const table = tableOf(value);
    return table ? { name: this.#lend(table, value as object) } : value;
  }
}

function tableOf(value: unknown): unknown[] | undefined {
  const tables = engine().module.GL;
  const kind = kindOf(value);
  if (kind === "WebGLTexture") return tables.textures;
  if (kind === "WebGLSampler") return tables.samplers;
  if (kind === "WebGLBuffer") return tables.buffers;
  if (kind === "WebGLFramebuffer") return tables.framebuffers;
  if (kind === "WebGLProgram") return tables.programs;
  return kind === "WebGLVertexArrayObject" ? tables.vaos : undefined;
}
