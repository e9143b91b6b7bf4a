// A lamp on the pointer among three crates, one of which turns. `npm install phaser vite`, add Sightline, and
// run `npx vite` here.
import * as Phaser from "phaser";
import { type Frame, init, LightMap, World } from "sightline";

const size = { width: 640, height: 360 };

class Room extends Phaser.Scene {
  create(): void {
    const world = new World();
    const addCrate = (x: number, y: number) => ({
      sprite: this.add.rectangle(x, y, 48, 48, 0xc88246),
      shape: world.addBox({ x: 24, y: 24 }, { position: { x, y } }),
    });
    addCrate(200, 120);
    addCrate(420, 130);
    const turning = addCrate(340, 260);

    const position = new Phaser.Math.Vector2(320, 180);
    this.input.on("pointermove", (pointer: Phaser.Input.Pointer) => position.copy(pointer));
    const frame: Frame = {
      lights: [{ position, range: 400, color: 0xffcc80, sourceRadius: 8 }],
      settings: { ambient: 0x1a1f33, wallDepth: 16 },
    };

    // The light map lies over the scene and multiplies it.
    const map = new LightMap();
    const texture = this.textures.createCanvas("light", size.width, size.height);
    this.add.image(0, 0, "light").setOrigin(0).setBlendMode(Phaser.BlendModes.MULTIPLY);

    this.events.on("update", (milliseconds: number) => {
      turning.sprite.rotation = milliseconds / 2000;
      turning.shape.setTransform(turning.sprite, turning.sprite.rotation);
      texture?.putData(new ImageData(map.draw(world, frame, size), size.width), 0, 0).refresh();
    });
    this.events.once("shutdown", () => {
      map.dispose();
      world.dispose();
    });
  }
}

await init();
new Phaser.Game({ ...size, backgroundColor: 0xd2d2d2, scene: Room, banner: false, audio: { noAudio: true } });
