// Worlds, and the polygons that are seen in them. Most of their methods are generated.
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Sightline
{
    public sealed partial class World
    {
        public World() : base(Make.WorldCreate())
        {
        }

        internal World(Shape id) : base(id)
        {
        }

        /// <summary>Its shapes have the same names in the copy.</summary>
        public World Copy() => new World(RawCopy());

        /// <summary>What the eye sees. It replaces what the polygon held, and is several times faster if you reuse one.</summary>
        public Polygon Visibility(VisibilityQuery query, Polygon polygon = null)
        {
            polygon = polygon ?? new Polygon();
            RawVisibility(query, polygon);
            return polygon;
        }

        /// <summary>Appends the sides of a shape that the camera sees, from the back to the front, and then a solid's lid.</summary>
        public void SurfacesOf(Shape shape, Camera camera, List<Surface> surfaces)
        {
            if (surfaces == null) throw new ArgumentNullException(nameof(surfaces));
            var places = new List<SurfacePlace>();
            RawSurfacesOf(shape, camera, places);
            foreach (SurfacePlace place in places)
                surfaces.Add(new Surface { Corner = place.Corner, Across = place.Across, Down = place.Down, Shape = shape, Triangle = place.Triangle });
        }
    }

    public sealed partial class Polygon
    {
        private Vector2[] vertices;
        private Edge[] edges;

        public Polygon() : base(Make.PolygonCreate())
        {
        }

        public Vector2 Eye => RawOutline().Eye;

        /// <summary>Of the outline, whose arcs are chords.</summary>
        public double Area => RawArea();

        public Rect Bounds => RawBounds();

        /// <summary>The outline, wound from +x toward +y. The next call fills the same memory.</summary>
        public ReadOnlySpan<Vector2> GetVertices()
        {
            using (Call call = Call.Begin())
            {
                call.Use(this);
                Outline outline = RawOutline();
                return Call.CopyOut(outline.Vertices, outline.Count, ref vertices);
            }
        }

        /// <summary>Edge i runs from vertex i to the next. The next call fills the same memory.</summary>
        public ReadOnlySpan<Edge> GetEdges()
        {
            using (Call call = Call.Begin())
            {
                call.Use(this);
                Outline outline = RawOutline();
                return Call.CopyOut(outline.Edges, outline.Count, ref edges);
            }
        }
    }
}
