// The game's WebGL2 context, as Emscripten's OpenGL bindings need to see it.
//
// The back end saves the game's state by asking OpenGL for the name of each bound object, and binds those
// names again when it is done. But the bindings have names only for objects that they made. So they are given
// a stand-in for the context, which lends a name to each of the game's objects for the length of one call.
import { engine } from "./engine.js";
import { SightlineError } from "./heap.js";

/** Light is summed in floats where the browser can. */
const wantedExtensions = ["EXT_color_buffer_float", "EXT_float_blend"];

export class BorrowedContext {
  readonly #gl: WebGL2RenderingContext;
  readonly #handle: number;
  readonly #names: number[] = [];
  /** The table that each of the first few names is lent in. */
  readonly #lent: unknown[][] = [];

  constructor(gl: WebGL2RenderingContext) {
    if (typeof gl?.createVertexArray !== "function")
      throw new SightlineError("unsupported", "this needs a WebGL2 context: use a LightMap with any other");
    this.#gl = gl;
    const standIn: Record<string, unknown> = {};
    for (const key in gl) {
      const member = gl[key as keyof typeof gl];
      if (key !== "canvas") standIn[key] = typeof member === "function" ? member.bind(gl) : member;
    }
    const extensions = wantedExtensions.filter((name) => gl.getExtension(name));
    standIn.getSupportedExtensions = () => extensions;
    standIn.getParameter = (name: number) => this.#parameter(name);
    this.#handle = engine().module.GL.registerContext(standIn, { majorVersion: 2 });
  }

  /** Runs `work` with the context current. */
  use<T>(work: () => T): T {
    const gl = this.#gl;
    engine().module.GL.makeContextCurrent(this.#handle);
    // OpenGL has no such settings, so the back end does not know that they would change its uploads.
    const unpacking = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((name) =>
      gl.getParameter(name),
    );
    for (const name of unpacking) gl.pixelStorei(name, false);
    try {
      return work();
    } finally {
      for (const name of unpacking) gl.pixelStorei(name, true);
      for (const [i, table] of this.#lent.splice(0).entries()) table[this.#names[i] ?? 0] = null;
    }
  }

  /** A name for one of the game's objects, until `use` returns. */
  lend(table: unknown[], object: object): number {
    const name = this.#names[this.#lent.length] ?? engine().module.GL.getNewId(table);
    this.#names[this.#lent.length] = name;
    this.#lent.push(table);
    table[name] = object;
    return name;
  }

  release(): void {
    engine().module.GL.deleteContext(this.#handle);
  }

  #parameter(name: number): unknown {
    const gl = this.#gl;
    // Unlike OpenGL ES, WebGL can copy from an antialiased canvas.
    if (name === gl.SAMPLE_BUFFERS && gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) === null) return 0;
    const value = gl.getParameter(name);
    const table = tableOf(value);
    return table ? { name: this.lend(table, value) } : value;
  }
}

function tableOf(value: unknown): unknown[] | undefined {
  const tables = engine().module.GL;
  if (value instanceof WebGLTexture) return tables.textures;
  if (value instanceof WebGLSampler) return tables.samplers;
  if (value instanceof WebGLBuffer) return tables.buffers;
  if (value instanceof WebGLFramebuffer) return tables.framebuffers;
  if (value instanceof WebGLProgram) return tables.programs;
  return value instanceof WebGLVertexArrayObject ? tables.vaos : undefined;
}
