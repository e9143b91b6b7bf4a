// A Phaser game that is stepped by hand, so that each picture is that of the very frame in which something changed.
import * as Phaser from "phaser";
import { type Camera, type Frame, World } from "sightline";
import { sightlinePlugin } from "sightline/phaser";
import {
  codeOf,
  difference,
  hudSide,
  lamp,
  loseAndRestore,
  pixelAt,
  read,
  settings,
  size,
} from "./compare.js";

export type Path = "webgl2" | "webgl" | "canvas";

const middle = { x: size.width / 2, y: size.height / 2 };

/** In the world, the tiles are 20 by 15 from (30, 20). Tile 1 collides, and tile 0 does not. */
function populate(scene: Phaser.Scene) {
  const data = [
    [1, -1, 0, 1],
    [-1, 0, -1, -1],
    [-1, -1, -1, 1],
  ];
  const map = scene.make.tilemap({ data, tileWidth: 10, tileHeight: 10 });
  const tiles = map
    .createLayer(0, map.addTilesetImage("__DEFAULT") ?? [], 30, 20)
    .setScale(2, 1.5)
    .setCollision([-1, 1]);
  scene.add.rectangle(0, 0, 2000, 2000, 0xffffff);
  const player = scene.add.zone(70, 45, 1, 1);
  const monster = scene.add.zone(0, 10, 1, 1);
  const carrier = scene.add.container(60, 70, [monster]);
  scene.cameras.main.startFollow(player);

  const lighting = scene.sightline.enable({ settings });
  const walls = lighting.addTilemapLayer(tiles);
  const light = lighting.addLight(player, lamp);
  lighting.addBody(monster, { halfSize: { x: 6, y: 3 } });
  const hud = scene.add.rectangle(0, 0, hudSide, hudSide, 0x00ff00).setOrigin(0).setScrollFactor(0);
  hud.setDepth(lighting.layer.depth + 1);
  return { tiles, player, monster, carrier, lighting, walls, light, hud };
}

/** The same, made without the plugin. */
function expectedWorld() {
  const world = new World();
  const tiles = [1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1];
  const grid = world.addGrid(
    { width: 4, height: 3, cellSize: { x: 20, y: 15 }, tiles },
    { position: { x: 30, y: 20 } },
  );
  const body = world.addBox({ x: 6, y: 3 }, { position: { x: 60, y: 80 }, material: "body" });
  return { world, grid, body };
}

async function start(path: Path) {
  const canvas = document.createElement("canvas");
  const context =
    path === "webgl2" ? canvas.getContext("webgl2", { alpha: false, stencil: true }) : undefined;
  const game = await new Promise<Phaser.Game>((resolve) => {
    new Phaser.Game({
      ...size,
      type: path === "canvas" ? Phaser.CANVAS : Phaser.WEBGL,
      canvas,
      context: context as unknown as CanvasRenderingContext2D,
      plugins: { scene: [sightlinePlugin] },
      banner: false,
      audio: { noAudio: true },
      callbacks: { postBoot: (booted) => setTimeout(resolve, 0, booted) },
    });
  });
  game.loop.stop();
  const scene = game.scene.add("test", new Phaser.Scene("test"), true) as Phaser.Scene;
  const step = () => game.step(0, 16);
  const stop = () => {
    game.destroy(true);
    step();
  };
  return { game, scene, canvas, step, stop };
}

/** How far each frame is from the light map that it should show. */
export async function frames(path: Path) {
  const { game, scene, canvas, step, stop } = await start(path);
  const { tiles, player, monster, carrier, lighting, walls, light, hud } = populate(scene);
  const { world, grid, body } = expectedWorld();
  const camera = scene.cameras.main;
  const view: Camera = { target: player, offset: middle };
  const frame: Frame = { camera: view, settings, lights: [{ ...lamp, position: player }] };
  const differences: Record<string, number> = {};
  const check = (name: string) => {
    step();
    differences[name] = difference(read(canvas), world, frame);
  };

  check("at first");
  const hudColor = pixelAt(read(canvas), 2, 2);
  hud.destroy();
  player.setPosition(80, 60);
  camera.setZoom(1.5).setRotation(0.4);
  Object.assign(view, { zoom: 1.5, rotation: -0.4 });
  check("after a jump, a zoom and a turn");
  const onePixelOff = difference(read(canvas), world, {
    ...frame,
    camera: { ...view, offset: { x: 81, y: 60 } },
  });

  carrier.setPosition(110, 80).setRotation(Math.PI / 2);
  body.setTransform({ x: 100, y: 80 }, Math.PI / 2);
  tiles.putTileAt(1, 1, 1);
  tiles.removeTileAt(3, 0);
  walls.refresh();
  tiles.x = 25;
  grid.setTile({ x: 1, y: 1 }, true);
  grid.setTile({ x: 3, y: 0 }, false);
  grid.setTransform({ x: 25, y: 20 });
  check("after a body and the tiles change");

  player.rotation = 1;
  Object.assign(light, { cone: 4, direction: 2, offset: { x: 5, y: 0 } });
  const position = { x: 80 + 5 * Math.cos(1), y: 60 + 5 * Math.sin(1) };
  frame.lights = [{ ...lamp, position, cone: 4, direction: 3 }];
  monster.destroy();
  body.remove();
  tiles.setScale(1);
  grid.remove();
  const solid = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1];
  world.addGrid({ width: 4, height: 3, cellSize: { x: 10, y: 10 }, tiles: solid }, { position: tiles });
  check("after a light changes, a body goes and the tiles shrink");

  if (game.renderer instanceof Phaser.Renderer.WebGL.WebGLRenderer) {
    await loseAndRestore(game.renderer.gl, step);
    check("after a lost context");
    camera.setForceComposite(true);
    check("through a camera's framebuffer");
  }

  const inset = { width: 64, height: 32 };
  scene.cameras.add(90, 70, inset.width, inset.height).centerOn(60, 50);
  step();
  const insetView = { target: { x: 60, y: 50 }, offset: { x: 32, y: 16 } };
  differences["in a second camera"] = difference(read(canvas, 90, 70, inset), world, {
    ...frame,
    camera: insetView,
  });

  const isUploaded = uploads(game);
  camera.setRotation(0).setZoom(2, 1);
  lighting.resolution = 0.5;
  step();
  const coarse = pixelAt(read(canvas), 20, 100);
  const coarseLight = lighting.lightAt({ x: 50.25, y: 100.5 }).map((channel) => 255 * channel);
  stop();
  return {
    coarse,
    coarseLight,
    differences,
    onePixelOff,
    hudColor,
    isUploaded,
    afterGame: codeOf(() => lighting.world.optimize()),
  };
}

/** Whether the picture of the light was sent to WebGL, and so was drawn on the CPU. */
function uploads(game: Phaser.Game): boolean {
  if (!(game.renderer instanceof Phaser.Renderer.WebGL.WebGLRenderer)) return false;
  return game.renderer.glTextureWrappers.some(
    ({ pixels, width }) => width === size.width && pixels instanceof Uint8Array,
  );
}

export async function restart(path: Path) {
  const { game, scene, canvas, step, stop } = await start(path);
  const held = () => [
    (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).glTextureWrappers.length,
    ...["preupdate", "shutdown", "destroy"].map((name) => scene.events.listenerCount(name)),
  ];
  const first = populate(scene);
  step();
  const heldAtFirst = held();
  scene.scene.restart();
  step();
  const afterShutdown = [
    codeOf(() => first.lighting.world.optimize()),
    codeOf(() => first.lighting.sightAt(middle)),
    scene.sightline.lighting === undefined,
  ];
  const { player } = populate(scene);
  step();
  const frame = {
    camera: { target: player, offset: middle },
    settings,
    lights: [{ ...lamp, position: player }],
  };
  const found = {
    afterShutdown,
    heldAtFirst,
    held: held(),
    difference: difference(read(canvas), expectedWorld().world, frame),
  };
  stop();
  return found;
}

export async function fog(path: Path) {
  const { scene, canvas, step, stop } = await start(path);
  const { player, monster, lighting, tiles } = populate(scene);
  lighting.settings.remembered = 0x404040;
  lighting.lights.push({ position: { x: 0, y: 0 }, range: 2000, falloff: "none", mask: 0 });
  lighting.addBody(player, { radius: 4 });
  lighting.addViewer(player, { range: 60 });
  const beforeDrawing = [lighting.sightAt(monster), lighting.sightAt({ x: 25, y: 18 })];
  scene.cameras.main.stopFollow().setScroll(0, 0);
  const colors = () => {
    step();
    // Within the monster's body, and out of range.
    return [pixelAt(read(canvas), 60, 80), pixelAt(read(canvas), 150, 110)];
  };
  const near = colors();
  player.setPosition(1000, 1000);
  const away = colors();
  const sightAway = lighting.sightAt(monster);
  monster.destroy();
  const refusals = [
    codeOf(() => lighting.addLight(monster, lamp)),
    codeOf(() => scene.sightline.enable({ resolution: 0 })),
    codeOf(() => lighting.addTilemapLayer(tiles.setScale(-1, 1))),
  ];
  stop();
  return { beforeDrawing, near, away, sightAway, refusals };
}
