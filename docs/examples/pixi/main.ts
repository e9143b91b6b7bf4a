// A tabletop from a Universal VTT map: drag the token, and click the door. `npm install pixi.js vite`, add Sightline,
// and run `npx vite` here.
import { Application, Container, Graphics, Text } from "pixi.js";
import { init, loadScene, type SceneWall, type Vec2 } from "sightline";
import { Lighting } from "sightline/pixi";

async function main(): Promise<void> {
  const app = new Application();
  const view = { width: 640, height: 360, resolution: devicePixelRatio, autoDensity: true };
  await Promise.all([init(), app.init({ ...view, preference: "webgl", antialias: true })]);
  document.body.append(app.canvas);

  // The map's units are cells, and so are the table's.
  const scene = await loadScene("crypt.dd2vtt");
  const table = app.stage.addChild(new Container({ scale: scene.pixelsPerGrid, eventMode: "static" }));
  table.addChild(drawFloor(scene.bounds.max));
  const pictures = new Map(scene.walls.map((wall) => [wall, table.addChild(drawWall(wall))]));
  const token = table.addChild(new Graphics({ x: 3.5, y: 4.5, scale: 0.01, eventMode: "static" }));
  token.circle(0, 0, 35).fill(0x40a0ff);

  const lighting = new Lighting(app.renderer, table, { fogCellSize: 0.25 });
  lighting.addScene(scene);
  lighting.addLight(token, { range: 7, color: 0xffcc80, sourceRadius: 0.15 });
  lighting.addViewer(token, { range: 16 });

  table.on("pointertap", (event) => {
    const { x, y } = event.getLocalPosition(table);
    const near = { min: { x: x - 0.3, y: y - 0.3 }, max: { x: x + 0.3, y: y + 0.3 } };
    for (const { shape } of lighting.world.allWallsIn(near)) {
      const wall = shape.userData as SceneWall;
      if (wall.role !== "door" || event.target === token) continue;
      shape.setEnabled(!shape.options.enabled);
      (pictures.get(wall) as Graphics).alpha = shape.options.enabled ? 1 : 0.2;
    }
  });

  let isDragging = false;
  token.on("pointerdown", () => (isDragging = true));
  addEventListener("pointerup", () => (isDragging = false));
  token.on("globalpointermove", (event) => {
    const to = event.getLocalPosition(table);
    if (isDragging && lighting.world.lineOfSight(token, to))
      token.position.copyFrom(lighting.world.pushClear(to, 0.35));
  });

  // What is outside the table stays unlit.
  app.stage.addChild(new Graphics().rect(8, 6, 262, 26).fill(0x305070));
  const style = { fill: 0xffffff, fontSize: 14 };
  app.stage.addChild(new Text({ text: "Drag the token, and click the door", x: 18, y: 11, style }));
}

function drawFloor(size: Vec2): Graphics {
  const floor = new Graphics().rect(0, 0, size.x, size.y).fill(0xa8a8a8);
  for (let y = 0; y < size.y; ++y)
    for (let x = 0; x < size.x; ++x) floor.rect(x + 0.025, y + 0.025, 0.95, 0.95);
  return floor.fill(0xd2d2d2);
}

function drawWall(wall: SceneWall): Graphics {
  const points = wall.kind === "grid" ? [] : [...wall.points];
  const color = wall.role === "door" ? 0xe08020 : 0x705848;
  return new Graphics().poly(points, wall.kind !== "line").stroke({ width: 0.3, color });
}

// Not awaited: once bundled, Pixi's `init` loads chunks that wait for this module to finish.
main();
