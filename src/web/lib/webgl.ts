import { BorrowedContext } from "./borrowed_context.js";
import { SightlineError } from "./errors.js";
import { LightField } from "./field.js";
import * as calls from "./generated/calls.js";
import { engine } from "./loading.js";
import { Resource } from "./resource.js";
import type { Frame, FrameStats, Size } from "./types.js";
import type { Handle } from "./values.js";
import type { World } from "./world.js";

/** The textures are the game's own, each stretched over the viewport with its bottom row first. */
export interface DrawOptions {
  /** "final" multiplies what the game has drawn by the light, "light" replaces it, and "air" only adds the air. */
  pass?: "final" | "light" | "air";
  /** Whether the final pass adds the air. Turn it off if sprites are drawn next, and draw the air last. */
  air?: boolean;
  /** The viewport's size in the camera's units, such as CSS pixels. The default is its own pixels. */
  viewSize?: Size;
  /** The unlit scene. The default is what the bound framebuffer holds. */
  color?: WebGLTexture;
  normal?: WebGLTexture;
  emissive?: WebGLTexture;
  /** For a three-quarter view: red is each pixel's height above the floor. */
  height?: WebGLTexture;
  /** World units for a red of 1 in `height`. The default is 1. */
  heightScale?: number;
  /** Keeps each lit channel within the pixel's alpha. The default is true on a see-through canvas. */
  premultiplied?: boolean;
  /**
   * Asks the browser for the state that is to be put back, which waits for the GPU. It is needed only if the game
   * changes state through copies of the context's methods that it took before the first renderer was made.
   */
  askForState?: boolean;
}

function makeRenderer(context: BorrowedContext): Handle {
  try {
    return context.use(() => calls.glCreate(engine(), engine().module._webgl_loader(), 0));
  } catch (error) {
    context.release();
    throw error;
  }
}

/** Lights on the game's own WebGL2 context. If the context is lost and restored, make a new one. */
export class WebGlLightRenderer extends Resource {
  #context: BorrowedContext | undefined;

  constructor(gl: WebGL2RenderingContext) {
    const context = new BorrowedContext(gl);
    super("gl", makeRenderer(context));
    this.#context = context;
  }

  /** Lights the viewport of the bound framebuffer, and leaves all of the game's WebGL state as it was. */
  draw(field: LightField, options?: DrawOptions): void;
  /** The short way, with a field of the renderer's own. */
  draw(world: World, frame: Frame, options?: DrawOptions): void;
  draw(from: LightField | World, second?: Frame | DrawOptions, third?: DrawOptions): void {
    const options = (from instanceof LightField ? (second as DrawOptions) : third) ?? {};
    const context = this.#context;
    if (!context) throw new SightlineError("disposed", "this WebGlLightRenderer has been disposed");
    if (context.isLost)
      throw new SightlineError(
        "platform",
        "the WebGL context was lost: make a new renderer once it is restored",
      );
    context.use(() => {
      const how = {
        ...options,
        colorTexture: context.lendTexture(options.color, "color"),
        normalTexture: context.lendTexture(options.normal, "normal"),
        emissiveTexture: context.lendTexture(options.emissive, "emissive"),
        heightTexture: context.lendTexture(options.height, "height"),
        premultiplied: options.premultiplied ?? context.isPremultiplied,
      };
      if (from instanceof LightField) calls.glDrawField(engine(), this, from, how);
      else calls.glDraw(engine(), this, from, second as Frame, how);
    }, options.askForState);
  }

  /** The work that the last frame took. */
  get stats(): FrameStats {
    return calls.glStats(engine(), this);
  }

  override dispose(): void {
    this.#context?.use(() => super.dispose());
    this.#context?.release();
    this.#context = undefined;
  }
}
