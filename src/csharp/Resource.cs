using System;
using System.Runtime.InteropServices;

namespace Sightline
{
    /// <summary>
    /// Something that holds the library's memory. That is freed once this is collected, or by <c>Dispose</c> as soon
    /// as no call is using it. Any later use throws an <see cref="ObjectDisposedException"/>.
    /// </summary>
    public abstract class Resource : SafeHandle
    {
        /// <summary>Every kind of handle has the layout of a shape's.</summary>
        internal readonly Shape Id;

        internal Resource(Shape id) : base(IntPtr.Zero, true)
        {
            Id = id;
        }

        public override bool IsInvalid => Id.IsNone;

        internal abstract int Destroy(Shape id);

        /// <summary>Tells a call of any other objects that it will read through this one.</summary>
        internal virtual void UseKept(Call call)
        {
        }

        protected override bool ReleaseHandle() => Destroy(Id) == 0;
    }
}
