// The inner loops of face_pass.cpp.
#include "lighting/faces/face_formula.inl"

/// Calls `visit(place in the band, pixel)` for each vector of the band's pixels that the piece touches.
template <bool is_fan, class Visit>
inline void for_each_face_pixel(const PlacedFace face, int y0, int stride, const Visit& visit) {
  const PixelBox& box = face.box;
  const auto width = static_cast<float>(box.x1 - box.x0);
  const int first_row = std::max(box.y0 - y0, 0);
  const int last_row = std::min(box.y1 - y0, band_rows);
  const float first_y = static_cast<float>(y0 - box.y0) + 0.5F;
  float starts[band_rows];
  float ends[band_rows];
  for (int row = first_row / lanes * lanes; row < last_row; row += lanes) {
    const Floats y = lane_numbers() + (first_y + static_cast<float>(row));
    Floats low = all(0);
    Floats high = all(width);
    for (int i = is_fan ? 1 : 0; i < 4 && width > lanes; ++i) {
      const RowBound bound = bound_of(face.sides[i], 0);
      const Floats edge = multiply_add(y, all(bound.slope), all(bound.at_origin + 0.5F));
      low = greater(low, lesser(edge, all(bound.side)));
      high = lesser(high, greater(edge, all(bound.side)));
    }
    store(starts + row, lesser(low, all(width)));
    store(ends + row, greater(high, all(0)));
  }
  for (int row = first_row; row < last_row; ++row) {
    const Floats y = all(first_y + static_cast<float>(row));
    const int end = static_cast<int>(ends[row]);
    for (int x = static_cast<int>(starts[row]); x < end; x += lanes) {
      const Floats columns = lane_numbers() + (static_cast<float>(x) + 0.5F);
      FacePixel pixel = face_pixel<is_fan>(face, columns, y);
      // A sharp tip's sides, moved out for smoothing, meet far beyond the box.
      pixel.weight = columns < width ? pixel.weight : all(0);
      visit(row * stride + box.x0 + x, pixel);
    }
  }
}

/// The mean that a pixel takes of one plane of the table, times its fade and its cover.
class FaceWindow {
 public:
  explicit FaceWindow(const FacePixel& pixel) : low_(pixel.low), high_(pixel.high), weight_(pixel.weight) {}
  Floats of(const float* sums) const { return (high_.read(sums) - low_.read(sums)) * weight_; }

 private:
  NearPlaces low_;
  NearPlaces high_;
  Floats weight_;
};

template <bool is_fan>
inline void carry_sight(const PlacedFaces& faces, const PlacedFace& face, const FaceBand band) {
  const float* const seen = faces.sums(face, FaceChannel::sight);
  const float* const known = faces.has_memory ? faces.sums(face, FaceChannel::known) : nullptr;
  for_each_face_pixel<is_fan>(face, band.y0, band.stride, [=](int at, const FacePixel& pixel) {
    const FaceWindow window(pixel);
    store(band.sight + at, raised(load(band.sight + at), all(0), window.of(seen), pixel.floor_cover));
    if (known == nullptr) return;
    store(band.known + at, greater(load(band.known + at), pixel.floor_cover > 0 ? window.of(known) : all(0)));
  });
}

template <bool is_fan, bool has_sight>
inline void carry_light(const PlacedFaces& faces, const PlacedFace& face, const FaceBand band) {
  const float* const red = faces.sums(face, FaceChannel::red);
  const std::size_t plane = faces.stride;
  for_each_face_pixel<is_fan>(face, band.y0, band.stride, [=](int at, FacePixel pixel) {
    // The table's light is multiplied by the sight already, as the pixel's will be in hide_unseen.
    if constexpr (has_sight) pixel.weight /= clamped(load(band.sight + at), 1e-4F, 1);
    const FaceWindow window(pixel);
    const auto raise = [&](float* light, float ambient, const float* sums) {
      store(light, raised(load(light), all(ambient), window.of(sums), pixel.floor_cover));
    };
    raise(band.light.red + at, band.ambient.x, red);
    raise(band.light.green + at, band.ambient.y, red + plane);
    raise(band.light.blue + at, band.ambient.z, red + 2 * plane);
  });
}

inline void draw_faces(const PlacedFaces& faces, std::span<const std::uint32_t> pieces,
                       const FaceBand& band) {
  if (faces.has_sight) {
    for (std::uint32_t number : pieces) {
      const PlacedFace& face = faces.pieces[number];
      (face.is_fan ? carry_sight<true> : carry_sight<false>)(faces, face, band);
    }
  }
  const auto strip = faces.has_sight ? carry_light<false, true> : carry_light<false, false>;
  const auto fan = faces.has_sight ? carry_light<true, true> : carry_light<true, false>;
  for (std::uint32_t number : pieces) {
    const PlacedFace& face = faces.pieces[number];
    if (face.has_light) (face.is_fan ? fan : strip)(faces, face, band);
  }
}
