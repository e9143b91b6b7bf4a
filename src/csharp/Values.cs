// The basic types. Points are System.Numerics' own, and a colour is a Vector3 with 1 for full.
using System;
using System.Numerics;

namespace Sightline
{
    public static class Limits
    {
        /// <summary>As a range or a height.</summary>
        public const float Unlimited = 67108864;
        public const float FullTurn = (float)(2 * Math.PI);
    }

    public static class Colors
    {
        /// <summary>From 0xrrggbb.</summary>
        public static Vector3 Rgb(int hex) => new Vector3((hex >> 16 & 255) / 255f, (hex >> 8 & 255) / 255f, (hex & 255) / 255f);
    }

    /// <summary>A cell of a grid, or a width and a height.</summary>
    public struct Int2
    {
        public int X;
        public int Y;

        public Int2(int x, int y)
        {
            X = x;
            Y = y;
        }
    }

    public partial struct Rect
    {
        public Rect(Vector2 min, Vector2 max)
        {
            Min = min;
            Max = max;
        }
    }

    /// <summary>Names one shape of a world. The default names none.</summary>
    public struct Shape : IEquatable<Shape>
    {
        public readonly uint Index;
        public readonly uint Generation;

        public bool IsNone => Generation == 0;

        public bool Equals(Shape other) => Index == other.Index && Generation == other.Generation;
        public override bool Equals(object obj) => obj is Shape && Equals((Shape)obj);
        public override int GetHashCode() => (int)(Index * 31 + Generation);
        public static bool operator ==(Shape left, Shape right) => left.Equals(right);
        public static bool operator !=(Shape left, Shape right) => !left.Equals(right);
    }

    internal unsafe struct Ring
    {
        public Vector2* Points;
        public int Count;
    }
}
