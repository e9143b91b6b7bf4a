// Sightline for browsers, workers and Node. Start with `await init()` and a `World`.
export { init } from "./engine.js";
export { type ErrorCode, SightlineError } from "./heap.js";
export {
  fitCamera,
  LightMap,
  LightMeter,
  toScreen,
  toWorld,
  UprightMesh,
  type UprightTriangles,
} from "./lighting.js";
export { ExploredMap, LightTexture } from "./pictures.js";
export { Polygon } from "./polygon.js";
export { type FileContents, type LoadOptions, loadScene, type Scene, type SceneLight } from "./scene.js";
export type { Shape } from "./shape.js";
export type * from "./types.js";
export { type DrawOptions, WebGlLightRenderer } from "./webgl.js";
export { World } from "./world.js";
