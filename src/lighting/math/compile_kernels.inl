// Builds the file that SIGHTLINE_KERNELS names once in each of the namespaces `baseline` and `avx2` of
// lanes.hpp. Include this outside any namespace, after all the headers that the kernels need, and call them
// through SIGHTLINE_FASTEST.
#include "lighting/math/lanes.hpp"

namespace sightline::detail::lighting::baseline {
#include SIGHTLINE_KERNELS
}

#ifdef SIGHTLINE_AVX2
SIGHTLINE_BEGIN_AVX2
namespace sightline::detail::lighting::avx2 {
#include SIGHTLINE_KERNELS
}
SIGHTLINE_END_AVX2
#endif

#undef SIGHTLINE_KERNELS
