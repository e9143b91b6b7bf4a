// The filter that multiplies a Pixi container by its light.
//
// Pixi has drawn the container into a texture by the time that it applies a filter, so the transform that is read
// here is the one that was drawn with, and any multisampling has been resolved.
import {
  type Container,
  defaultFilterVert,
  Filter,
  type FilterSystem,
  GlProgram,
  Matrix,
  type RenderSurface,
  type Sprite,
  type Texture,
  TextureSource,
  type WebGLRenderer,
} from "pixi.js";
import type { LightField } from "../field.js";
import type { Camera } from "../types.js";
import { TextureRenderer } from "./texture_renderer.js";
import { View } from "./view.js";

interface Source {
  readonly resolution: number;
  update(camera: Camera): LightField;
}

// Pixi's textures have their top row first, and the light has its bottom row first.
const fragment = `
in vec2 vTextureCoord;
out vec4 finalColor;
uniform sampler2D uTexture;
uniform sampler2D uLight;
uniform vec2 uLightScale;

void main() {
  vec2 place = vTextureCoord * uLightScale;
  vec3 light = texture(uLight, vec2(place.x, 1.0 - place.y)).rgb;
  finalColor = texture(uTexture, vTextureCoord) * vec4(light, 1.0);
}`;

/** Pixi tells a filter where it is only in relation to a sprite. This passes for one, a unit in size. */
function asUnitSprite(container: Container): Sprite {
  return {
    texture: { orig: { width: 1, height: 1 } },
    anchor: { x: 0, y: 0 },
    get worldTransform() {
      return container.worldTransform;
    },
    get renderGroup() {
      return container.renderGroup ?? container.parentRenderGroup;
    },
  } as Sprite;
}

export class LightFilter extends Filter {
  readonly #renderer: WebGLRenderer;
  readonly #source: Source;
  readonly #sprite: Sprite;
  readonly #painter: TextureRenderer;
  readonly #light: TextureSource;
  readonly #lightScale: Float32Array;
  readonly #view = new View();
  readonly #matrix = new Matrix();

  constructor(renderer: WebGLRenderer, container: Container, source: Source) {
    const light = new TextureSource({ width: 1, height: 1, scaleMode: "linear", autoGarbageCollect: false });
    const lightScale = new Float32Array(2);
    super({
      glProgram: GlProgram.from({
        name: "sightline",
        vertex: defaultFilterVert,
        fragment,
        preferredFragmentPrecision: "highp",
      }),
      resources: { uLight: light, lightUniforms: { uLightScale: { value: lightScale, type: "vec2<f32>" } } },
      resolution: "inherit",
      antialias: "inherit",
    });
    this.#renderer = renderer;
    this.#source = source;
    this.#sprite = asUnitSprite(container);
    this.#painter = new TextureRenderer(renderer.gl);
    this.#light = light;
    this.#lightScale = lightScale;
  }

  override apply(filters: FilterSystem, input: Texture, output: RenderSurface, clear: boolean): void {
    // All of the pooled texture is lit, since its size stays the same while the container's bounds change.
    const { pixelWidth, pixelHeight } = input.source;
    const toPixels = filters
      .calculateSpriteMatrix(this.#matrix, this.#sprite)
      .invert()
      .scale(pixelWidth, pixelHeight);
    if (this.#view.fit(toPixels, pixelWidth, pixelHeight, this.#source.resolution)) {
      const { camera, size, covered } = this.#view;
      const textures = this.#renderer.texture;
      this.#light.resize(size.width, size.height);
      const { texture } = textures.getGlSource(this.#light);
      textures.unbind(this.#light);
      this.#painter.draw(this.#source.update(camera), texture, size);
      this.#lightScale[0] = pixelWidth / covered.width;
      this.#lightScale[1] = pixelHeight / covered.height;
    }
    filters.applyFilter(this, input, output, clear);
  }

  override destroy(): void {
    super.destroy();
    this.#painter.dispose();
    this.#light.destroy();
  }
}
