// A lamp on the pointer among three crates, on SDL2. `Lamp FILE.bmp` saves one frame and ends.
using System;
using System.Numerics;
using Sightline;

internal static class Lamp
{
    private static void Main(string[] arguments)
    {
        var size = new Int2(640, 360);
        Vector2[] crates = { new Vector2(200, 120), new Vector2(420, 130), new Vector2(340, 260) };
        using (var screen = new Screen(size.X, size.Y))
        using (var world = new World())
        using (var field = new LightField())
        using (var map = new LightMap())
        {
            foreach (Vector2 crate in crates) world.AddBox(new Vector2(24), new ShapeOptions { Position = crate });
            var lamp = new Light { Position = new Vector2(320, 180), Range = 400, Color = new Vector3(1, 0.8f, 0.5f), SourceRadius = 8 };
            var frame = new Frame { Lights = { lamp }, Settings = { Ambient = new Vector3(0.1f, 0.12f, 0.2f), WallDepth = 16 } };

            do
            {
                screen.Fill(0, 0, size.X, size.Y, 210, 210, 210);
                foreach (Vector2 crate in crates) screen.Fill((int)crate.X - 24, (int)crate.Y - 24, 48, 48, 200, 130, 70);

                lamp.Position = screen.Pointer ?? lamp.Position;
                field.Update(world, frame);
                screen.Multiply(map.Draw(field, size));
            }
            while (arguments.Length == 0 && screen.Present());
            if (arguments.Length > 0) screen.Save(arguments[0]);
        }
    }
}
