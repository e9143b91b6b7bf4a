// The pass `light_faces`. See faces/placed_face.hpp.
#include "lighting/faces/face_formula.inl"

/// What a piece offers a vector of pixels, from some planes of the table.
template <int planes>
struct FaceOffer {
  Floats means[planes];
  Floats weight;
  Floats floor_cover;
};

/// One piece within `lanes` rows of a band.
struct FaceRows {
  Floats y;           ///< Of each row's centre, from the corner of the piece's box.
  Floats inside;      ///< 1 in the rows of the box, and else 0.
  const float* sums;  ///< The run's entries, in the first plane that is wanted.
  std::size_t next_plane;

  /// Reads a plane between its entries. Neighbouring pixels are less than a cell apart.
  Floats read(int plane, Floats places) const {
    const float* const table = sums + plane * next_plane;
    const Ints whole = truncate(places);
    return blend(gather_near(table, whole), gather_near(table + 1, whole), places - to_floats(whole));
  }
};

/// Calls `visit(column in the box, offer)` for each column that a piece of any shape touches.
template <bool is_fan, int planes, class Visit>
inline void for_each_slanted_offer(const PlacedFace face, const FaceRows rows, const Visit& visit) {
  const Floats width = all(static_cast<float>(face.box.x1 - face.box.x0));
  Floats low = all(0);
  Floats high = width * rows.inside;
  if constexpr (is_fan) {
    // A fan's light ends at a circle, well short of its corners. Along a row, the square of the distance from
    // the apex is a parabola.
    const Floats ahead = height_over(face.inward, all(0), rows.y);
    const Floats across = height_over(face.along, all(0), rows.y);
    const float bend = face.inward.x * face.inward.x + face.along.x * face.along.x;
    const Floats slope = ahead * face.inward.x + across * face.along.x;
    const Floats apart = ahead * face.along.x - across * face.inward.x;
    const Floats half =
        root(greater(bend * (1 - face.apex_depth) * (1 - face.apex_depth) - apart * apart, all(0)));
    low = greater((-slope - half) / bend + 0.25F, low);
    high = lesser((half - slope) / bend + 0.75F, high);
  }
  for (int i = is_fan ? 1 : 0; i < 4; ++i) {
    // Each side bounds a row on the left or on the right, where its cover comes to 0.
    const Plane& side = face.sides[i];
    const float slope = std::copysign(std::max(std::abs(side.x), 1e-7F), side.x);
    const Floats edge = multiply_add(height_over(side, all(0), rows.y), all(-1 / slope), all(0.5F));
    low = greater(low, lesser(edge, all(slope * 1e30F)));
    high = lesser(high, greater(edge, all(slope * 1e30F)));
  }
  const int end = static_cast<int>(-least_lane(masked(low < high, -high)));
  // The formula is one long chain of steps that each wait for the last. So it is worked in two halves, each
  // for a list of columns, which lets the processor have several under way.
  constexpr int most = 32;
  for (int first = static_cast<int>(least_lane(select(low < high, low, width))); first < end; first += most) {
    FacePixel pixels[most];
    const int count = std::min(end - first, most);
    for (int i = 0; i < count; ++i)
      pixels[i] = face_pixel<is_fan>(face, all(static_cast<float>(first + i) + 0.5F), rows.y);
    for (int i = 0; i < count; ++i) {
      const FacePixel& pixel = pixels[i];
      FaceOffer<planes> offer{{}, pixel.weight * rows.inside, is_fan ? all(1) : pixel.floor_cover};
      const Floats per_cell = 1 / (pixel.high - pixel.low);
      for (int c = 0; c < planes; ++c)
        offer.means[c] = (rows.read(c, pixel.high) - rows.read(c, pixel.low)) * per_cell;
      visit(first + i, offer);
    }
  }
}

// Most strips in a tile game lie square to the pixels, and then little of the formula need be worked out for
// each one. The fade depends only on the row or only on the column. And an end of the blur moves along the
// run as fast as the pixel moves along the face or into it, so it is the same all down a diagonal.

/// As for_each_slanted_offer, for a strip whose face lies along a row or down a column.
template <bool along_row, int planes, class Visit>
SIGHTLINE_INLINE void for_each_square_offer(const PlacedFace& face, const FaceRows rows, const Visit& visit) {
  constexpr int most = 128;
  // The first two vary along the face, and the rest into it. `sharp` has the means with the least blur.
  alignas(32) float side_cover[most], sharp[planes][most], end_cover[most], floor_cover[most], fade[most],
      blur[most];
  // For each end of the blur and each diagonal: the table's planes there, and then the place itself.
  constexpr int end_stride = most + 2 * lanes;
  alignas(32) float ends[2][(planes + 1) * end_stride];
  for (int first = 0, width = face.box.x1 - face.box.x0; first < width; first += most) {
    const int columns = std::min(width - first, most);
    const float x = static_cast<float>(first) + 0.5F;
    int starts[2];
    int steps[2];
    for (int end = 0; end < 2; ++end) {
      const float cells = end == 0 ? -face.cells_deep : face.cells_deep;
      const Plane place{face.along.x + face.inward.x * cells, face.along.y + face.inward.y * cells,
                        face.along.at_origin + face.inward.at_origin * cells};
      steps[end] = place.x * place.y > 0 ? 1 : -1;
      starts[end] = steps[end] > 0 ? 0 : columns - 1;
      for (int i = 0; i < columns + lanes - 1; i += lanes) {
        const Floats places = clamped(
            height_over(place, all(x + static_cast<float>(starts[end])), rows.y + static_cast<float>(i)), 0,
            face.run_end);
        for (int c = 0; c < planes; ++c) store(ends[end] + lanes + c * end_stride + i, rows.read(c, places));
        store(ends[end] + lanes + planes * end_stride + i, places);
      }
    }
    bool any_sharp = false;
    for (int i = 0; i < (along_row ? lanes : columns); i += lanes) {
      const Floats at = along_row ? rows.y : lane_numbers() + (x + static_cast<float>(i));
      const Floats depth = greater(height_over(face.inward, at, at), all(0));
      store(end_cover + i, clamped(height_over(face.sides[3], at, at), 0, 1));
      store(floor_cover + i, clamped(height_over(face.sides[0], at, at), 0, 1));
      store(fade + i, eased(1 - depth));
      store(blur + i, depth * face.cells_deep);
      any_sharp = any_sharp || bits(depth * face.cells_deep < least_blur) != 0;
    }
    for (int i = 0; i < (along_row ? columns : lanes); i += lanes) {
      const Floats at = along_row ? lane_numbers() + (x + static_cast<float>(i)) : rows.y;
      const Floats cover = lesser(height_over(face.sides[1], at, at), height_over(face.sides[2], at, at));
      store(side_cover + i, clamped(cover, 0, 1));
      const Floats foot = clamped(height_over(face.along, at, at), face.first_foot, face.last_foot);
      const Floats from = greater(foot - least_blur, all(0));
      const Floats to = lesser(foot + least_blur, all(face.run_end));
      for (int c = 0; c < planes; ++c)
        store(sharp[c] + i, any_sharp ? (rows.read(c, to) - rows.read(c, from)) / (to - from) : all(0));
    }
    const float* low = ends[0] + lanes + starts[0];
    const float* high = ends[1] + lanes + starts[1];
    for (int i = 0; i < columns; ++i, low += steps[0], high += steps[1]) {
      const auto along = [&](const float* values) { return along_row ? all(values[i]) : load(values); };
      const auto into = [&](const float* values) { return along_row ? load(values) : all(values[i]); };
      const auto rise = [&](int plane) {
        return load(high + plane * end_stride) - load(low + plane * end_stride);
      };
      const Floats weight = lesser(along(side_cover), into(end_cover)) * into(fade) * rows.inside;
      FaceOffer<planes> offer{{}, weight, into(floor_cover)};
      const Floats per_cell = 1 / greater(rise(planes), all(0.01F));
      for (int c = 0; c < planes; ++c) offer.means[c] = rise(c) * per_cell;
      if (along_row ? any_sharp : blur[i] < least_blur) {
        for (int c = 0; c < planes; ++c)
          offer.means[c] = select(into(blur) < least_blur, along(sharp[c]), offer.means[c]);
      }
      visit(first + i, offer);
    }
  }
}

/// Calls `visit(column, row, offer)` for the piece's pixels in the band, with the planes from `channel` on.
template <int planes, class Visit>
SIGHTLINE_FLATTEN inline void for_each_offer(const PlacedFaces& faces, const PlacedFace& face,
                                             FaceChannel channel, int y0, const Visit visit) {
  for (int row = 0; row < band_rows; row += lanes) {
    if (y0 + row + lanes <= face.box.y0 || y0 + row >= face.box.y1) continue;
    const Floats y = lane_numbers() + (static_cast<float>(y0 + row - face.box.y0) + 0.5F);
    // A sharp tip's sides, moved out for smoothing, meet far beyond the box.
    const Floats inside = masked((y > 0) & (y < static_cast<float>(face.box.y1 - face.box.y0)), 1);
    const FaceRows rows{y, inside, faces.sums(face, channel), faces.stride};
    const auto visit_column = [&, x0 = face.box.x0](int column, const FaceOffer<planes>& offer) {
      visit(x0 + column, row, offer);
    };
    if (face.is_fan) {
      for_each_slanted_offer<true, planes>(face, rows, visit_column);
    } else if (!face.is_square) {
      for_each_slanted_offer<false, planes>(face, rows, visit_column);
    } else if (face.inward.x == 0) {
      for_each_square_offer<true, planes>(face, rows, visit_column);
    } else {
      for_each_square_offer<false, planes>(face, rows, visit_column);
    }
  }
}

/// Raises the band's sight and then its light to the faces'.
inline void light_faces(const PlacedFaces& faces, std::span<const PlacedFace* const> pieces, Band band) {
  const auto carry_sight = [band]<int planes>(int x, int row, const FaceOffer<planes>& offer) {
    float* const sight = band.sight + (x * band_rows + row);
    float* const known = band.known + (x * band_rows + row);
    store(sight, raised(load(sight), offer.means[0], offer.weight, offer.floor_cover));
    if constexpr (planes == 2)
      store(known, greater(load(known), masked(offer.floor_cover > 0, offer.means[1] * offer.weight)));
  };
  const auto carry_light = [band, has_sight = faces.has_sight](int x, int row, const FaceOffer<3>& offer) {
    // The table's light is multiplied by the sight already, as the pixel's will be in hide_unseen.
    Floats weight = offer.weight;
    if (has_sight) weight /= clamped(load(band.sight + (x * band_rows + row)), 1e-4F, 1);
    for (int c = 0; c < 3; ++c)
      store(band.sum(x, c) + row,
            raised(load(band.sum(x, c) + row), offer.means[c], weight, offer.floor_cover));
  };
  for (const PlacedFace* face : pieces.first(faces.has_sight ? pieces.size() : 0)) {
    faces.has_memory ? for_each_offer<2>(faces, *face, FaceChannel::sight, band.y0, carry_sight)
                     : for_each_offer<1>(faces, *face, FaceChannel::sight, band.y0, carry_sight);
  }
  for (const PlacedFace* face : pieces) {
    if (face->has_light) for_each_offer<3>(faces, *face, FaceChannel::red, band.y0, carry_light);
  }
}
