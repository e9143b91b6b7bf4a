using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Sightline
{
    internal static partial class Native
    {
        private const string Library = "sightline_c";

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr sl_error_message();
    }

    /// <summary>
    /// One call of the library: the memory of its arguments, and the objects that must outlast it. Each thread
    /// keeps those that have ended and uses them again, so a call makes no garbage.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        /// <summary>No larger block is kept for the next call.</summary>
        private const long MostKept = 1 << 26;

        [ThreadStatic]
        private static Call spare;

        private readonly List<Resource> used = new List<Resource>();
        private readonly List<IntPtr> fullBlocks = new List<IntPtr>();
        private Call nextSpare;
        private IntPtr block;
        private long size;
        private long taken;

        /// <summary>The length of the list that was last put.</summary>
        internal int Count;

        ~Call() => Marshal.FreeHGlobal(block);

        internal static Call Begin()
        {
            Call call = spare ?? new Call();
            spare = call.nextSpare;
            return call;
        }

        /// <summary>Ends the call.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA1816", Justification = "The block is kept.")]
        public void Dispose()
        {
            foreach (Resource resource in used) resource.DangerousRelease();
            foreach (IntPtr full in fullBlocks) Marshal.FreeHGlobal(full);
            used.Clear();
            fullBlocks.Clear();
            taken = 0;
            if (size > MostKept)
            {
                Marshal.FreeHGlobal(block);
                block = IntPtr.Zero;
                size = 0;
            }
            nextSpare = spare;
            spare = this;
        }

        internal static void Check(int status)
        {
            if (status == 0) return;
            string message = ReadText(Native.sl_error_message());
            switch (status)
            {
                case 5: throw new IOException(message);
                case 6: throw new NotSupportedException(message);
                case 7: throw new InvalidOperationException(message);
                case 8: throw new ObjectDisposedException(null, message);
                case 9: throw new InsufficientMemoryException(message);
                default: throw new ArgumentException(message);
            }
        }

        /// <summary>Keeps it alive until the call ends, and gives its handle. Null gives none.</summary>
        internal Shape Use(Resource resource)
        {
            if (resource == null) return default(Shape);
            if (resource.IsClosed) throw new ObjectDisposedException(resource.GetType().Name);
            bool isHeld = false;
            resource.DangerousAddRef(ref isHeld);
            used.Add(resource);
            return resource.Id;
        }

        /// <summary>The same for an argument, which may not be null.</summary>
        internal Shape Use(Resource resource, string name)
        {
            Shape id = Use(resource ?? throw new ArgumentNullException(name));
            resource.UseKept(this);
            return id;
        }

        internal void* Allocate(int itemSize, int count)
        {
            long wanted = ((long)itemSize * count + 7) & ~7L;
            if (taken + wanted > size)
            {
                long larger = Math.Max(2 * size + wanted, 4096);
                IntPtr fresh = Marshal.AllocHGlobal(new IntPtr(larger));
                fullBlocks.Add(block);
                block = fresh;
                size = larger;
                taken = 0;
            }
            taken += wanted;
            return (byte*)block + taken - wanted;
        }

        internal IntPtr Put(string text)
        {
            if (text == null) return IntPtr.Zero;
            if (text.Contains('\0')) throw new ArgumentException("The text has a null character.");
            return (IntPtr)PutBytes(Encoding.UTF8.GetBytes(text + '\0'));
        }

        // Each of these leaves the list's length in Count. Null is empty.

        internal byte* PutBytes(ReadOnlySpan<byte> items) => (byte*)PutSpan(items, 1);
        internal float* PutFloats(ReadOnlySpan<float> items) => (float*)PutSpan(items, sizeof(float));
        internal Vector2* PutVec2s(ReadOnlySpan<Vector2> items) => (Vector2*)PutSpan(items, sizeof(Vector2));
        internal Vector3* PutVec3s(ReadOnlySpan<Vector3> items) => (Vector3*)PutSpan(items, sizeof(Vector3));
        internal Vector2* PutVec2s(List<Vector2> items) => (Vector2*)PutList(items, sizeof(Vector2));
        internal Shape* PutShapes(List<Shape> items) => (Shape*)PutList(items, sizeof(Shape));

        internal IntPtr* PutTexts(List<string> items)
        {
            int count = items == null ? 0 : items.Count;
            var to = (IntPtr*)Allocate(sizeof(IntPtr), count);
            for (int i = 0; i < count; ++i) to[i] = Put(items[i]);
            Count = count;
            return to;
        }

        internal Ring* PutRings(IReadOnlyList<Vector2[]> items)
        {
            int count = items == null ? 0 : items.Count;
            var to = (Ring*)Allocate(sizeof(Ring), count);
            for (int i = 0; i < count; ++i) to[i] = new Ring { Points = PutVec2s(items[i]), Count = Count };
            Count = count;
            return to;
        }

        private void* PutSpan<T>(ReadOnlySpan<T> items, int itemSize) where T : struct
        {
            void* to = Allocate(itemSize, Count = items.Length);
            items.CopyTo(new Span<T>(to, items.Length));
            return to;
        }

        private void* PutList<T>(List<T> items, int itemSize) where T : struct
        {
            void* to = Allocate(itemSize, Count = items == null ? 0 : items.Count);
            var span = new Span<T>(to, Count);
            for (int i = 0; i < Count; ++i) span.Slice(i, 1).Fill(items[i]);
            return to;
        }

        internal static string ReadText(IntPtr text) => Marshal.PtrToStringUTF8(text);
        internal static byte[] ReadBytes(byte* items, int count) => new ReadOnlySpan<byte>(items, count).ToArray();
        internal static List<Vector2> ReadVec2s(Vector2* items, int count) =>
            new List<Vector2>(new ReadOnlySpan<Vector2>(items, count).ToArray());

        internal static List<RampStop> ReadRampStops(Native.sl_ramp_stop* items, int count)
        {
            var list = new List<RampStop>();
            for (int i = 0; i < count; ++i) list.Add(RampStop.FromNative(ref items[i]));
            return list;
        }

        internal static List<string> ReadTexts(IntPtr* items, int count)
        {
            var list = new List<string>();
            for (int i = 0; i < count; ++i) list.Add(ReadText(items[i]));
            return list;
        }

        internal static List<Vector2[]> ReadRings(Ring* items, int count)
        {
            var list = new List<Vector2[]>();
            for (int i = 0; i < count; ++i) list.Add(ReadVec2s(items[i].Points, items[i].Count).ToArray());
            return list;
        }

        /// <summary>Copies some of the library's items to the start of an array, which grows if it must.</summary>
        internal static ReadOnlySpan<T> CopyOut<T>(IntPtr items, int count, ref T[] array) where T : struct
        {
            if (array == null || array.Length < count) array = new T[count + count / 2];
            new ReadOnlySpan<T>((void*)items, count).CopyTo(array);
            return new ReadOnlySpan<T>(array, 0, count);
        }
    }
}
