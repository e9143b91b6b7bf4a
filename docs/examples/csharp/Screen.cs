// As much of SDL2 as the example needs. A game would use a binding, or its engine.
using System;
using System.Numerics;
using System.Runtime.InteropServices;

internal sealed class Screen : IDisposable
{
    private const string Sdl = "SDL2";
    private const uint Rgba32 = 0x16762004; // SDL_PIXELFORMAT_ABGR8888, which is RGBA in memory.
    private readonly IntPtr renderer;
    private readonly IntPtr light;
    private readonly int width;
    private readonly int height;
    private readonly int[] lastEvent = new int[14];

    public Screen(int width, int height)
    {
        this.width = width;
        this.height = height;
        Need(SDL_Init(0x20)); // SDL_INIT_VIDEO
        Need(SDL_CreateWindowAndRenderer(width, height, 0, out _, out renderer));
        light = SDL_CreateTexture(renderer, Rgba32, 1, width, height); // SDL_TEXTUREACCESS_STREAMING
        Need(SDL_SetTextureBlendMode(light, 4)); // SDL_BLENDMODE_MOD
    }

    /// <summary>Null until it moves.</summary>
    public Vector2? Pointer { get; private set; }

    public void Fill(int x, int y, int w, int h, byte red, byte green, byte blue)
    {
        Need(SDL_SetRenderDrawColor(renderer, red, green, blue, 255));
        Need(SDL_RenderFillRect(renderer, new[] { x, y, w, h }));
    }

    public void Multiply(byte[] pixels)
    {
        Need(SDL_UpdateTexture(light, IntPtr.Zero, pixels, 4 * width));
        Need(SDL_RenderCopy(renderer, light, IntPtr.Zero, IntPtr.Zero));
    }

    /// <summary>False once the window is closed.</summary>
    public bool Present()
    {
        SDL_RenderPresent(renderer);
        SDL_Delay(10);
        while (SDL_PollEvent(lastEvent) != 0)
        {
            if (lastEvent[0] == 0x100) return false; // SDL_QUIT
            if (lastEvent[0] == 0x400) Pointer = new Vector2(lastEvent[5], lastEvent[6]); // SDL_MOUSEMOTION
        }
        return true;
    }

    public void Save(string path)
    {
        IntPtr pixels = Marshal.AllocHGlobal(4 * width * height);
        Need(SDL_RenderReadPixels(renderer, IntPtr.Zero, Rgba32, pixels, 4 * width));
        IntPtr surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width, Rgba32);
        Need(SDL_SaveBMP_RW(surface, SDL_RWFromFile(Utf8(path), Utf8("wb")), 1));
        Marshal.FreeHGlobal(pixels);
    }

    public void Dispose() => SDL_Quit();

    private static byte[] Utf8(string text) => System.Text.Encoding.UTF8.GetBytes(text + '\0');

    private static void Need(int status)
    {
        if (status < 0) throw new InvalidOperationException(Marshal.PtrToStringUTF8(SDL_GetError()));
    }

    [DllImport(Sdl)] private static extern int SDL_Init(uint flags);
    [DllImport(Sdl)] private static extern void SDL_Quit();
    [DllImport(Sdl)] private static extern void SDL_Delay(uint milliseconds);
    [DllImport(Sdl)] private static extern IntPtr SDL_GetError();
    [DllImport(Sdl)] private static extern int SDL_PollEvent([Out] int[] into);
    [DllImport(Sdl)] private static extern int SDL_CreateWindowAndRenderer(int w, int h, uint flags, out IntPtr window, out IntPtr renderer);
    [DllImport(Sdl)] private static extern IntPtr SDL_CreateTexture(IntPtr renderer, uint format, int access, int w, int h);
    [DllImport(Sdl)] private static extern int SDL_SetTextureBlendMode(IntPtr texture, int mode);
    [DllImport(Sdl)] private static extern int SDL_UpdateTexture(IntPtr texture, IntPtr part, byte[] pixels, int pitch);
    [DllImport(Sdl)] private static extern int SDL_SetRenderDrawColor(IntPtr renderer, byte r, byte g, byte b, byte a);
    [DllImport(Sdl)] private static extern int SDL_RenderFillRect(IntPtr renderer, int[] rect);
    [DllImport(Sdl)] private static extern int SDL_RenderCopy(IntPtr renderer, IntPtr texture, IntPtr from, IntPtr to);
    [DllImport(Sdl)] private static extern void SDL_RenderPresent(IntPtr renderer);
    [DllImport(Sdl)] private static extern int SDL_RenderReadPixels(IntPtr renderer, IntPtr part, uint format, IntPtr pixels, int pitch);
    [DllImport(Sdl)] private static extern IntPtr SDL_CreateRGBSurfaceWithFormatFrom(IntPtr pixels, int w, int h, int depth, int pitch, uint format);
    [DllImport(Sdl)] private static extern IntPtr SDL_RWFromFile(byte[] path, byte[] mode);
    [DllImport(Sdl)] private static extern int SDL_SaveBMP_RW(IntPtr surface, IntPtr file, int closes);
}
