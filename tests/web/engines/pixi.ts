// Pixi's renderer with no ticker, so that each picture is that of the very frame in which something changed.
import { AlphaFilter, CanvasRenderer, Container, Graphics, type Renderer, WebGLRenderer } from "pixi.js";
import { type Camera, type Frame, World } from "sightline";
import { Lighting } from "sightline/pixi";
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

/** How far each frame is from the light map that it should show. */
export async function frames(resolution: number, antialias: boolean) {
  const renderer = new WebGLRenderer();
  await renderer.init({ ...size, resolution, antialias });
  const stage = new Container();
  const holder = stage.addChild(new Container());
  const table = holder.addChild(new Container());
  const floor = table.addChild(new Graphics().rect(-1000, -1000, 2000, 2000).fill(0xffffff));
  const token = table.addChild(new Container({ x: 70, y: 45 }));
  const crate = table.addChild(new Container({ x: 100, y: 60 })).addChild(new Container({ rotation: 0.5 }));
  stage.addChild(new Graphics().rect(0, 0, hudSide, hudSide).fill(0x00ff00));

  const lighting = new Lighting(renderer, table, { settings });
  lighting.addLight(token, lamp);
  lighting.addBody(crate, { halfSize: { x: 6, y: 3 } });
  const world = new World();
  const body = world.addBox({ x: 6, y: 3 }, { position: { x: 100, y: 60 }, rotation: 0.5, material: "body" });
  for (const each of [world, lighting.world]) each.addLine([40, 30, 50, 70, 70, 80]);

  const frame: Frame = { settings, lights: [{ ...lamp, position: token }] };
  const draw = (x = 0, y = 0, { width, height } = size) => {
    renderer.render(stage);
    const pixels = { width: width * resolution, height: height * resolution };
    return read(renderer.canvas, x * resolution, y * resolution, pixels);
  };
  const differences: Record<string, number> = {};
  const check = (name: string, camera: Camera, image = draw()) => {
    differences[name] = difference(image, world, { ...frame, camera });
  };

  check("at first", { zoom: resolution });
  const hudColor = pixelAt(draw(), 2, 2);
  token.position.set(80, 60);
  table.pivot.set(75, 55);
  table.rotation = 0.4;
  holder.position.set(80, 60);
  holder.scale = 1.5;
  const offset = { x: 80 * resolution, y: 60 * resolution };
  const view = { target: table.pivot, offset, zoom: 1.5 * resolution, rotation: -0.4 };
  check("after a jump, a zoom and a turn", view);
  const onePixelOff = difference(draw(), world, {
    ...frame,
    camera: { ...view, offset: { ...offset, x: offset.x + resolution } },
  });

  crate.destroy();
  body.remove();
  holder.scale.y = -1.5;
  check("with y up, after a body goes", { ...view, yUp: true });
  holder.scale.y = 1.5;
  await loseAndRestore(renderer.gl, () => codeOf(() => lighting.lightAt(token)));
  check("after a lost context", view);
  holder.enableRenderGroup();
  table.filters = [new AlphaFilter({ alpha: 1, resolution }), lighting.filter];
  check("in a render group, after another filter", view);

  // The filter's texture now starts inside the screen.
  table.rotation = 0;
  holder.scale = 1;
  floor.clear().rect(35, 25, 90, 70).fill(0xffffff);
  const part = { width: 90, height: 70 };
  check("on part of the screen", { target: { x: 35, y: 25 }, zoom: resolution }, draw(40, 30, part));

  // The point (115, 75) of the world.
  holder.scale.y = 0.5;
  const stretched = pixelAt(draw(120, 70), 0, 0);
  const stretchedLight = lighting.lightAt({ x: 115.5, y: 76 }).map((channel) => 255 * channel);
  lighting.resolution = 0.5;
  const coarse = pixelAt(draw(120, 70), 0, 0);

  lighting.destroy();
  const afterDestroy = { color: pixelAt(draw(120, 70), 0, 0), filters: table.filters.length };
  const other = new Container();
  const [withContainer, withRenderer] = [new Lighting(renderer, other), new Lighting(renderer, table)];
  draw();
  other.destroy();
  const codes = [codeOf(() => withContainer.world.optimize()), codeOf(() => withRenderer.world.optimize())];
  renderer.destroy();
  codes.push(codeOf(() => withRenderer.world.optimize()));
  return { differences, onePixelOff, hudColor, stretched, coarse, stretchedLight, afterDestroy, codes };
}

export async function refusals() {
  const [webgl1, canvas] = [new WebGLRenderer(), new CanvasRenderer()];
  await webgl1.init({ ...size, preferWebGLVersion: 1 });
  await canvas.init(size);
  return [webgl1, canvas, undefined].map((renderer) =>
    codeOf(() => new Lighting(renderer as Renderer, new Container())),
  );
}
