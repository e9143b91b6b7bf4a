// The package, as a user meets it. Each public method is one check.
using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Threading;
using Sightline;

internal static class Checks
{
    private static readonly Int2 Size = new Int2(40, 20);
    private static readonly Vector2 Left = new Vector2(10, 10);
    private static readonly Vector2 Right = new Vector2(30, 10);

    public static void EachHashHolds() => Equal(new Replay(new PathFinder()).Run(Environment.GetEnvironmentVariable("SIGHTLINE_STEPS")), 3);

    public static void QueriesGiveShapesAndSpans()
    {
        World world = Room(out Shape crate);
        RayHit hit = world.Raycast(new RayQuery { Eye = Left });
        Equal(hit.Shape, crate);
        Equal(hit.Point, new Vector2(18, 10));
        Polygon seen = world.Visibility(new VisibilityQuery { Eye = Left, Ignore = { crate } });
        Equal(seen.Area, 800.0);
        Equal(seen.GetVertices().Length, 4);
        world.SetEnabled(crate, false);
        var walls = new List<Wall>();
        world.AllWallsIn(new Rect(new Vector2(17, 9), new Vector2(19, 11)), walls);
        Equal(walls.Count == 1 && walls[0].Shape == crate && walls[0].Solid && !walls[0].OneWay, true);
    }

    public static void SightAndHearingForCrowdsReachTheLibrary()
    {
        var world = new World();
        world.AddLine(new[] { new Vector2(4, -9), new Vector2(4, 3) });
        Vector2[] eye = { Vector2.Zero };
        Vector2[] places = { new Vector2(8, 0), new Vector2(8, 5.9f) };
        float[] radius = { 0.5f };
        var answers = new byte[2];
        world.SeeCircles(new[] { new VisibilityQuery() }, places, radius, answers);
        Equal(answers[0] == 0 && answers[1] == 1, true);
        world.LinesOfSight(eye, places, answers);
        Equal(answers[1] == 0, true);
        var distances = new float[2];
        world.RayDistances(eye, places, 7, distances);
        Equal(distances[0], 4f);
        var ways = new List<PathDistance>();
        new PathFinder().Distances(world, new PathQuery(), places, ways);
        Equal(ways[0].Reaches && ways[0].Length == 10 && ways[0].Next == new Vector2(4, 3), true);
    }

    public static void BatchesAgreeWithSingleReadings()
    {
        LightField field = Lit(Room(out _), Lamp());
        byte[] pixels = new LightMap().Draw(field, Size);
        Equal(pixels[(4 * 410) + 1] + pixels[4 * 430], 51);
        var samples = new LightSample[2];
        field.SampleInto(new[] { new Vector3(Left, 0), new Vector3(Right, 0) }, samples);
        Equal(samples[0].Light, field.LightAt(Left));
        Equal(samples[1].Light, Vector3.Zero);
        var mesh = new UprightMesh();
        mesh.Build(field, new[] { new UprightSprite { Feet = Right, Size = Vector2.One }, new UprightSprite { Feet = Left, Size = Vector2.One } });
        UprightPart last = mesh.Parts.ToArray()[1];
        Equal(mesh.Vertices.ToArray()[last.FirstVertex].Light, samples[0].Light);
        Equal(mesh.Indices.Length, last.FirstIndex + last.IndexCount);
    }

    public static void MistRampsAirAndSurfacesReachTheLibrary()
    {
        var world = new World();
        world.AddBox(new Vector2(5, 50), new ShapeOptions { Position = new Vector2(20, 0), Material = Material.Mist, Color = new Vector3(0.5f), Thickness = 10 });
        Shape tower = world.AddBox(new Vector2(2), new ShapeOptions { Position = new Vector2(-30, 0), Top = 6 });
        Equal(Math.Round(world.Transmission(Vector3.UnitZ, new Vector3(40, 0, 1)).X, 3), 0.5);
        var frame = new Frame
        {
            Lights = { new Light { Range = 100, Ramp = { new RampStop { T = 0.1f }, new RampStop { T = 0.1f, Color = new Vector3(0.5f) } } } },
            Zones = { new Zone { Points = { new Vector2(0, 20), new Vector2(9, 20), new Vector2(0, 29) }, Light = Vector3.Zero } },
            Camera = { Rotation = -0.785f, Squash = 0.5f },
            Settings = { Haze = new Vector3(0.2f) },
        };
        LightField field = Lit(world, frame);
        Equal(Math.Round(field.LightAt(new Vector2(40, 0)).X, 3), 0.25);
        Equal(field.LightAt(new Vector2(2, 22)), Vector3.Zero);
        Equal((int)new LightMap().Draw(field, Size, MapKind.Air)[0], 51);
        var surfaces = new List<Surface>();
        world.SurfacesOf(tower, frame.Camera, surfaces);
        var mesh = new UprightMesh();
        mesh.BuildSurfaces(field, surfaces);
        Equal(mesh.Parts.Length, 3);
    }

    public static void FogIsRevealedReadAndSaved()
    {
        var viewer = new VisibilityQuery { Eye = Left, NightVision = Vector3.One };
        var frame = new Frame { Viewers = { viewer }, Explored = new ExploredMap(2) };
        LightField field = Lit(Room(out Shape crate), frame);
        frame.Explored.RevealLit(field, viewer);
        Equal(field.SightAt(Right), 0f);
        Equal(field.SightAt(new Vector2(20, 10), crate), 1f);
        var pixels = new byte[2];
        new ExploredMap(frame.Explored.Save()).ReadInto(new Rect(new Vector2(0, 9), new Vector2(40, 11)), new Int2(2, 1), pixels);
        Equal(pixels[0] - pixels[1], 255);
    }

    public static void ASceneLoadsWhole()
    {
        var scene = new Scene(Environment.GetEnvironmentVariable("SIGHTLINE_ROOT") + "/tests/scene/every_field_2.json");
        Equal(scene.Frame.Suns[1].Intensity, 0.75f);
        Equal(scene.Frame.Zones[1].Points[3].Y, 120f);
        Equal(scene.Walls[4].Kind, WallKind.Grid);
        Equal(scene.CreateWorld().GetOptions(scene.Walls[4].Shape).Top, 4f);
        Lit(scene.CreateWorld(), scene.Frame);
    }

    public static void OpenGlTakesAField()
    {
        Equal(SDL_Init(0x20), 0);
        Equal(SDL_GL_SetAttribute(17, 3) + SDL_GL_SetAttribute(18, 3), 0);
        SDL_GL_CreateContext(SDL_CreateWindow(IntPtr.Zero, 0, 0, Size.X, Size.Y, 2));
        using (var renderer = new GlLightRenderer(name => SDL_GL_GetProcAddress(System.Text.Encoding.ASCII.GetBytes(name + '\0'))))
        {
            renderer.Draw(Lit(Room(out _), Lamp()), new GlDrawOptions { Pass = Pass.Light });
            Equal(renderer.Stats.LightsDrawn, 1);
        }
    }

    public static void AWarmedFrameAllocatesNothing()
    {
        World world = Room(out Shape crate);
        Frame frame = Lamp();
        frame.Zones.Add(new Zone { Points = { Left, Right, Vector2.Zero } });
        frame.Viewers.Add(new VisibilityQuery { Eye = Left, Ignore = { crate } });
        LightField field = Lit(world, frame);
        var map = new LightMap();
        var mesh = new UprightMesh();
        var seen = new Polygon();
        UprightSprite[] sprites = { new UprightSprite { Feet = Left, Size = Vector2.One } };
        long before = 0;
        for (int i = 0; i < 20; ++i)
        {
            if (i == 10) before = GC.GetAllocatedBytesForCurrentThread();
            world.SetTransform(crate, new Vector2(20, i));
            field.Update(world, frame);
            map.Draw(field, Size);
            mesh.Build(field, sprites);
            world.Visibility(frame.Viewers[0], seen).GetVertices();
            world.LineOfSight(Left, Right);
        }
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
    }

    public static void BadInputThrowsTheUsualExceptions()
    {
        World world = Room(out Shape crate);
        Throws<ArgumentException>("lights[0].range", () => Lit(world, new Frame { Lights = { new Light { Range = -1 } } }));
        Throws<ArgumentException>("NaN", () => world.SetTransform(crate, new Vector2(float.NaN)));
        Throws<ArgumentException>("material", () => world.SetMaterial(crate, (Material)9));
        Throws<ArgumentException>("four values", () => new LightMap().DrawInto(Lit(world, Lamp()), Size, new byte[4]));
        Throws<ArgumentNullException>("world", () => Lit(null, Lamp()));
        Throws<ArgumentNullException>("light", () => Lit(world, new Frame { Lights = { null } }));
        Throws<IOException>("missing.json", () => new Scene("missing.json").Dispose());
    }

    public static void ADisposedOrCollectedObjectIsNeverACrash()
    {
        LightField field = Lit(Room(out _), Lamp());
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal(field.LightAt(Left).X, 1f);
        for (int i = 0; i < 20; ++i)
        {
            World world = Room(out Shape crate);
            field.Update(world, Lamp());
            var thread = new Thread(() => Throws<ObjectDisposedException>("", () =>
            {
                while (true) new LightMap().Draw(field, new Int2(400, 200));
            }));
            thread.Start();
            Thread.Sleep(3);
            world.Dispose();
            world.Dispose();
            thread.Join();
            Throws<ObjectDisposedException>("World", () => world.Remove(crate));
        }
    }

    internal static void Equal<T>(T found, T expected)
    {
        if (!found.Equals(expected)) throw new InvalidOperationException($"found {found}, and expected {expected}");
    }

    private static void Throws<T>(string words, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error) when (error.Message.Contains(words))
        {
            return;
        }
        throw new InvalidOperationException("nothing was thrown about " + words);
    }

    private static World Room(out Shape crate)
    {
        var world = new World();
        world.AddLoop(new[] { Vector2.Zero, new Vector2(40, 0), new Vector2(40, 20), new Vector2(0, 20) });
        crate = world.AddBox(new Vector2(2), new ShapeOptions { Position = new Vector2(20, 10) });
        return world;
    }

    private static Frame Lamp() =>
        new Frame { Lights = { new Light { Position = new Vector2(5, 10), Range = 100, Color = Colors.Rgb(0xff3300), Falloff = Falloff.None } } };

    private static LightField Lit(World world, Frame frame)
    {
        var field = new LightField();
        field.Update(world, frame);
        return field;
    }

    [DllImport("SDL2")] private static extern int SDL_Init(uint flags);
    [DllImport("SDL2")] private static extern int SDL_GL_SetAttribute(int name, int value);
    [DllImport("SDL2")] private static extern IntPtr SDL_CreateWindow(IntPtr title, int x, int y, int w, int h, uint flags);
    [DllImport("SDL2")] private static extern IntPtr SDL_GL_CreateContext(IntPtr window);
    [DllImport("SDL2")] private static extern IntPtr SDL_GL_GetProcAddress(byte[] name);
}
