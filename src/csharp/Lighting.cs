// The light field, and all that reads it. Most of their methods are generated.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Sightline
{
    public sealed partial class LightTexture
    {
        /// <summary>The pixels are RGBA, in rows from the top. They are copied.</summary>
        public LightTexture(Int2 size, ReadOnlySpan<byte> pixels) : base(Make.TextureCreate(size, pixels))
        {
        }
    }

    public sealed partial class LightField
    {
        private World kept;
        private ExploredMap explored;

        public LightField() : base(Make.FieldCreate())
        {
        }

        /// <summary>Checks the frame and copies it. After an error the field is empty.</summary>
        public void Update(World world, Frame frame)
        {
            kept = null;
            explored = null;
            RawUpdate(world, frame);
            kept = world;
            explored = frame.Explored;
        }

        internal override void UseKept(Call call)
        {
            call.Use(kept);
            call.Use(explored);
        }
    }

    public sealed partial class LightMap
    {
        private const int MostPixels = 16384;
        private readonly byte[][] pictures = new byte[3][];  // For each MapKind.

        public LightMap() : base(Make.LightMapCreate())
        {
        }

        /// <summary>The work that the last frame took.</summary>
        public FrameStats Stats => RawStats();

        /// <summary>RGBA in rows from the top. The next draw of the same size and kind fills the same array.</summary>
        public byte[] Draw(LightField field, Int2 size, MapKind kind = MapKind.Light)
        {
            if (Math.Min(size.X, size.Y) < 0 || Math.Max(size.X, size.Y) > MostPixels)
                throw new ArgumentOutOfRangeException(nameof(size), $"Each side must be from 0 to {MostPixels}.");
            if ((uint)kind >= pictures.Length) throw new ArgumentOutOfRangeException(nameof(kind));
            byte[] pixels = pictures[(int)kind];
            if (pixels?.Length != 4 * size.X * size.Y) pixels = pictures[(int)kind] = new byte[4 * size.X * size.Y];
            DrawInto(field, size, pixels, kind);
            return pixels;
        }
    }

    public sealed partial class ExploredMap
    {
        /// <summary>An endless map.</summary>
        public ExploredMap(float cellSize) : base(Make.ExploredCreateEndless(cellSize))
        {
        }

        /// <summary>One that remembers nothing outside the area.</summary>
        public ExploredMap(Rect area, float cellSize) : base(Make.ExploredCreate(area, cellSize))
        {
        }

        /// <summary>The map that <see cref="Save"/> wrote.</summary>
        public ExploredMap(ReadOnlySpan<byte> saved) : base(Make.ExploredRestore(saved))
        {
        }
    }

    public sealed partial class UprightMesh
    {
        private UprightVertex[] vertices;
        private int[] indices;
        private UprightPart[] parts = Array.Empty<UprightPart>();
        private Triangles built;
        private int partCount;

        public UprightMesh() : base(Make.UprightCreate())
        {
        }

        // Each of these is as the last build left it.
        public ReadOnlySpan<UprightVertex> Vertices => new ReadOnlySpan<UprightVertex>(vertices, 0, built.VertexCount);
        public ReadOnlySpan<int> Indices => new ReadOnlySpan<int>(indices, 0, built.IndexCount);
        public ReadOnlySpan<UprightPart> Parts => new ReadOnlySpan<UprightPart>(parts, 0, partCount);

        /// <summary>Lights all of a frame's sprites into one buffer, with a part for each.</summary>
        public void Build(LightField field, IReadOnlyList<UprightSprite> sprites)
        {
            using (Call call = Call.Begin())
            {
                call.Use(this);
                Keep(RawBuildAll(field, sprites, RoomFor(sprites)), sprites);
            }
        }

        /// <summary>The same for walls at any angle, roofs, decks and ramps.</summary>
        public void BuildSurfaces(LightField field, IReadOnlyList<Surface> surfaces)
        {
            using (Call call = Call.Begin())
            {
                call.Use(this);
                Keep(RawBuildSurfaces(field, surfaces, RoomFor(surfaces)), surfaces);
            }
        }

        private Span<UprightPart> RoomFor<T>(IReadOnlyList<T> items)
        {
            int count = items == null ? 0 : items.Count;
            if (parts.Length < count) Array.Resize(ref parts, 2 * count);
            return new Span<UprightPart>(parts, 0, count);
        }

        private void Keep<T>(Triangles triangles, IReadOnlyList<T> items)
        {
            built = triangles;
            partCount = items == null ? 0 : items.Count;
            Call.CopyOut(built.Vertices, built.VertexCount, ref vertices);
            Call.CopyOut(built.Indices, built.IndexCount, ref indices);
        }
    }

    /// <remarks>It needs OpenGL 3.3 or ES 3.0. Make, use and dispose of it while the same context is current.</remarks>
    public sealed partial class GlLightRenderer
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr Loader(IntPtr name);

        /// <summary>It takes a function such as <c>SDL_GL_GetProcAddress</c>.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA1816", Justification = "The finalizer's thread has no context.")]
        public GlLightRenderer(Func<string, IntPtr> getProcAddress) : base(Create(getProcAddress))
        {
            GC.SuppressFinalize(this);
        }

        /// <summary>The work that the last frame took.</summary>
        public FrameStats Stats => RawStats();

        private static Shape Create(Func<string, IntPtr> getProcAddress)
        {
            if (getProcAddress == null) throw new ArgumentNullException(nameof(getProcAddress));
            Loader loader = name => getProcAddress(Call.ReadText(name));
            Shape id = Make.GlCreate(Marshal.GetFunctionPointerForDelegate(loader));
            GC.KeepAlive(loader);
            return id;
        }
    }
}
