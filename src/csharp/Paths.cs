namespace Sightline
{
    public sealed partial class PathFinder
    {
        /// <summary>Between calls it keeps at most about so many megabytes.</summary>
        public PathFinder(int megabytes = 32) : base(Make.PathFinderCreate(megabytes))
        {
        }
    }
}
