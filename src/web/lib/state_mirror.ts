// A copy of a WebGL context's settings, so that a draw can put them back without asking for them.
//
// A browser runs WebGL in another process. It knows which objects are bound, but to answer for a setting such
// as the blend function it may wait for all the drawing so far. So each setting is asked for once, and from then
// on is followed by wrapping the context's methods that change it.

type Gl = WebGL2RenderingContext;
type Settings = Map<number | string, unknown>;

const mirrors = new WeakMap<Gl, StateMirror>();

export class StateMirror {
  readonly #gl: Gl;
  readonly #settings: Settings = new Map();
  /** For each framebuffer, and under the context itself for the canvas: its choice of buffers, and their formats. */
  #buffers = new WeakMap<object, Settings>();
  #formats = new WeakMap<object, Settings>();
  readonly #followed = new WeakSet<object>();

  /** A context has one, for as long as it lasts. */
  static of(gl: Gl): StateMirror {
    const mirror = mirrors.get(gl) ?? new StateMirror(gl);
    mirrors.set(gl, mirror);
    return mirror;
  }

  private constructor(gl: Gl) {
    this.#gl = gl;
    const set = (names: number[], ...values: unknown[]): void => {
      for (const [i, name] of names.entries()) this.#settings.set(name, values[i]);
    };
    const functions = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
    const equations = [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];
    const forgetFormats = (): void => {
      this.#formats = new WeakMap();
    };
    follow(gl as Gl & { drawingBufferStorage(): void }, {
      enable: (name) => set([name], true),
      disable: (name) => set([name], false),
      activeTexture: (unit) => set([gl.ACTIVE_TEXTURE], unit),
      pixelStorei: (name, value) => set([name], value),
      blendFunc: (source, target) => set(functions, source, target, source, target),
      blendFuncSeparate: (...values) => set(functions, ...values),
      blendEquation: (mode) => set(equations, mode, mode),
      blendEquationSeparate: (...values) => set(equations, ...values),
      colorMask: (...values) => set([gl.COLOR_WRITEMASK], values.map(Boolean)),
      viewport: (...values) => set([gl.VIEWPORT], values.map(Math.trunc)),
      readBuffer: (buffer) =>
        this.#of(this.#buffers, gl.READ_FRAMEBUFFER_BINDING).set(gl.READ_BUFFER, buffer),
      drawBuffers: (buffers) => {
        const own = this.#of(this.#buffers, gl.DRAW_FRAMEBUFFER_BINDING);
        const list = [...buffers];
        for (let i = 0; i < 16; ++i) own.set(gl.DRAW_BUFFER0 + i, list[i] ?? gl.NONE);
      },
      framebufferTexture2D: forgetFormats,
      framebufferTextureLayer: forgetFormats,
      framebufferRenderbuffer: forgetFormats,
      renderbufferStorage: forgetFormats,
      renderbufferStorageMultisample: forgetFormats,
      drawingBufferStorage: forgetFormats,
      texStorage2D: forgetFormats,
      // Games upload pictures in every frame, but give a render target none.
      texImage2D: (...values: unknown[]) => values[8] === null && forgetFormats(),
    });
    const indexed: Record<string, (...values: number[]) => void> | null =
      gl.getExtension("OES_draw_buffers_indexed");
    // What is set for the first draw buffer alone is what a query gives.
    const forget =
      (...names: number[]) =>
      (index: number): void => {
        for (const name of index === 0 ? names : []) this.#settings.delete(name);
      };
    if (indexed) {
      follow(indexed, {
        enableiOES: (name, index) => forget(name)(index),
        disableiOES: (name, index) => forget(name)(index),
        blendFunciOES: forget(...functions),
        blendFuncSeparateiOES: forget(...functions),
        blendEquationiOES: forget(...equations),
        blendEquationSeparateiOES: forget(...equations),
        colorMaskiOES: forget(gl.COLOR_WRITEMASK),
      });
    }
    gl.canvas.addEventListener("webglcontextrestored", () => this.forget(), { capture: true });
  }

  /** Makes it ask again. */
  forget(): void {
    this.#settings.clear();
    this.#buffers = new WeakMap();
    this.#formats = new WeakMap();
  }

  /** Follows a method of an extension, whose one argument is the setting of that name. */
  followSetting<T extends object>(extension: T, method: keyof T, name: number): void {
    if (this.#followed.has(extension)) return;
    this.#followed.add(extension);
    follow(extension, { [method]: (value: unknown) => this.#settings.set(name, value) } as Notes<T>);
  }

  /** As `getParameter`, for anything but a bound object. */
  parameter(name: number): unknown {
    const gl = this.#gl;
    let known = this.#settings;
    if (name === gl.SAMPLE_BUFFERS) known = this.#of(this.#formats, gl.DRAW_FRAMEBUFFER_BINDING);
    if (name === gl.READ_BUFFER) known = this.#of(this.#buffers, gl.READ_FRAMEBUFFER_BINDING);
    if (name >= gl.DRAW_BUFFER0 && name <= gl.DRAW_BUFFER15)
      known = this.#of(this.#buffers, gl.DRAW_FRAMEBUFFER_BINDING);
    if (!known.has(name)) known.set(name, gl.getParameter(name));
    return known.get(name);
  }

  /** As `getFramebufferAttachmentParameter`, for the framebuffer that is read. */
  format(attachment: number, name: number): unknown {
    const gl = this.#gl;

    const known = this.#of(this.#formats, gl.READ_FRAMEBUFFER_BINDING);
    const key = `${attachment} ${name}`;
    if (!known.has(key)) {
      // Firefox makes it an error to ask about the alpha of a canvas that has none.
      const isCanvasAlpha = attachment === gl.BACK && name === gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE;
      const isAbsent = isCanvasAlpha && !gl.getContextAttributes()?.alpha;
      known.set(
        key,
        isAbsent ? 0 : gl.getFramebufferAttachmentParameter(gl.READ_FRAMEBUFFER, attachment, name),
      );
    }

    return known.get(key);
  }

  #of(all: WeakMap<object, Settings>, binding: number): Settings {
    const framebuffer: object = this.#gl.getParameter(binding) ?? this.#gl;
    const own = all.get(framebuffer) ?? new Map();
    all.set(framebuffer, own);
    return own;
  }
}

type Notes<T> = {
  [Name in keyof T]?: T[Name] extends (...values: infer Values) => unknown
    ? (...values: Values) => unknown
    : never;
};

/** Makes each of the object's methods call its note too. */
function follow<T extends object>(target: T, notes: Notes<T>): void {
  type Methods = Record<string, ((...values: unknown[]) => unknown) | undefined>;
  for (const [name, note] of Object.entries(notes as Methods)) {
    const method = (target as Methods)[name];
    if (!method) continue;
    (target as Methods)[name] = (...values) => {
      method.apply(target, values);
      note?.(...values);
    };
  }
}
