import { BorrowedContext } from "./borrowed_context.js";
import { engine, handle, Resource } from "./engine.js";
import { SightlineError } from "./heap.js";
import { ask, bool, choice, extent, float, put, sized, word } from "./layout.js";
import { putScene, readStats } from "./lighting.js";
import type { Frame, FrameStats, Size } from "./types.js";
import type { World } from "./world.js";

/** The textures are the game's own, each stretched over the viewport with its bottom row first. */
export interface DrawOptions {
  /** "final" multiplies what the game has drawn by the light, and "light" replaces it. */
  pass?: "final" | "light";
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

const drawOptions = sized<
  Pick<DrawOptions, "pass" | "viewSize" | "heightScale" | "premultiplied"> &
    Record<"color" | "normal" | "emissive" | "height", number>
>("draw_options", {
  pass: choice("final", "light"),
  viewSize: extent,
  color: word,
  normal: word,
  emissive: word,
  height: word,
  heightScale: float,
  premultiplied: bool,
});

/** Lights on the game's own WebGL2 context. If the context is lost and restored, make a new one. */
export class WebGlLightRenderer extends Resource {
  #context: BorrowedContext | undefined;

  constructor(gl: WebGL2RenderingContext) {
    const context = new BorrowedContext(gl);
    super("gl", (heap) => {
      try {
        return context.use(() => ask(heap, handle, "_sl_gl_create", engine().module._webgl_loader(), 0));
      } catch (error) {
        context.release();
        throw error;
      }
    });
    this.#context = context;
  }

  /** Lights the viewport of the bound framebuffer, and leaves all of the game's WebGL state as it was. */
  draw(world: World, frame: Frame, options: DrawOptions = {}): void {
    const context = this.#context;
    if (!context) throw new SightlineError("disposed", "this WebGlLightRenderer has been disposed");
    if (context.isLost)
      throw new SightlineError(
        "platform",
        "the WebGL context was lost: make a new renderer once it is restored",
      );
    context.use(
      () =>
        engine().scope((heap) => {
          const names = {
            color: context.lendTexture(options.color, "color"),
            normal: context.lendTexture(options.normal, "normal"),
            emissive: context.lendTexture(options.emissive, "emissive"),
            height: context.lendTexture(options.height, "height"),
          };
          const { askForState: _, premultiplied = context.isPremultiplied, ...rest } = options;
          const how = put(heap, drawOptions, { ...rest, ...names, premultiplied }, "the options");
          heap.call("_sl_gl_draw", ...putScene(heap, this, world, frame), how);
        }),
      options.askForState,
    );
  }

  /** The work that the last frame took. */
  get stats(): FrameStats {
    return readStats(this, "_sl_gl_stats");
  }

  override dispose(): void {
    this.#context?.use(() => super.dispose());
    this.#context?.release();
    this.#context = undefined;
  }
}
