import type { LightField } from "../field.js";
import { StateMirror } from "../state_mirror.js";
import type { Size } from "../types.js";
import { type DrawOptions, WebGlLightRenderer } from "../webgl.js";

const lightAlone: DrawOptions = { pass: "light" };

/** Draws the light map into an engine's texture, unnoticed by the engine. It outlasts a lost context. */
export class TextureRenderer {
  readonly #gl: WebGL2RenderingContext;
  #renderer: WebGlLightRenderer | undefined;
  #framebuffer: WebGLFramebuffer | null = null;
  #attached: WebGLTexture | undefined;

  readonly #release = (): void => {
    this.#renderer?.dispose();
    this.#gl.deleteFramebuffer(this.#framebuffer);
    this.#renderer = undefined;
    this.#framebuffer = null;
    this.#attached = undefined;
  };

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    gl.canvas.addEventListener("webglcontextlost", this.#release);
  }

  /** The texture is of that size, and gets its bottom row first. */
  draw(field: LightField, texture: WebGLTexture, size: Size): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const mirror = StateMirror.of(gl);
    const drawn = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const viewport = mirror.parameter(gl.VIEWPORT) as [number, number, number, number] | null;
    const wasScissored = mirror.parameter(gl.SCISSOR_TEST);
    try {
      this.#renderer ??= new WebGlLightRenderer(gl);
      this.#framebuffer ??= gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
      if (this.#attached !== texture)
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      this.#attached = texture;
      gl.viewport(0, 0, size.width, size.height);
      gl.disable(gl.SCISSOR_TEST);
      this.#renderer.draw(field, lightAlone);
    } catch (error) {
      // A context may be lost at any moment, and an exception would end the engine's loop for good.
      if (!gl.isContextLost()) throw error;
    } finally {
      if (wasScissored) gl.enable(gl.SCISSOR_TEST);
      if (viewport) gl.viewport(...viewport);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
    }
  }

  dispose(): void {
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#release);
    this.#release();
  }
}
