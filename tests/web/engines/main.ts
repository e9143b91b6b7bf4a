// What engines.test.ts runs in the browser.
import { init } from "sightline";
import * as phaser from "./phaser.js";
import * as pixi from "./pixi.js";

declare global {
  var engineChecks: Promise<{ phaser: typeof phaser; pixi: typeof pixi }>;
}
globalThis.engineChecks = init().then(() => ({ phaser, pixi }));
