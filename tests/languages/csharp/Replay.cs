// Replays the steps that tests/visibility/determinism.cpp wrote, and must come to the same three hashes.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using Sightline;

internal sealed class Replay
{
    private readonly List<Shape> shapes = new List<Shape>();
    private readonly List<Vector2[]> rings = new List<Vector2[]>();
    private readonly PathFinder finder;
    private double[] numbers;
    private ulong hash = 1;
    private int hashes;
    private Shape shape;

    public Replay(PathFinder finder) => this.finder = finder;

    /// <summary>Returns how many hashes it checked.</summary>
    public int Run(string path)
    {
        World world = null;
        var seen = new Polygon();
        foreach (string[] words in File.ReadLines(path).Select(line => line.Split(' ')))
        {
            numbers = words.Skip(1).Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            if (words[0] == "world") world = new World();
            Try(() => Step(words[0], world, seen));
        }
        return hashes;
    }

    /// <summary>Some steps are meant to be refused. If the wrong ones are, the hash shows it.</summary>
    private static void Try(Action action)
    {
        try
        {
            action();
        }
        catch (ArgumentException)
        {
        }
    }

    private void Step(string step, World world, Polygon seen)
    {
        switch (step)
        {
            case "hash":
                Checks.Equal(hash, ((ulong)numbers[0] << 32) | (ulong)numbers[1]);
                hash = 1;
                ++hashes;
                break;
            case "world":
                shapes.Clear();
                shapes.AddRange(new[] { world.AddCircle(Real(0), Whole(1)) }.Take(Whole(2)));
                break;
            case "ring":
                rings.Add(Enumerable.Range(0, numbers.Length / 2).Select(i => Point(2 * i)).ToArray());
                break;
            case "add":
                Add(world);
                break;
            case "pick":
                shape = shapes[Whole(0)];
                break;
            case "edit":
                if (Whole(0) == 3) world.Remove(shape);
                if (Whole(0) == 4) world.SetEnabled(shape, Whole(1) != 0);
                if (Whole(0) == 5) world.SetTile(shape, new Int2(0, Whole(1)), true);
                if (Whole(0) == 6) world.Optimize();
                if (Whole(0) > 6) world.SetTransform(shape, Point(2), Real(4));
                break;
            case "raise":
                world.SetHeights(shape, Real(0), Real(1));
                world.SetMaterial(shape, (Material)Whole(2));
                break;
            case "walk":
                var walker = new PathQuery { From = Point(0), Radius = Real(2), Nearest = true };
                Mix(finder.Find(world, walker, Point(3)));
                Mix(finder.FindCover(world, walker, new VisibilityQuery { Eye = Point(3) }));
                break;
            default:
                Ask(world, seen, step == "ask");
                break;
        }
    }

    private void Add(World world)
    {
        Vector2[] points = rings[0];
        Vector2[][] holes = rings.Skip(1).ToArray();
        rings.Clear();
        var options = new ShapeOptions { Position = Point(1), Rotation = Real(3), Layers = (uint)numbers[4], Enabled = Whole(5) != 0, OneWay = Whole(6) != 0 };
        byte[] tiles = numbers.Skip(11).Select(tile => (byte)tile).ToArray();
        if (Whole(0) == 0) shapes.Add(world.AddLine(points, options));
        if (Whole(0) == 1) shapes.Add(world.AddLoop(points, options));
        if (Whole(0) == 2) shapes.Add(world.AddSolid(points, holes, options));
        if (Whole(0) == 3) shapes.Add(world.AddGrid(new Int2(Whole(7), Whole(8)), Point(9), tiles, options));
    }

    private void Ask(World world, Polygon seen, bool isFlat)
    {
        var query = new VisibilityQuery { Eye = Point(0), Range = Real(2), Direction = Real(3), Cone = Real(4), Mask = (uint)numbers[5], Height = Real(6), TallerThan = Real(7), Bodies = Whole(8) != 0 };
        var ray = new RayQuery { Eye = query.Eye, Direction = Point(12), Range = query.Range, Mask = query.Mask, Height = query.Height };
        Vector2 target = Point(9);
        float unit = Real(14);
        foreach (Vector2 vertex in world.Visibility(query, seen).GetVertices().ToArray()) Mix(vertex);
        if (isFlat)
        {
            foreach (Edge edge in seen.GetEdges().ToArray()) Mix(edge.Shape, (edge.Wall << 2) | (uint)edge.Kind);
            Mix(seen.Area);
            Mix(seen.CircleExposure(target, unit));
            Mix(seen.BoxExposure(target, new Vector2(unit), query.Direction));
            Mix(seen.Contains(target));
            Mix(world.LineOfSight(query.Eye, target));
            Try(() => Mix(world.PushOut(target, unit / 4)));
            Mix(world.Raycast(ray), false);
            return;
        }
        var filter = new Filter { Mask = query.Mask, Height = query.Height };
        Mix(world.HasShape(shape) && world.IsSeen(shape, seen));
        Mix(world.LineOfSight(query.Eye, target, filter));
        Mix(world.LineOfSight3d(new Vector3(query.Eye, query.Height), new Vector3(target, Real(11)), filter));
        Mix(world.SolidAt(target, filter), 0);
        Try(() => Mix(world.PushClear(target, unit / 4, filter)));
        var hits = new List<RayHit>();
        world.RaycastAll(ray, hits);
        hits.Add(world.Raycast(ray));
        hits.Add(world.CircleCast(ray, unit / 2));
        foreach (RayHit hit in hits) Mix(hit, true);
    }

    private int Whole(int i) => (int)numbers[i];
    private float Real(int i) => (float)numbers[i];
    private Vector2 Point(int i) => new Vector2(Real(i), Real(i + 1));

    private void Mix(bool answer) => MixBits(answer ? 1UL : 0);
    private void Mix(double real) => MixBits((ulong)BitConverter.DoubleToInt64Bits(real));
    private void Mix(Shape of, uint wall) => MixBits(((ulong)of.Index << 40) | ((ulong)of.Generation << 24) | wall);

    private void Mix(Vector2 point)
    {
        Mix(point.X);
        Mix(point.Y);
    }

    private void Mix(FoundPath path)
    {
        Mix(path.Length);
        foreach (Vector2 point in path.Points) Mix(point);
    }

    private void Mix(RayHit hit, bool withClearPoint)
    {
        Mix(hit.Shape, hit.Wall);
        Mix(hit.Point);
        Mix(hit.Normal);
        if (withClearPoint) Mix(hit.ClearPoint);
        Mix(hit.Distance);
    }

    private void MixBits(ulong bits)
    {
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 31;
    }
}
