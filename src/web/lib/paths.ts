import * as calls from "./generated/calls.js";
import { engine } from "./loading.js";
import { Resource } from "./resource.js";
import type * as T from "./types.js";
import type { World } from "./world.js";

/** Finds shortest paths, with no bake. Keep one: it remembers what it learns of a world, and follows its edits. */
export class PathFinder extends Resource {
  /** Between calls it keeps at most about so many megabytes. */
  constructor(megabytes = 32) {
    super("path_finder", calls.pathFinderCreate(engine(), megabytes));
  }

  /** It never slips through a joint, a shared corner or a gap narrower than the body. */
  find(world: World, query: T.PathQuery, goal: T.Vec2): T.FoundPath {
    return calls.pathFinderFind(engine(), this, world, query, goal);
  }

  /** The way to each of many places. In a large world, give a `maxLength`. */
  distances(world: World, query: T.PathQuery, places: T.Points): T.PathDistance[] {
    return calls.pathFinderDistances(engine(), this, world, query, places);
  }

  /** The path to the nearest place, by path, at which the eye sees no part of the body. */
  findCover(world: World, query: T.PathQuery, eye: T.VisibilityQuery): T.FoundPath {
    return calls.pathFinderFindCover(engine(), this, world, query, eye);
  }
}
