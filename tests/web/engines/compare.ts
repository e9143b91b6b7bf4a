// The engines light a white floor, so what they show should be the light map itself.
import { type Frame, LightMap, SightlineError, type World } from "sightline";

export const size = { width: 160, height: 120 };
export const settings = { ambient: 0x203040 };
export const lamp = { range: 150, color: 0xffcc80 };
/** The side of an unlit square in the top left corner. */
export const hudSide = 8;

/** Call it in the task that drew the canvas, before the browser clears it. */
export function read(canvas: HTMLCanvasElement, x = 0, y = 0, { width, height } = size): ImageData {
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!copy) throw new Error("no 2D context");
  copy.drawImage(canvas, -x, -y);
  return copy.getImageData(0, 0, width, height);
}

export function pixelAt(image: ImageData, x: number, y: number): number[] {
  const start = 4 * (y * image.width + x);
  return [...image.data.subarray(start, start + 3)];
}

/** The mean difference from a light map, out of 255, but for the HUD's corner. */
export function difference(image: ImageData, world: World, frame: Frame): number {
  const map = new LightMap();
  const expected = map.draw(world, frame, image);
  map.dispose();
  let sum = 0;
  for (let y = 0; y < image.height; ++y) {
    for (let x = y < 2 * hudSide ? 2 * hudSide : 0; x < image.width; ++x) {
      const start = 4 * (y * image.width + x);
      for (let i = start; i < start + 3; ++i) sum += Math.abs((image.data[i] ?? 0) - (expected[i] ?? 0));
    }
  }
  return sum / (3 * image.width * image.height);
}

export function codeOf(work: () => unknown): string {
  try {
    work();
    return "no error";
  } catch (error) {
    return error instanceof SightlineError ? error.code : String(error);
  }
}

/** Loses the context, calls `whileLost`, and waits until it is restored. */
export async function loseAndRestore(gl: WebGLRenderingContext, whileLost: () => void): Promise<void> {
  const event = (name: string) =>
    new Promise((resolve) => gl.canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
  const extension = gl.getExtension("WEBGL_lose_context");
  extension?.loseContext();
  whileLost();
  await event("webglcontextlost");
  whileLost();
  extension?.restoreContext();
  await event("webglcontextrestored");
}
