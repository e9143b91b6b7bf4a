// Generated from src/api by `./dev api`. Edit the description there, and not this file.
import { refuse } from "../errors.js";
import type { Heap } from "../heap.js";
import * as V from "../values.js";
import type * as T from "./types.js";

const materialChoices = ["opaque", "body", "glass", "mist"] as const;
export function writeMaterial(heap: Heap, at: number, value: T.Material, name: string): number {
  return V.writeChoice(heap, at, materialChoices, value, name);
}
export const readMaterial: V.Reader<T.Material> = (heap, at) => materialChoices[heap.word(at)]!;

const edgeKindChoices = ["wall", "shadow", "arc", "limit"] as const;
export function writeEdgeKind(heap: Heap, at: number, value: T.EdgeKind, name: string): number {
  return V.writeChoice(heap, at, edgeKindChoices, value, name);
}
export const readEdgeKind: V.Reader<T.EdgeKind> = (heap, at) => edgeKindChoices[heap.word(at)]!;

const falloffChoices = ["smooth", "linear", "inverseSquare", "none"] as const;
export function writeFalloff(heap: Heap, at: number, value: T.Falloff, name: string): number {
  return V.writeChoice(heap, at, falloffChoices, value, name);
}
export const readFalloff: V.Reader<T.Falloff> = (heap, at) => falloffChoices[heap.word(at)]!;

const shadowQualityChoices = ["hard", "low", "medium", "high"] as const;
export function writeShadowQuality(heap: Heap, at: number, value: T.ShadowQuality, name: string): number {
  return V.writeChoice(heap, at, shadowQualityChoices, value, name);
}
export const readShadowQuality: V.Reader<T.ShadowQuality> = (heap, at) => shadowQualityChoices[heap.word(at)]!;

const texelFilterChoices = ["nearest", "linear"] as const;
export function writeTexelFilter(heap: Heap, at: number, value: T.TexelFilter, name: string): number {
  return V.writeChoice(heap, at, texelFilterChoices, value, name);
}
export const readTexelFilter: V.Reader<T.TexelFilter> = (heap, at) => texelFilterChoices[heap.word(at)]!;

const toneMappingChoices = ["none", "reinhard", "filmic", "keepHue"] as const;
export function writeToneMapping(heap: Heap, at: number, value: T.ToneMapping, name: string): number {
  return V.writeChoice(heap, at, toneMappingChoices, value, name);
}
export const readToneMapping: V.Reader<T.ToneMapping> = (heap, at) => toneMappingChoices[heap.word(at)]!;

const blendChoices = ["add", "brightest"] as const;
export function writeBlend(heap: Heap, at: number, value: T.Blend, name: string): number {
  return V.writeChoice(heap, at, blendChoices, value, name);
}
export const readBlend: V.Reader<T.Blend> = (heap, at) => blendChoices[heap.word(at)]!;

const glowQualityChoices = ["low", "medium", "high"] as const;
export function writeGlowQuality(heap: Heap, at: number, value: T.GlowQuality, name: string): number {
  return V.writeChoice(heap, at, glowQualityChoices, value, name);
}
export const readGlowQuality: V.Reader<T.GlowQuality> = (heap, at) => glowQualityChoices[heap.word(at)]!;

const mapKindChoices = ["light", "air", "direction"] as const;
export function writeMapKind(heap: Heap, at: number, value: T.MapKind, name: string): number {
  return V.writeChoice(heap, at, mapKindChoices, value, name);
}
export const readMapKind: V.Reader<T.MapKind> = (heap, at) => mapKindChoices[heap.word(at)]!;

const passChoices = ["final", "light", "air"] as const;
export function writePass(heap: Heap, at: number, value: T.Pass, name: string): number {
  return V.writeChoice(heap, at, passChoices, value, name);
}
export const readPass: V.Reader<T.Pass> = (heap, at) => passChoices[heap.word(at)]!;

const wallKindChoices = ["line", "loop", "solid", "grid"] as const;
export function writeWallKind(heap: Heap, at: number, value: T.WallKind, name: string): number {
  return V.writeChoice(heap, at, wallKindChoices, value, name);
}
export const readWallKind: V.Reader<T.WallKind> = (heap, at) => wallKindChoices[heap.word(at)]!;

const wallRoleChoices = ["wall", "door", "window"] as const;
export function writeWallRole(heap: Heap, at: number, value: T.WallRole, name: string): number {
  return V.writeChoice(heap, at, wallRoleChoices, value, name);
}
export const readWallRole: V.Reader<T.WallRole> = (heap, at) => wallRoleChoices[heap.word(at)]!;

export function writeRect(heap: Heap, at: number, value: T.Rect, name: string): number {
  V.start(heap, at, 16, value, name);
  V.writeVec2(heap, at + 0, value.min ?? refuse("min", "given"), "min");
  V.writeVec2(heap, at + 8, value.max ?? refuse("max", "given"), "max");
  return at;
}

export function writeShapeOptions(
  heap: Heap,
  at: number,
  value: T.ShapeOptions,
  name: string
): number {
  V.start(heap, at, 80, value, name);
  heap.setWord(at, 80);
  if (value.position !== undefined) V.writeVec2(heap, at + 4, value.position, "position");
  if (value.rotation !== undefined) V.writeFloat(heap, at + 12, value.rotation, "rotation");
  V.writeUint(heap, at + 16, value.layers === undefined ? 1 : value.layers, "layers");
  V.writeBool(heap, at + 20, value.enabled === undefined ? true : value.enabled, "enabled");
  if (value.oneWay !== undefined) V.writeBool(heap, at + 24, value.oneWay, "oneWay");
  if (value.bottom !== undefined) V.writeFloat(heap, at + 28, value.bottom, "bottom");
  V.writeFloat(heap, at + 32, value.top === undefined ? 67108864.0 : value.top, "top");
  if (value.material !== undefined) writeMaterial(heap, at + 36, value.material, "material");
  if (value.color === undefined) heap.setFloats(at + 40, 1, 1, 1);
  else V.writeColor(heap, at + 40, value.color, "color");
  if (value.emission !== undefined) V.writeColor(heap, at + 52, value.emission, "emission");
  V.writeFloat(heap, at + 72, value.thickness === undefined ? 100 : value.thickness, "thickness");
  return at;
}

export function writeFilter(heap: Heap, at: number, value: T.Filter, name: string): number {
  V.start(heap, at, 20, value, name);
  heap.setWord(at, 20);
  V.writeUint(heap, at + 4, value.mask === undefined ? 4294967295 : value.mask, "mask");
  if (value.height !== undefined) V.writeFloat(heap, at + 8, value.height, "height");
  heap.setWord(at + 16, V.putList(heap, 8, V.writeHeld, value.ignore ?? V.none, "ignore"));
  heap.setWord(at + 12, heap.count);
  return at;
}

export function writeVisibilityQuery(
  heap: Heap,
  at: number,
  value: T.VisibilityQuery,
  name: string
): number {
  V.start(heap, at, 72, value, name);
  heap.setWord(at, 72);
  V.writeVec2(heap, at + 4, value.eye ?? refuse("eye", "given"), "eye");
  V.writeFloat(heap, at + 12, value.range === undefined ? 67108864.0 : value.range, "range");
  if (value.direction !== undefined) V.writeFloat(heap, at + 16, value.direction, "direction");
  V.writeFloat(heap, at + 20, value.cone === undefined ? 6.283185307179586 : value.cone, "cone");
  V.writeUint(heap, at + 24, value.mask === undefined ? 4294967295 : value.mask, "mask");
  V.writeFloat(heap, at + 28, value.arcTolerance === undefined ? 0.001 : value.arcTolerance, "arcTolerance");
  if (value.height !== undefined) V.writeFloat(heap, at + 32, value.height, "height");
  if (value.rangeSoftness !== undefined) V.writeFloat(heap, at + 36, value.rangeSoftness, "rangeSoftness");
  if (value.tallerThan !== undefined) V.writeFloat(heap, at + 40, value.tallerThan, "tallerThan");
  V.writeBool(heap, at + 44, value.bodies === undefined ? true : value.bodies, "bodies");
  heap.setWord(at + 52, V.putList(heap, 8, V.writeHeld, value.ignore ?? V.none, "ignore"));
  heap.setWord(at + 48, heap.count);
  if (value.nightVision !== undefined) V.writeColor(heap, at + 56, value.nightVision, "nightVision");
  V.writeFloat(heap, at + 68, value.nightRange === undefined ? 67108864.0 : value.nightRange, "nightRange");
  return at;
}

export function writeRayQuery(heap: Heap, at: number, value: T.RayQuery, name: string): number {
  V.start(heap, at, 40, value, name);
  heap.setWord(at, 40);
  V.writeVec2(heap, at + 4, value.eye ?? refuse("eye", "given"), "eye");
  V.writeVec2(heap, at + 12, value.direction ?? refuse("direction", "given"), "direction");
  V.writeFloat(heap, at + 20, value.range === undefined ? 67108864.0 : value.range, "range");
  V.writeUint(heap, at + 24, value.mask === undefined ? 4294967295 : value.mask, "mask");
  if (value.height !== undefined) V.writeFloat(heap, at + 28, value.height, "height");
  heap.setWord(at + 36, V.putList(heap, 8, V.writeHeld, value.ignore ?? V.none, "ignore"));
  heap.setWord(at + 32, heap.count);
  return at;
}

export function writePathQuery(heap: Heap, at: number, value: T.PathQuery, name: string): number {
  V.start(heap, at, 40, value, name);
  heap.setWord(at, 40);
  V.writeVec2(heap, at + 4, value.from ?? refuse("from", "given"), "from");
  if (value.radius !== undefined) V.writeFloat(heap, at + 12, value.radius, "radius");
  V.writeFloat(heap, at + 16, value.maxLength === undefined ? 67108864.0 : value.maxLength, "maxLength");
  V.writeUint(heap, at + 20, value.mask === undefined ? 4294967295 : value.mask, "mask");
  if (value.height !== undefined) V.writeFloat(heap, at + 24, value.height, "height");
  if (value.nearest !== undefined) V.writeBool(heap, at + 28, value.nearest, "nearest");
  heap.setWord(at + 36, V.putList(heap, 8, V.writeHeld, value.ignore ?? V.none, "ignore"));
  heap.setWord(at + 32, heap.count);
  return at;
}

export function writeRampStop(heap: Heap, at: number, value: T.RampStop, name: string): number {
  V.start(heap, at, 16, value, name);
  if (value.t !== undefined) V.writeFloat(heap, at + 0, value.t, "t");
  if (value.color === undefined) heap.setFloats(at + 4, 1, 1, 1);
  else V.writeColor(heap, at + 4, value.color, "color");
  return at;
}

export function writeLight(heap: Heap, at: number, value: T.Light, name: string): number {
  V.start(heap, at, 88, value, name);
  heap.setWord(at, 88);
  V.writeVec2(heap, at + 4, value.position ?? refuse("position", "given"), "position");
  V.writeFloat(heap, at + 12, value.range ?? refuse("range", "given"), "range");
  if (value.color === undefined) heap.setFloats(at + 16, 1, 1, 1);
  else V.writeColor(heap, at + 16, value.color, "color");
  V.writeFloat(heap, at + 28, value.intensity === undefined ? 1 : value.intensity, "intensity");
  if (value.sourceRadius !== undefined) V.writeFloat(heap, at + 32, value.sourceRadius, "sourceRadius");
  if (value.direction !== undefined) V.writeFloat(heap, at + 36, value.direction, "direction");
  V.writeFloat(heap, at + 40, value.cone === undefined ? 6.283185307179586 : value.cone, "cone");
  if (value.coneSoftness !== undefined) V.writeFloat(heap, at + 44, value.coneSoftness, "coneSoftness");
  if (value.falloff !== undefined) writeFalloff(heap, at + 48, value.falloff, "falloff");
  if (value.height !== undefined) V.writeFloat(heap, at + 52, value.height, "height");
  V.writeUint(heap, at + 56, value.mask === undefined ? 4294967295 : value.mask, "mask");
  if (value.texture !== undefined) V.writeHeld(heap, at + 60, value.texture, "texture");
  heap.setWord(at + 72, V.putList(heap, 8, V.writeHeld, value.ignore ?? V.none, "ignore"));
  heap.setWord(at + 68, heap.count);
  V.writeUint(heap, at + 76, value.receivers === undefined ? 4294967295 : value.receivers, "receivers");
  heap.setWord(at + 84, V.putList(heap, 16, writeRampStop, value.ramp ?? V.none, "ramp"));
  heap.setWord(at + 80, heap.count);
  return at;
}

export function writeSun(heap: Heap, at: number, value: T.Sun, name: string): number {
  V.start(heap, at, 52, value, name);
  heap.setWord(at, 52);
  if (value.direction !== undefined) V.writeFloat(heap, at + 4, value.direction, "direction");
  if (value.elevation !== undefined) V.writeFloat(heap, at + 8, value.elevation, "elevation");
  if (value.color === undefined) heap.setFloats(at + 12, 1, 1, 1);
  else V.writeColor(heap, at + 12, value.color, "color");
  V.writeFloat(heap, at + 24, value.intensity === undefined ? 1 : value.intensity, "intensity");
  if (value.sourceAngle !== undefined) V.writeFloat(heap, at + 28, value.sourceAngle, "sourceAngle");
  V.writeUint(heap, at + 32, value.mask === undefined ? 4294967295 : value.mask, "mask");
  heap.setWord(at + 40, V.putList(heap, 8, V.writeHeld, value.ignore ?? V.none, "ignore"));
  heap.setWord(at + 36, heap.count);
  V.writeUint(heap, at + 44, value.receivers === undefined ? 4294967295 : value.receivers, "receivers");
  return at;
}

export function writeZone(heap: Heap, at: number, value: T.Zone, name: string): number {
  V.start(heap, at, 76, value, name);
  heap.setWord(at, 76);
  V.writeBool(heap, at + 28, value.ambient === undefined ? (value.light ?? value.haze) === undefined : value.ambient !== null, "ambient");
  if (value.ambient !== undefined && value.ambient !== null) V.writeColor(heap, at + 4, value.ambient, "ambient");
  if (value.fade !== undefined) V.writeFloat(heap, at + 16, value.fade, "fade");
  heap.setWord(at + 24, V.putVec2List(heap, value.points, "points"));
  heap.setWord(at + 20, heap.count);
  V.writeBool(heap, at + 32, value.light !== undefined && value.light !== null, "light");
  if (value.light !== undefined && value.light !== null) V.writeColor(heap, at + 36, value.light, "light");
  V.writeBool(heap, at + 48, value.haze !== undefined && value.haze !== null, "haze");
  if (value.haze !== undefined && value.haze !== null) V.writeColor(heap, at + 52, value.haze, "haze");
  if (value.bottom !== undefined) V.writeFloat(heap, at + 64, value.bottom, "bottom");
  V.writeFloat(heap, at + 68, value.top === undefined ? 67108864.0 : value.top, "top");
  return at;
}

export function writeSky(heap: Heap, at: number, value: T.Sky | null, name: string): number {
  if (value === null) return at;
  V.start(heap, at, 24, value, name);
  heap.setWord(at, 1);
  if (value.color === undefined) heap.setFloats(at + 4, 1, 1, 1);
  else V.writeColor(heap, at + 4, value.color, "color");
  if (value.direction !== undefined) V.writeFloat(heap, at + 16, value.direction, "direction");
  V.writeFloat(heap, at + 20, value.cone === undefined ? 6.283185307179586 : value.cone, "cone");
  return at;
}

export function writeSettings(heap: Heap, at: number, value: T.Settings, name: string): number {
  V.start(heap, at, 136, value, name);
  heap.setWord(at, 136);
  if (value.ambient !== undefined) V.writeColor(heap, at + 4, value.ambient, "ambient");
  writeShadowQuality(heap, at + 16, value.shadowQuality === undefined ? "medium" : value.shadowQuality, "shadowQuality");
  if (value.wallDepth !== undefined) V.writeFloat(heap, at + 20, value.wallDepth, "wallDepth");
  if (value.texelSize !== undefined) V.writeFloat(heap, at + 24, value.texelSize, "texelSize");
  if (value.texelFilter !== undefined) writeTexelFilter(heap, at + 28, value.texelFilter, "texelFilter");
  if (value.dither !== undefined) V.writeBool(heap, at + 32, value.dither, "dither");
  V.writeBool(heap, at + 36, value.overbright === undefined ? (value.toneMapping ?? "none") !== "none" : value.overbright, "overbright");
  if (value.toneMapping !== undefined) writeToneMapping(heap, at + 40, value.toneMapping, "toneMapping");
  V.writeFloat(heap, at + 44, value.exposure === undefined ? 1 : value.exposure, "exposure");
  if (value.remembered === undefined) heap.setFloats(at + 48, 0.250980392157, 0.250980392157, 0.250980392157);
  else V.writeColor(heap, at + 48, value.remembered, "remembered");
  if (value.unexplored !== undefined) V.writeColor(heap, at + 60, value.unexplored, "unexplored");
  if (value.bounce !== undefined) V.writeFloat(heap, at + 72, value.bounce, "bounce");
  if (value.sky !== undefined) writeSky(heap, at + 76, value.sky, "sky");
  V.writeFloat(heap, at + 100, value.glowRange === undefined ? 67108864.0 : value.glowRange, "glowRange");
  writeGlowQuality(heap, at + 104, value.glowQuality === undefined ? "medium" : value.glowQuality, "glowQuality");
  if (value.floor !== undefined) V.writeFloat(heap, at + 112, value.floor, "floor");
  if (value.blend !== undefined) writeBlend(heap, at + 116, value.blend, "blend");
  if (value.haze !== undefined) V.writeColor(heap, at + 120, value.haze, "haze");
  if (value.hazeHeight !== undefined) V.writeFloat(heap, at + 132, value.hazeHeight, "hazeHeight");
  return at;
}

export function writeView(heap: Heap, at: number, value: T.Camera, name: string): number {
  V.start(heap, at, 40, value, name);
  heap.setWord(at, 40);
  if (value.target !== undefined) V.writeVec2(heap, at + 4, value.target, "target");
  if (value.offset !== undefined) V.writeVec2(heap, at + 12, value.offset, "offset");
  V.writeFloat(heap, at + 20, value.zoom === undefined ? 1 : value.zoom, "zoom");
  if (value.rotation !== undefined) V.writeFloat(heap, at + 24, value.rotation, "rotation");
  if (value.yUp !== undefined) V.writeBool(heap, at + 28, value.yUp, "yUp");
  V.writeFloat(heap, at + 32, value.squash === undefined ? 1 : value.squash, "squash");
  V.writeFloat(heap, at + 36, value.heightScale === undefined ? 1 : value.heightScale, "heightScale");
  return at;
}

export function writeFrame(heap: Heap, at: number, value: T.Frame, name: string): number {
  V.start(heap, at, 80, value, name);
  heap.setWord(at, 80);
  if (value.explored !== undefined) V.writeHeld(heap, at + 32, value.explored, "explored");
  heap.setWord(at + 56, V.putList(heap, 88, writeLight, value.lights ?? V.none, "lights"));
  heap.setWord(at + 40, heap.count);
  heap.setWord(at + 60, V.putList(heap, 52, writeSun, value.suns ?? V.none, "suns"));
  heap.setWord(at + 44, heap.count);
  heap.setWord(at + 64, V.putList(heap, 76, writeZone, value.zones ?? V.none, "zones"));
  heap.setWord(at + 48, heap.count);
  heap.setWord(at + 68, V.putList(heap, 72, writeVisibilityQuery, value.viewers ?? V.none, "viewers"));
  heap.setWord(at + 52, heap.count);
  heap.setWord(at + 72, writeSettings(heap, heap.allocate(136), value.settings ?? V.defaults, "settings"));
  heap.setWord(at + 76, writeView(heap, heap.allocate(40), value.camera ?? V.defaults, "camera"));
  return at;
}

export function writeSprite(
  heap: Heap,
  at: number,
  value: T.UprightSprite,
  name: string
): number {
  V.start(heap, at, 56, value, name);
  heap.setWord(at, 56);
  V.writeVec2(heap, at + 4, value.feet ?? refuse("feet", "given"), "feet");
  V.writeSize(heap, at + 12, value.size ?? refuse("size", "given"), "size");
  if (value.pivot === undefined) heap.setFloats(at + 20, 0.5, 1);
  else V.writeVec2(heap, at + 20, value.pivot, "pivot");
  if (value.body !== undefined) V.writeHeld(heap, at + 28, value.body, "body");
  if (value.flip !== undefined) V.writeBool(heap, at + 36, value.flip, "flip");
  if (value.lift !== undefined) V.writeFloat(heap, at + 40, value.lift, "lift");
  if (value.cells !== undefined) V.writeCells(heap, at + 44, value.cells, "cells");
  V.writeUint(heap, at + 52, value.receiver === undefined ? 1 : value.receiver, "receiver");
  return at;
}

export function writeSurface(heap: Heap, at: number, value: T.Surface, name: string): number {
  V.start(heap, at, 68, value, name);
  heap.setWord(at, 68);
  V.writeVec3(heap, at + 4, value.corner ?? refuse("corner", "given"), "corner");
  V.writeVec3(heap, at + 16, value.across ?? refuse("across", "given"), "across");
  V.writeVec3(heap, at + 28, value.down ?? refuse("down", "given"), "down");
  if (value.shape !== undefined) V.writeHeld(heap, at + 40, value.shape, "shape");
  if (value.shading !== undefined) V.writeFloat(heap, at + 48, value.shading, "shading");
  if (value.triangle !== undefined) V.writeBool(heap, at + 52, value.triangle, "triangle");
  V.writeUint(heap, at + 56, value.receiver === undefined ? 1 : value.receiver, "receiver");
  if (value.cells !== undefined) V.writeCells(heap, at + 60, value.cells, "cells");
  return at;
}

export function writeDrawOptions(
  heap: Heap,
  at: number,
  value: T.GlDrawOptions,
  name: string
): number {
  V.start(heap, at, 44, value, name);
  heap.setWord(at, 44);
  if (value.pass !== undefined) writePass(heap, at + 4, value.pass, "pass");
  if (value.viewSize !== undefined) V.writeSize(heap, at + 8, value.viewSize, "viewSize");
  if (value.colorTexture !== undefined) V.writeUint(heap, at + 16, value.colorTexture, "colorTexture");
  if (value.normalTexture !== undefined) V.writeUint(heap, at + 20, value.normalTexture, "normalTexture");
  if (value.emissiveTexture !== undefined) V.writeUint(heap, at + 24, value.emissiveTexture, "emissiveTexture");
  if (value.heightTexture !== undefined) V.writeUint(heap, at + 28, value.heightTexture, "heightTexture");
  V.writeFloat(heap, at + 32, value.heightScale === undefined ? 1 : value.heightScale, "heightScale");
  if (value.premultiplied !== undefined) V.writeBool(heap, at + 36, value.premultiplied, "premultiplied");
  V.writeBool(heap, at + 40, value.air === undefined ? true : value.air, "air");
  return at;
}

export function writeLoadOptions(
  heap: Heap,
  at: number,
  value: T.LoadOptions,
  name: string
): number {
  V.start(heap, at, 32, value, name);
  heap.setWord(at, 32);
  V.writeFloat(heap, at + 4, value.top === undefined ? 67108864.0 : value.top, "top");
  V.writeBool(heap, at + 8, value.requireWalls === undefined ? true : value.requireWalls, "requireWalls");
  heap.setWord(at + 16, V.putList(heap, 4, V.writeText, value.walls ?? V.none, "walls"));
  heap.setWord(at + 12, heap.count);
  if (value.level !== undefined) V.writeText(heap, at + 20, value.level, "level");
  if (value.readFile !== undefined) V.writePointer(heap, at + 24, value.readFile, "readFile");
  if (value.user !== undefined) V.writePointer(heap, at + 28, value.user, "user");
  return at;
}

export const readRect: V.Reader<T.Rect> = (heap, at, shapes) => {
  return { min: V.readVec2(heap, at + 0, shapes), max: V.readVec2(heap, at + 8, shapes) };
};

export const readShapeOptions: V.Reader<Required<T.ShapeOptions>> = (heap, at, shapes) => {
  return {
    position: V.readVec2(heap, at + 4, shapes),
    rotation: V.readFloat(heap, at + 12, shapes),
    layers: V.readUint(heap, at + 16, shapes),
    enabled: V.readBool(heap, at + 20, shapes),
    oneWay: V.readBool(heap, at + 24, shapes),
    bottom: V.readFloat(heap, at + 28, shapes),
    top: V.readFloat(heap, at + 32, shapes),
    material: readMaterial(heap, at + 36, shapes),
    color: V.readColor(heap, at + 40, shapes),
    emission: V.readColor(heap, at + 52, shapes),
    thickness: V.readFloat(heap, at + 72, shapes)
  };
};

export const readFilter: V.Reader<T.Filter> = (heap, at, shapes) => {
  return { mask: V.readUint(heap, at + 4, shapes), height: V.readFloat(heap, at + 8, shapes) };
};

export const readWall: V.Reader<T.Wall> = (heap, at, shapes) => {
  return {
    from: V.readVec2(heap, at + 0, shapes),
    to: V.readVec2(heap, at + 8, shapes),
    shape: V.readShape(heap, at + 16, shapes)!,
    wall: V.readUint(heap, at + 24, shapes),
    solid: V.readBool(heap, at + 28, shapes),
    oneWay: V.readBool(heap, at + 32, shapes)
  };
};

export const readVisibilityQuery: V.Reader<T.VisibilityQuery> = (heap, at, shapes) => {
  return {
    eye: V.readVec2(heap, at + 4, shapes),
    range: V.readFloat(heap, at + 12, shapes),
    direction: V.readFloat(heap, at + 16, shapes),
    cone: V.readFloat(heap, at + 20, shapes),
    mask: V.readUint(heap, at + 24, shapes),
    arcTolerance: V.readFloat(heap, at + 28, shapes),
    height: V.readFloat(heap, at + 32, shapes),
    rangeSoftness: V.readFloat(heap, at + 36, shapes),
    tallerThan: V.readFloat(heap, at + 40, shapes),
    bodies: V.readBool(heap, at + 44, shapes),
    nightVision: V.readColor(heap, at + 56, shapes),
    nightRange: V.readFloat(heap, at + 68, shapes)
  };
};

export const readRayQuery: V.Reader<T.RayQuery> = (heap, at, shapes) => {
  return {
    eye: V.readVec2(heap, at + 4, shapes),
    direction: V.readVec2(heap, at + 12, shapes),
    range: V.readFloat(heap, at + 20, shapes),
    mask: V.readUint(heap, at + 24, shapes),
    height: V.readFloat(heap, at + 28, shapes)
  };
};

export const readRayHit: V.Reader<T.RayHit> = (heap, at, shapes) => {
  return {
    shape: V.readShape(heap, at + 0, shapes),
    wall: V.readUint(heap, at + 8, shapes),
    point: V.readVec2(heap, at + 12, shapes),
    normal: V.readVec2(heap, at + 20, shapes),
    distance: V.readFloat(heap, at + 28, shapes),
    cell: V.readIvec2(heap, at + 32, shapes),
    clearPoint: V.readVec2(heap, at + 40, shapes)
  };
};

export const readEdge: V.Reader<T.Edge> = (heap, at, shapes) => {
  return {
    shape: V.readShape(heap, at + 0, shapes),
    wall: V.readUint(heap, at + 8, shapes),
    kind: readEdgeKind(heap, at + 12, shapes)
  };
};

export const readOutline: V.Reader<T.Outline> = (heap, at, shapes) => {
  return {
    vertices: V.readPointer(heap, at + 0, shapes),
    edges: V.readPointer(heap, at + 4, shapes),
    count: V.readInt(heap, at + 8, shapes),
    eye: V.readVec2(heap, at + 12, shapes)
  };
};

export const readPathQuery: V.Reader<T.PathQuery> = (heap, at, shapes) => {
  return {
    from: V.readVec2(heap, at + 4, shapes),
    radius: V.readFloat(heap, at + 12, shapes),
    maxLength: V.readFloat(heap, at + 16, shapes),
    mask: V.readUint(heap, at + 20, shapes),
    height: V.readFloat(heap, at + 24, shapes),
    nearest: V.readBool(heap, at + 28, shapes)
  };
};

export const readPath: V.Reader<T.FoundPath> = (heap, at, shapes) => {
  return {
    length: V.readFloat(heap, at + 0, shapes),
    reaches: V.readBool(heap, at + 4, shapes),
    points: V.readVec2List(heap, heap.word(at + 12), heap.word(at + 8))
  };
};

export const readPathDistance: V.Reader<T.PathDistance> = (heap, at, shapes) => {
  return {
    length: V.readFloat(heap, at + 0, shapes),
    next: V.readVec2(heap, at + 4, shapes),
    reaches: V.readBool(heap, at + 12, shapes)
  };
};

export const readRampStop: V.Reader<Required<T.RampStop>> = (heap, at, shapes) => {
  return { t: V.readFloat(heap, at + 0, shapes), color: V.readColor(heap, at + 4, shapes) };
};

export const readLight: V.Reader<T.Light> = (heap, at, shapes) => {
  return {
    position: V.readVec2(heap, at + 4, shapes),
    range: V.readFloat(heap, at + 12, shapes),
    color: V.readColor(heap, at + 16, shapes),
    intensity: V.readFloat(heap, at + 28, shapes),
    sourceRadius: V.readFloat(heap, at + 32, shapes),
    direction: V.readFloat(heap, at + 36, shapes),
    cone: V.readFloat(heap, at + 40, shapes),
    coneSoftness: V.readFloat(heap, at + 44, shapes),
    falloff: readFalloff(heap, at + 48, shapes),
    height: V.readFloat(heap, at + 52, shapes),
    mask: V.readUint(heap, at + 56, shapes),
    receivers: V.readUint(heap, at + 76, shapes),
    ramp: V.readList(heap, 16, readRampStop, heap.word(at + 84), heap.word(at + 80), shapes)
  };
};

export const readSun: V.Reader<T.Sun> = (heap, at, shapes) => {
  return {
    direction: V.readFloat(heap, at + 4, shapes),
    elevation: V.readFloat(heap, at + 8, shapes),
    color: V.readColor(heap, at + 12, shapes),
    intensity: V.readFloat(heap, at + 24, shapes),
    sourceAngle: V.readFloat(heap, at + 28, shapes),
    mask: V.readUint(heap, at + 32, shapes),
    receivers: V.readUint(heap, at + 44, shapes)
  };
};

export const readZone: V.Reader<Required<T.Zone>> = (heap, at, shapes) => {
  return {
    ambient: heap.word(at + 28) === 0 ? null : V.readColor(heap, at + 4, shapes),
    fade: V.readFloat(heap, at + 16, shapes),
    points: V.readVec2List(heap, heap.word(at + 24), heap.word(at + 20)),
    light: heap.word(at + 32) === 0 ? null : V.readColor(heap, at + 36, shapes),
    haze: heap.word(at + 48) === 0 ? null : V.readColor(heap, at + 52, shapes),
    bottom: V.readFloat(heap, at + 64, shapes),
    top: V.readFloat(heap, at + 68, shapes)
  };
};

export const readSky: V.Reader<Required<T.Sky> | null> = (heap, at, shapes) => {
  if (heap.word(at) === 0) return null;
  return {
    color: V.readColor(heap, at + 4, shapes),
    direction: V.readFloat(heap, at + 16, shapes),
    cone: V.readFloat(heap, at + 20, shapes)
  };
};

export const readSettings: V.Reader<Required<T.Settings>> = (heap, at, shapes) => {
  return {
    ambient: V.readColor(heap, at + 4, shapes),
    shadowQuality: readShadowQuality(heap, at + 16, shapes),
    wallDepth: V.readFloat(heap, at + 20, shapes),
    texelSize: V.readFloat(heap, at + 24, shapes),
    texelFilter: readTexelFilter(heap, at + 28, shapes),
    dither: V.readBool(heap, at + 32, shapes),
    overbright: V.readBool(heap, at + 36, shapes),
    toneMapping: readToneMapping(heap, at + 40, shapes),
    exposure: V.readFloat(heap, at + 44, shapes),
    remembered: V.readColor(heap, at + 48, shapes),
    unexplored: V.readColor(heap, at + 60, shapes),
    bounce: V.readFloat(heap, at + 72, shapes),
    sky: readSky(heap, at + 76, shapes),
    glowRange: V.readFloat(heap, at + 100, shapes),
    glowQuality: readGlowQuality(heap, at + 104, shapes),
    floor: V.readFloat(heap, at + 112, shapes),
    blend: readBlend(heap, at + 116, shapes),
    haze: V.readColor(heap, at + 120, shapes),
    hazeHeight: V.readFloat(heap, at + 132, shapes)
  };
};

export const readCamera: V.Reader<Required<T.PlainCamera>> = (heap, at, shapes) => {
  return {
    target: V.readVec2(heap, at + 0, shapes),
    offset: V.readVec2(heap, at + 8, shapes),
    zoom: V.readFloat(heap, at + 16, shapes),
    rotation: V.readFloat(heap, at + 20, shapes),
    yUp: V.readBool(heap, at + 24, shapes)
  };
};

export const readView: V.Reader<Required<T.Camera>> = (heap, at, shapes) => {
  return {
    target: V.readVec2(heap, at + 4, shapes),
    offset: V.readVec2(heap, at + 12, shapes),
    zoom: V.readFloat(heap, at + 20, shapes),
    rotation: V.readFloat(heap, at + 24, shapes),
    yUp: V.readBool(heap, at + 28, shapes),
    squash: V.readFloat(heap, at + 32, shapes),
    heightScale: V.readFloat(heap, at + 36, shapes)
  };
};

export const readLightSample: V.Reader<T.LightSample> = (heap, at, shapes) => {
  return { light: V.readColor(heap, at + 0, shapes), direction: V.readVec3(heap, at + 12, shapes) };
};

export const readStats: V.Reader<T.FrameStats> = (heap, at, shapes) => {
  return {
    lightsDrawn: V.readInt(heap, at + 4, shapes),
    polygonsBuilt: V.readInt(heap, at + 8, shapes),
    polygonsReused: V.readInt(heap, at + 12, shapes)
  };
};

export const readSprite: V.Reader<T.UprightSprite> = (heap, at, shapes) => {
  return {
    feet: V.readVec2(heap, at + 4, shapes),
    size: V.readSize(heap, at + 12, shapes),
    pivot: V.readVec2(heap, at + 20, shapes),
    flip: V.readBool(heap, at + 36, shapes),
    lift: V.readFloat(heap, at + 40, shapes),
    cells: V.readCells(heap, at + 44, shapes),
    receiver: V.readUint(heap, at + 52, shapes)
  };
};

export const readSurface: V.Reader<T.Surface> = (heap, at, shapes) => {
  return {
    corner: V.readVec3(heap, at + 4, shapes),
    across: V.readVec3(heap, at + 16, shapes),
    down: V.readVec3(heap, at + 28, shapes),
    shading: V.readFloat(heap, at + 48, shapes),
    triangle: V.readBool(heap, at + 52, shapes),
    receiver: V.readUint(heap, at + 56, shapes),
    cells: V.readCells(heap, at + 60, shapes)
  };
};

export const readSurfacePlace: V.Reader<T.SurfacePlace> = (heap, at, shapes) => {
  return {
    corner: V.readVec3(heap, at + 0, shapes),
    across: V.readVec3(heap, at + 12, shapes),
    down: V.readVec3(heap, at + 24, shapes),
    triangle: V.readBool(heap, at + 36, shapes)
  };
};

export const readUprightVertex: V.Reader<T.UprightVertex> = (heap, at, shapes) => {
  return {
    position: V.readVec2(heap, at + 0, shapes),
    uv: V.readVec2(heap, at + 8, shapes),
    light: V.readColor(heap, at + 16, shapes),
    direction: V.readVec3(heap, at + 28, shapes)
  };
};

export const readUprightPart: V.Reader<T.UprightPart> = (heap, at, shapes) => {
  return {
    firstVertex: V.readInt(heap, at + 0, shapes),
    vertexCount: V.readInt(heap, at + 4, shapes),
    firstIndex: V.readInt(heap, at + 8, shapes),
    indexCount: V.readInt(heap, at + 12, shapes)
  };
};

export const readTriangles: V.Reader<T.Triangles> = (heap, at, shapes) => {
  return {
    vertices: V.readPointer(heap, at + 0, shapes),
    indices: V.readPointer(heap, at + 4, shapes),
    vertexCount: V.readInt(heap, at + 8, shapes),
    indexCount: V.readInt(heap, at + 12, shapes)
  };
};

export const readDrawOptions: V.Reader<Required<T.GlDrawOptions>> = (heap, at, shapes) => {
  return {
    pass: readPass(heap, at + 4, shapes),
    viewSize: V.readSize(heap, at + 8, shapes),
    colorTexture: V.readUint(heap, at + 16, shapes),
    normalTexture: V.readUint(heap, at + 20, shapes),
    emissiveTexture: V.readUint(heap, at + 24, shapes),
    heightTexture: V.readUint(heap, at + 28, shapes),
    heightScale: V.readFloat(heap, at + 32, shapes),
    premultiplied: V.readBool(heap, at + 36, shapes),
    air: V.readBool(heap, at + 40, shapes)
  };
};

export const readSceneInfo: V.Reader<T.SceneInfo> = (heap, at, shapes) => {
  return {
    bounds: readRect(heap, at + 4, shapes),
    wallCount: V.readInt(heap, at + 20, shapes),
    lightCount: V.readInt(heap, at + 24, shapes),
    sunCount: V.readInt(heap, at + 28, shapes),
    zoneCount: V.readInt(heap, at + 32, shapes),
    viewerCount: V.readInt(heap, at + 36, shapes),
    warnings: V.readList(heap, 4, V.readText, heap.word(at + 44), heap.word(at + 40), shapes)
  };
};

export const readSceneWall: V.Reader<T.SceneShape> = (heap, at, shapes) => {
  return {
    kind: readWallKind(heap, at + 4, shapes),
    role: readWallRole(heap, at + 8, shapes),
    shape: V.readShape(heap, at + 12, shapes)!,
    cells: V.readCells(heap, at + 20, shapes),
    cellSize: V.readVec2(heap, at + 28, shapes),
    points: V.readVec2List(heap, heap.word(at + 44), heap.word(at + 36)),
    holes: V.readList(heap, 8, V.readRing, heap.word(at + 48), heap.word(at + 40), shapes),
    tiles: V.readByteList(heap, heap.word(at + 52), heap.word(at + 20) * heap.word(at + 24)),
    name: V.readText(heap, at + 56, shapes)
  };
};

export const readImage: V.Reader<T.ImageFile> = (heap, at, shapes) => {
  return {
    path: V.readText(heap, at + 0, shapes),
    bytes: V.readByteList(heap, heap.word(at + 4), heap.word(at + 8))
  };
};

export const sizes = { rect: 16, wall: 36, rayHit: 48, edge: 16, outline: 20, path: 16, pathDistance: 16, lightSample: 24, surfacePlace: 40, uprightVertex: 40, uprightPart: 16, triangles: 16, image: 12 } as const;
