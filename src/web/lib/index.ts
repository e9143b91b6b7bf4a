// Sightline for browsers, workers and Node. Start with `await init()` and a `World`.
export { type ErrorCode, SightlineError } from "./errors.js";
export { LightField, LightMeter } from "./field.js";
export {
  fitCamera,
  LightMap,
  toScreen,
  toWorld,
  type UprightBatch,
  UprightMesh,
  type UprightTriangles,
} from "./lighting.js";
export { init, type WasmSource } from "./loading.js";
export { PathFinder } from "./paths.js";
export { ExploredMap, LightTexture } from "./pictures.js";
export { Polygon } from "./polygon.js";
export { type FileContents, type LoadOptions, loadScene, type Scene, type SceneLight } from "./scene.js";
export type { Shape } from "./shape.js";
export type * from "./types.js";
export { type DrawOptions, WebGlLightRenderer } from "./webgl.js";
export { World } from "./world.js";
