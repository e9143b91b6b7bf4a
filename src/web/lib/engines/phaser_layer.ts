// The game object that multiplies a Phaser scene by its light.
//
// Phaser moves a following camera only as it renders, so the light is worked out in this object's own render step.
import * as Phaser from "phaser";
import type { LightField } from "../field.js";
import { LightMap } from "../lighting.js";
import type { Camera, Size } from "../types.js";
import { TextureRenderer } from "./texture_renderer.js";
import { View } from "./view.js";

type GameCamera = Phaser.Cameras.Scene2D.Camera;
type GlRenderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Texture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

interface Source {
  readonly resolution: number;
  update(camera: Camera): LightField;
}

/** One camera's light in a texture: drawn there on WebGL2, and uploaded on WebGL 1. */
class TexturePicture {
  readonly #renderer: GlRenderer;
  readonly #texture: Texture;
  readonly #painter: TextureRenderer | LightMap;
  readonly #renderOptions = {};

  constructor(renderer: GlRenderer) {
    const { gl } = renderer;
    const { LINEAR, CLAMP_TO_EDGE: CLAMP, RGBA } = gl;
    this.#renderer = renderer;
    this.#texture = renderer.createTexture2D(0, LINEAR, LINEAR, CLAMP, CLAMP, RGBA, undefined, 1, 1, false);
    this.#painter =
      "createSampler" in gl ? new TextureRenderer(gl as WebGL2RenderingContext) : new LightMap();
  }

  draw(field: LightField, { size, covered }: View, context: Phaser.Renderer.WebGL.DrawingContext): void {
    const { renderNodes, glTextureUnits } = this.#renderer;
    const texture = this.#texture;
    const painter = this.#painter;
    renderNodes.finishBatch();
    if (painter instanceof LightMap) {
      this.#upload(new Uint8Array(painter.draw(field, size).buffer), size);
    } else {
      if (texture.width !== size.width || texture.height !== size.height) this.#upload(null, size);
      glTextureUnits.unbindTexture(texture);
      if (texture.webGLTexture) painter.draw(field, texture.webGLTexture, size);
    }

    // A camera with filters draws into a framebuffer of its own size, which Phaser then moves into place.
    const left = context.useCanvas ? (context.camera?.x ?? 0) : 0;
    const top = context.useCanvas ? (context.camera?.y ?? 0) : 0;
    const right = left + covered.width;
    const bottom = top + covered.height;
    const topRow = painter instanceof LightMap ? 0 : 1;
    const white = 0xffffffff;
    const quads = renderNodes.getNode(
      "BatchHandlerQuadSingle",
    ) as Phaser.Renderer.WebGL.RenderNodes.BatchHandlerQuad;
    // biome-ignore format: a line each for the corners, the texture's rectangle and the tint.
    quads.batch(
      context, texture,
      left, top, left, bottom, right, top, right, bottom,
      0, topRow, 1, 1 - 2 * topRow,
      Phaser.TintModes.MULTIPLY, white, white, white, white,
      this.#renderOptions,
    );
  }

  dispose(): void {
    this.#painter.dispose();
    this.#renderer.deleteTexture(this.#texture);
  }

  /** The texture's own `resize` would make it repeat if its sides were powers of two. */
  #upload(pixels: Uint8Array | null, { width, height }: Size): void {
    const { wrapS, wrapT, minFilter, magFilter, format } = this.#texture;
    this.#texture.update(pixels as object, width, height, false, wrapS, wrapT, minFilter, magFilter, format);
  }
}

/** One camera's light for the Canvas renderer. */
class CanvasPicture {
  readonly #map = new LightMap();
  readonly #canvas = document.createElement("canvas");
  #image: ImageData | undefined;

  draw(
    field: LightField,
    { size, covered }: View,
    context: CanvasRenderingContext2D,
    camera: GameCamera,
  ): void {
    const canvas = this.#canvas;
    const pixels = this.#map.draw(field, size);
    if (this.#image?.data !== pixels || canvas.width !== size.width) {
      this.#image = new ImageData(pixels, size.width);
      canvas.width = size.width;
      canvas.height = size.height;
    }
    canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    context.save();
    context.resetTransform();
    context.globalAlpha = camera.alpha;
    context.globalCompositeOperation = "multiply";
    context.imageSmoothingEnabled = true;
    context.drawImage(canvas, camera.x, camera.y, covered.width, covered.height);
    context.restore();
  }

  dispose(): void {
    this.#map.dispose();
  }
}

export class LightLayer extends Phaser.GameObjects.Extern {
  readonly #source: Source;
  readonly #view = new View();
  /** Cameras differ in size, so one picture for them all would be allocated again for each. */
  readonly #pictures = new Map<GameCamera, TexturePicture | CanvasPicture>();

  constructor(scene: Phaser.Scene, source: Source) {
    super(scene);
    this.#source = source;
    this.setBlendMode(Phaser.BlendModes.MULTIPLY);
  }

  /** Phaser calls this with no `this`. */
  renderWebGL(renderer: GlRenderer, layer: LightLayer, context: Phaser.Renderer.WebGL.DrawingContext): void {
    const camera = context.camera as GameCamera;
    const field = layer.#update(camera);
    if (!field) return;
    const picture = layer.#pictures.get(camera) ?? layer.#keep(camera, new TexturePicture(renderer));
    (picture as TexturePicture).draw(field, layer.#view, context);
  }

  renderCanvas(
    renderer: Phaser.Renderer.Canvas.CanvasRenderer,
    _layer: LightLayer,
    camera: GameCamera,
  ): void {
    const field = this.#update(camera);
    if (!field) return;
    const picture = this.#pictures.get(camera) ?? this.#keep(camera, new CanvasPicture());
    (picture as CanvasPicture).draw(field, this.#view, renderer.currentContext, camera);
  }

  preDestroy(): void {
    for (const camera of this.#pictures.keys()) this.#drop(camera);
  }

  #update(camera: GameCamera): LightField | undefined {
    const toView = camera.getViewMatrix(true);
    const isVisible = this.#view.fit(toView, camera.width, camera.height, this.#source.resolution);
    return isVisible ? this.#source.update(this.#view.camera) : undefined;
  }

  #keep<Picture extends TexturePicture | CanvasPicture>(camera: GameCamera, picture: Picture): Picture {
    this.#pictures.set(camera, picture);
    camera.once(Phaser.Cameras.Scene2D.Events.DESTROY, this.#drop, this);
    return picture;
  }

  #drop(camera: GameCamera): void {
    camera.off(Phaser.Cameras.Scene2D.Events.DESTROY, this.#drop, this);
    this.#pictures.get(camera)?.dispose();
    this.#pictures.delete(camera);
  }
}
