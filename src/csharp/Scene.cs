using System.Collections.Generic;

namespace Sightline
{
    public sealed partial class Scene
    {
        /// <summary>Reads a scene file, or imports a level. An IOException names the file, the place and the cause.</summary>
        public Scene(string path, LoadOptions options = null) : base(Make.SceneLoad(path, options))
        {
            SceneInfo info = RawGetInfo();
            Bounds = info.Bounds;
            Warnings = info.Warnings;
            Frame.Settings = RawGetSettings();
            Frame.Camera = RawGetView();
            Picture = RawGetPicture(out Rect area, out float pixelsPerGrid);
            PictureArea = area;
            PixelsPerGrid = pixelsPerGrid;
            for (int i = 0; i < info.WallCount; ++i) Walls.Add(RawGetWall(i, out _));
            for (int i = 0; i < info.SunCount; ++i) Frame.Suns.Add(RawGetSun(i, out _));
            for (int i = 0; i < info.ZoneCount; ++i) Frame.Zones.Add(RawGetZone(i, out _));
            for (int i = 0; i < info.ViewerCount; ++i) Frame.Viewers.Add(RawGetViewer(i, out _));
            for (int i = 0; i < info.LightCount; ++i)
            {
                Frame.Lights.Add(RawGetLight(i, out string name, out ImageFile texture));
                LightNames.Add(name);
                LightTextures.Add(texture);
            }
        }

        /// <summary>Its lights, suns, zones, viewers and settings. Its camera is turned as the scene asks: aim it.</summary>
        public Frame Frame { get; } = new Frame();

        public Rect Bounds { get; }

        /// <summary>Each has its name, its role and its shape.</summary>
        public List<SceneShape> Walls { get; } = new List<SceneShape>();

        /// <summary>For each of the frame's lights.</summary>
        public List<string> LightNames { get; } = new List<string>();

        /// <summary>Likewise, for the game to decode into a <see cref="LightTexture"/>.</summary>
        public List<ImageFile> LightTextures { get; } = new List<ImageFile>();

        /// <summary>The art, if it is one picture, as a tabletop map's is.</summary>
        public ImageFile Picture { get; }

        public Rect PictureArea { get; }

        /// <summary>The side of a level's cell in pixels, or 0.</summary>
        public float PixelsPerGrid { get; }

        public List<string> Warnings { get; }

        /// <summary>A new world of its walls, optimized.</summary>
        public World CreateWorld()
        {
            var world = new World(RawCreateWorld());
            world.Optimize();
            return world;
        }
    }
}
