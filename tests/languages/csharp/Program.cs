// Runs the checks. With a scene, it times that as tests/languages/time_map.cpp does.
using System;
using System.Diagnostics;
using System.Globalization;
using System.Numerics;
using System.Reflection;
using Sightline;

internal static class Program
{
    private static void Main(string[] arguments)
    {
        if (arguments.Length > 0)
        {
            Time(new Scene(arguments[0]));
            return;
        }
        MethodInfo[] checks = typeof(Checks).GetMethods(BindingFlags.Public | BindingFlags.Static);
        Checks.Equal(checks.Length > 5, true);
        foreach (MethodInfo check in checks)
        {
            check.Invoke(null, null);
            Console.WriteLine("ok " + check.Name);
        }
    }

    private static void Time(Scene scene)
    {
        World world = scene.CreateWorld();
        var field = new LightField();
        var map = new LightMap();
        var times = new double[201];
        for (int i = 0; i < times.Length; ++i)
        {
            foreach (Light light in scene.Frame.Lights) light.Position += new Vector2(0.25f, 0);
            var watch = Stopwatch.StartNew();
            field.Update(world, scene.Frame);
            map.Draw(field, new Int2(1280, 720));
            times[i] = watch.Elapsed.TotalMilliseconds;
        }
        Array.Sort(times);
        Console.WriteLine(times[times.Length / 2].ToString("F3", CultureInfo.InvariantCulture));
    }
}
