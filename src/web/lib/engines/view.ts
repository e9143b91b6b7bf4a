// From an engine's transform to a camera.
//
// A camera has one zoom, but an engine may stretch its view more one way than the other. So the light is drawn
// unstretched, in a picture that is smaller along the stretch, and the engine enlarges that over its view.
import { SightlineError } from "../errors.js";

/** Takes (x, y) to (a x + c y + tx, b x + d y + ty), as in both Phaser and Pixi. */
export interface Affine {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly tx: number;
  readonly ty: number;
}

export class View {
  readonly camera = { target: { x: 0, y: 0 }, zoom: 1, rotation: 0, yUp: false };
  /** The picture of the light, in pixels. */
  readonly size = { width: 0, height: 0 };
  /** How much of the view that picture covers, from the top left corner. It is all of it, or a little more. */
  readonly covered = { width: 0, height: 0 };

  /** `resolution` is pixels of light for each unit of the view. Gives false if there is nothing to see. */
  fit(toView: Affine, width: number, height: number, resolution: number): boolean {
    const { a, b, c, d, tx, ty } = toView;
    const determinant = a * d - b * c;
    if (!(Math.abs(determinant) > 0 && Number.isFinite(determinant) && width > 0 && height > 0)) return false;
    const zoomX = Math.hypot(a, c);
    const zoomY = Math.hypot(b, d);
    if (Math.abs(a * b + c * d) > 1e-4 * zoomX * zoomY)
      throw new SightlineError("unsupported", "a skewed view cannot be lit: zoom both ways alike to turn it");

    const { camera, size, covered } = this;
    camera.target.x = (c * ty - d * tx) / determinant;
    camera.target.y = (b * tx - a * ty) / determinant;
    camera.zoom = Math.min(zoomX, zoomY) * resolution;
    camera.rotation = Math.atan2(c, a);
    camera.yUp = determinant < 0;
    size.width = wholePixels((width * camera.zoom) / zoomX);
    size.height = wholePixels((height * camera.zoom) / zoomY);
    covered.width = (size.width * zoomX) / camera.zoom;
    covered.height = (size.height * zoomY) / camera.zoom;
    return true;
  }
}

/** Rounds up, but not for the rounding error in a matrix. */
function wholePixels(length: number): number {
  return Math.max(1, Math.ceil(length - 0.01));
}
