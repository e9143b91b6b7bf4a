// A Tiled level under fog of war, which the arrow keys explore. `npm install phaser vite`, add Sightline, and run
// `npx vite` here.
import * as Phaser from "phaser";
import { init } from "sightline";
import { sightlinePlugin } from "sightline/phaser";

class Keep extends Phaser.Scene {
  monsters: Phaser.GameObjects.Arc[] = [];
  body?: Phaser.Physics.Arcade.Body;
  keys?: Phaser.Types.Input.Keyboard.CursorKeys;

  preload(): void {
    this.load.tilemapTiledJSON("keep", "keep.tmj");
  }

  create(): void {
    const map = this.make.tilemap({ key: "keep" });
    const tileset = map.addTilesetImage("stone", this.drawTiles()) ?? [];
    const ground = map.createLayer("ground", tileset).setCollisionByProperty({ collides: true });
    const place = (layer: string, radius: number, color: number) =>
      map.getObjectLayer(layer)?.objects.map(({ x, y }) => this.add.circle(x, y, radius, color)) ?? [];
    const braziers = place("braziers", 6, 0xffffff);
    this.monsters = place("monsters", 12, 0xe03030);
    const player = this.add.circle(320, 208, 10, 0x40a0ff);
    this.body = this.physics.add.existing(player).body as Phaser.Physics.Arcade.Body;
    this.physics.add.collider(player, ground);
    this.keys = this.input.keyboard?.createCursorKeys();
    this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(player);

    const lighting = this.sightline.enable({ settings: { ambient: 0x1a1f33, wallDepth: 24 } });
    lighting.addTilemapLayer(ground);
    lighting.addLight(player, { range: 320, color: 0xffcc80, sourceRadius: 6 });
    lighting.addViewer(player, { range: 480, rangeSoftness: 0.2 });
    for (const brazier of braziers) lighting.addLight(brazier, { range: 240, color: 0xff7030 });
    for (const monster of this.monsters) lighting.addBody(monster, { radius: 12 });

    const style = { backgroundColor: "#305070", padding: { x: 8, y: 6 } };
    const hud = this.add.text(8, 8, "Arrow keys", style).setScrollFactor(0);
    hud.setDepth(lighting.layer.depth + 1);
  }

  update(): void {
    for (const monster of this.monsters) monster.setAlpha(this.sightline.lighting?.sightAt(monster));
    const { keys, body } = this;
    body?.setVelocityX(200 * (Number(keys?.right.isDown) - Number(keys?.left.isDown)));
    body?.setVelocityY(200 * (Number(keys?.down.isDown) - Number(keys?.up.isDown)));
  }

  /** A floor and a wall, side by side. Gives the texture's key. */
  drawTiles(): string {
    const pen = this.make.graphics();
    pen.fillStyle(0xa8a8a8).fillRect(0, 0, 32, 32).fillStyle(0xd2d2d2).fillRect(1, 1, 30, 30);
    pen.fillStyle(0x604838).fillRect(32, 0, 32, 32);
    pen.fillStyle(0xa88060).fillRect(33, 1, 30, 14).fillRect(32, 17, 15, 14).fillRect(49, 17, 15, 14);
    pen.generateTexture("stone", 64, 32).destroy();
    return "stone";
  }
}

await init();
// Phaser makes a WebGL 1 context unless it is given another. With WebGL2, the GPU draws the light.
const canvas = document.body.appendChild(document.createElement("canvas"));
const context = canvas.getContext("webgl2", { alpha: false, stencil: true });
new Phaser.Game({
  type: context ? Phaser.WEBGL : Phaser.CANVAS,
  canvas,
  context: context as unknown as CanvasRenderingContext2D,
  plugins: { scene: [sightlinePlugin] },
  width: 640,
  height: 360,
  scene: Keep,
  physics: { default: "arcade" },
  banner: false,
  audio: { noAudio: true },
});
