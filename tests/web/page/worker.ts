import { init, loadScene, World } from "sightline";

async function areaSeen(): Promise<number> {
  await init();
  const scene = await loadScene(new URL("./room.json", import.meta.url));
  const world = new World();
  for (const wall of scene.walls) world.addWall(wall);
  return world.visibility({ eye: { x: 1, y: 1 } }).area;
}

areaSeen().then(postMessage, (error) => postMessage(String(error)));
