// The inner loops of face_pass.cpp.
#include "lighting/faces/face_formula.inl"

/// What a piece offers a vector of pixels, from some planes of the table.
template <int planes>
struct FaceOffer {
  Floats means[planes];
  Floats weight;
  Floats floor_cover;
};

/// One piece within one band. Rows count from the top of the band.
struct FaceRows {
  const float* sums;  ///< The run's entries, in the first plane that is wanted.
  std::size_t next_plane;
  int first;
  int last;
  float y;  ///< Of the centre of row 0, from the corner of the piece's box.
};

/// Calls `visit(row, column in the box, offer)` for each vector of pixels that a piece of any shape touches.
template <bool is_fan, int planes, class Visit>
inline void for_each_slanted_offer(const PlacedFace face, const FaceRows rows, const Visit& visit) {
  const auto width = static_cast<float>(face.box.x1 - face.box.x0);
  float starts[band_rows];
  float ends[band_rows];
  for (int row = rows.first / lanes * lanes; row < rows.last; row += lanes) {
    Floats low = all(0);
    Floats high = all(width);
    if constexpr (is_fan) {
      // A fan's light ends at a circle, well short of its corners. Along a row, the square of the distance
      // from the apex is a parabola.
      const Floats y = lane_numbers() + (rows.y + static_cast<float>(row));
      const Floats ahead = height_over(face.inward, all(0), y);
      const Floats across = height_over(face.along, all(0), y);
      const float bend = face.inward.x * face.inward.x + face.along.x * face.along.x;
      const Floats slope = ahead * face.inward.x + across * face.along.x;
      const Floats apart = ahead * face.along.x - across * face.inward.x;
      const Floats half =
          root(greater(bend * (1 - face.apex_depth) * (1 - face.apex_depth) - apart * apart, all(0)));
      low = greater((-slope - half) / bend + 0.25F, low);
      high = lesser((half - slope) / bend + 0.75F, high);
    }
    for (int i = is_fan ? 1 : 0; i < 4 && width > lanes; ++i) {
      RowBound bound = bound_of(face.sides[i], 0);
      bound.at_origin += 0.5F;
      keep_inside(bound, lane_numbers() + (rows.y + static_cast<float>(row)), low, high);
    }
    store(starts + row, lesser(low, all(width)));
    store(ends + row, greater(high, all(0)));
  }
  // The formula is one long chain of steps that each wait for the last. So it is worked in two halves, each
  // for a list of vectors, which lets the processor have several under way.
  constexpr int most = 32;
  FacePixel pixels[most];
  int places[most][2];
  int count = 0;
  const auto read_table = [&] {
    for (int i = 0; i < count; ++i) {
      const FacePixel& pixel = pixels[i];
      const NearPlaces low(pixel.low);
      const NearPlaces high(pixel.high);
      FaceOffer<planes> offer{{}, pixel.weight, is_fan ? all(1) : pixel.floor_cover};
      const Floats per_cell = 1 / (pixel.high - pixel.low);
      for (int c = 0; c < planes; ++c) {
        const float* const sums = rows.sums + c * rows.next_plane;
        offer.means[c] = (high.read(sums) - low.read(sums)) * per_cell;
      }
      visit(places[i][0], places[i][1], offer);
    }
    count = 0;
  };
  for (int row = rows.first; row < rows.last; ++row) {
    const Floats y = all(rows.y + static_cast<float>(row));
    const int end = static_cast<int>(ends[row]);
    for (int x = static_cast<int>(starts[row]); x < end; x += lanes) {
      const Floats columns = lane_numbers() + (static_cast<float>(x) + 0.5F);
      const FacePixel pixel = face_pixel<is_fan>(face, columns, y);
      // A sharp tip's sides, moved out for smoothing, meet far beyond the box.
      pixels[count] = {pixel.floor_cover, columns < width ? pixel.weight : all(0), pixel.low, pixel.high};
      places[count][0] = row;
      places[count][1] = x;
      if (++count == most) read_table();
    }
  }
  read_table();
}

// Most strips in a tile game lie square to the pixels, and then little of the formula need be worked out for
// each one. The fade depends only on the row or only on the column. And an end of the blur moves along the
// run as fast as the pixel moves along the face or into it, so it is the same all down a diagonal.

/// The most columns of a square strip that are drawn at once.
inline constexpr int square_columns = 128;

/// The table at one end of the blur, for each diagonal of some columns of a band.
template <int planes>
class BlurEnd {
 public:
  /// `side` is -1 for the low end and 1 for the high. The columns start with their centre at `x`.
  BlurEnd(const PlacedFace& face, const FaceRows& rows, float side, float x, int columns) {
    const float cells = side * face.cells_deep;
    const Plane place{face.along.x + face.inward.x * cells, face.along.y + face.inward.y * cells,
                      face.along.at_origin + face.inward.at_origin * cells};
    row_step_ = place.x * place.y > 0 ? 1 : -1;
    const int first_row = row_step_ > 0 ? rows.first : rows.last - 1;
    at_row_0_ = -row_step_ * first_row;
    const Floats y = all(rows.y + static_cast<float>(first_row));
    for (int i = 0; i < columns + rows.last - rows.first - 1; i += lanes) {
      const Floats places =
          clamped(height_over(place, lane_numbers() + (x + static_cast<float>(i)), y), 0, face.run_end);
      const NearPlaces entries(places);
      for (int c = 0; c < planes; ++c) store(values_[c] + i, entries.read(rows.sums + c * rows.next_plane));
      store(values_[planes] + i, places);
    }
  }

  /// The plane after the last holds the place itself.
  Floats at(int plane, int row, int column) const {
    return load(values_[plane] + (at_row_0_ + row_step_ * row + column));
  }

 private:
  alignas(32) float values_[planes + 1][square_columns + band_rows];
  int row_step_;
  int at_row_0_;
};

/// As for_each_slanted_offer, for a strip whose face lies along a row or down a column.
template <bool along_row, int planes, class Visit>
inline void for_each_square_offer(const PlacedFace& face, const FaceRows rows, const Visit& visit) {
  // These two vary along the face.
  alignas(32) float side_cover[square_columns];
  alignas(32) float sharp[planes][square_columns];  // The means with the least blur, for the first pixels in.
  // These vary into it.
  alignas(32) float end_cover[square_columns];
  alignas(32) float floor_cover[square_columns];
  alignas(32) float fade[square_columns];
  alignas(32) float blur[square_columns];
  const int width = face.box.x1 - face.box.x0;
  for (int first = 0; first < width; first += square_columns) {
    const int columns = std::min((width - first + lanes - 1) / lanes * lanes, square_columns);
    const float x = static_cast<float>(first) + 0.5F;
    bool any_sharp = false;
    for (int i = 0; i < (along_row ? band_rows : columns); i += lanes) {
      const Floats at = lane_numbers() + ((along_row ? rows.y : x) + static_cast<float>(i));
      const Floats depth = greater(height_over(face.inward, at, at), all(0));
      store(end_cover + i, clamped(height_over(face.sides[3], at, at), 0, 1));
      store(floor_cover + i, clamped(height_over(face.sides[0], at, at), 0, 1));
      store(fade + i, eased(1 - depth));
      store(blur + i, depth * face.cells_deep);
      any_sharp = any_sharp || bits(depth * face.cells_deep < least_blur) != 0;
    }
    for (int i = 0; i < (along_row ? columns : band_rows); i += lanes) {
      const Floats at = lane_numbers() + ((along_row ? x : rows.y) + static_cast<float>(i));
      const Floats cover = lesser(height_over(face.sides[1], at, at), height_over(face.sides[2], at, at));
      store(side_cover + i, clamped(cover, 0, 1));
      const Floats foot = clamped(height_over(face.along, at, at), face.first_foot, face.last_foot);
      const Floats low = greater(foot - least_blur, all(0));
      const Floats high = lesser(foot + least_blur, all(face.run_end));
      for (int c = 0; c < planes; ++c) {
        const float* const sums = rows.sums + c * rows.next_plane;
        store(sharp[c] + i,
              any_sharp ? (NearPlaces(high).read(sums) - NearPlaces(low).read(sums)) / (high - low) : all(0));
      }
    }
    const BlurEnd<planes> low(face, rows, -1, x, columns);
    const BlurEnd<planes> high(face, rows, 1, x, columns);
    for (int row = rows.first; row < rows.last; ++row) {
      for (int i = 0; i < columns; i += lanes) {
        const auto along = [&](const float* values) {
          return along_row ? load(values + i) : all(values[row]);
        };
        const auto into = [&](const float* values) {
          return along_row ? all(values[row]) : load(values + i);
        };
        FaceOffer<planes> offer{
            {}, lesser(along(side_cover), into(end_cover)) * into(fade), into(floor_cover)};
        const Floats per_cell = 1 / greater(high.at(planes, row, i) - low.at(planes, row, i), all(0.01F));
        for (int c = 0; c < planes; ++c) {
          const Floats mean = (high.at(c, row, i) - low.at(c, row, i)) * per_cell;
          offer.means[c] = into(blur) < least_blur ? along(sharp[c]) : mean;
        }
        visit(row, first + i, offer);
      }
    }
  }
}

/// Calls `visit(place in the band, offer)` for the piece's pixels, with the planes from `channel` on.
template <int planes, class Visit>
inline void for_each_offer(const PlacedFaces& faces, const PlacedFace& face, FaceChannel channel,
                           const FaceBand& band, const Visit& visit) {
  const FaceRows rows{faces.sums(face, channel), faces.stride, std::max(face.box.y0 - band.y0, 0),
                      std::min(face.box.y1 - band.y0, band_rows),
                      static_cast<float>(band.y0 - face.box.y0) + 0.5F};
  const auto visit_place = [visit, x0 = face.box.x0, stride = band.stride](int row, int column,
                                                                           const FaceOffer<planes>& offer) {
    visit(row * stride + x0 + column, offer);
  };
  if (face.is_fan) return for_each_slanted_offer<true, planes>(face, rows, visit_place);
  if (!face.is_square) return for_each_slanted_offer<false, planes>(face, rows, visit_place);
  if (face.inward.x == 0) return for_each_square_offer<true, planes>(face, rows, visit_place);
  for_each_square_offer<false, planes>(face, rows, visit_place);
}

template <bool has_memory>
[[gnu::flatten]] inline void carry_sight(const PlacedFaces& faces, const PlacedFace& face,
                                         const FaceBand band) {
  constexpr int planes = has_memory ? 2 : 1;
  for_each_offer<planes>(faces, face, FaceChannel::sight, band, [=](int at, const FaceOffer<planes>& offer) {
    store(band.sight + at,
          raised(load(band.sight + at), all(0), offer.means[0], offer.weight, offer.floor_cover));
    if constexpr (has_memory) {
      const Floats known = offer.floor_cover > 0 ? offer.means[1] * offer.weight : all(0);
      store(band.known + at, greater(load(band.known + at), known));
    }
  });
}

template <bool has_sight>
[[gnu::flatten]] inline void carry_light(const PlacedFaces& faces, const PlacedFace& face,
                                         const FaceBand band) {
  for_each_offer<3>(faces, face, FaceChannel::red, band, [=](int at, const FaceOffer<3>& offer) {
    // The table's light is multiplied by the sight already, as the pixel's will be in hide_unseen.
    const Floats weight = has_sight ? offer.weight / clamped(load(band.sight + at), 1e-4F, 1) : offer.weight;
    const auto raise = [&](float* light, float ambient, Floats mean) {
      store(light, raised(load(light), all(ambient), mean, weight, offer.floor_cover));
    };
    raise(band.light.red + at, band.ambient.x, offer.means[0]);
    raise(band.light.green + at, band.ambient.y, offer.means[1]);
    raise(band.light.blue + at, band.ambient.z, offer.means[2]);
  });
}

inline void draw_faces(const PlacedFaces& faces, std::span<const std::uint32_t> pieces,
                       const FaceBand& band) {
  if (faces.has_sight) {
    const auto carry = faces.has_memory ? carry_sight<true> : carry_sight<false>;
    for (std::uint32_t number : pieces) carry(faces, faces.pieces[number], band);
  }
  const auto carry = faces.has_sight ? carry_light<true> : carry_light<false>;
  for (std::uint32_t number : pieces) {
    if (faces.pieces[number].has_light) carry(faces, faces.pieces[number], band);
  }
}
