#include "lighting/cpu/face_pass.hpp"

#include "lighting/math/tasks.hpp"

// NearPlaces reads a table between its entries, at one place for each lane. Neighbouring pixels are less than
// a cell apart, so with AVX2 the places of a whole vector lie among eight entries, and one load serves them.
namespace sightline::detail::lighting {

namespace baseline {
class NearPlaces {
 public:
  explicit NearPlaces(Floats places) : part_(places - to_floats(truncate(places))) {
    const Ints whole = truncate(places);
    std::memcpy(entries_, &whole, sizeof whole);
  }
  Floats read(const float* table) const {
    constexpr auto each = std::make_index_sequence<lanes>();
    return blend(gather(table, each), gather(table + 1, each), part_);
  }

 private:
  template <std::size_t... lane>
  Floats gather(const float* table, std::index_sequence<lane...> /*lanes*/) const {
    return Floats{table[entries_[lane]]...};
  }

  Floats part_;
  std::int32_t entries_[lanes];
};
}  // namespace baseline

#ifdef SIGHTLINE_AVX2
SIGHTLINE_BEGIN_AVX2
namespace avx2 {
class NearPlaces {
 public:
  explicit NearPlaces(Floats places)
      : part_(places - to_floats(truncate(places))),
        offsets_(reinterpret_cast<__m256i>(truncate(places) - (truncate(places)[3] - 3))),
        first_(truncate(places)[3] - 3) {}
  Floats read(const float* table) const {
    return blend(_mm256_permutevar8x32_ps(load(table + first_), offsets_),
                 _mm256_permutevar8x32_ps(load(table + first_ + 1), offsets_), part_);
  }

 private:
  Floats part_;
  __m256i offsets_;
  std::ptrdiff_t first_;
};
}  // namespace avx2
SIGHTLINE_END_AVX2
#endif

}  // namespace sightline::detail::lighting

#define SIGHTLINE_KERNELS "lighting/cpu/face_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void FacePass::index(const PlacedFaces& faces, const Canvas& canvas) {
  faces_ = faces;
  if (faces.empty()) return;
  grow(bands_, canvas.height / band_rows + 1);
  for (std::vector<std::uint32_t>& band : bands_) {
    band.clear();
    band.reserve(faces.pieces.size() / 4);  // So that pieces may move between bands with no allocation.
  }
  for (std::uint32_t i = 0; i < faces.pieces.size(); ++i) {
    const PixelBox& box = faces.pieces[i].box;
    for (int band = box.y0 / band_rows; band <= (box.y1 - 1) / band_rows; ++band) bands_[band].push_back(i);
  }
}

void FacePass::draw(const FaceBand& band) const {
  if (faces_.has_memory) std::fill_n(band.known, band.stride * band_rows, 0.0F);
  SIGHTLINE_FASTEST(draw_faces)(faces_, bands_[band.y0 / band_rows], band);
}

}  // namespace sightline::detail::lighting
