// What a piece of a wall face gives a pixel, for a float or for a vector of them. See placed_face.hpp.

struct FacePixel {
  Floats floor_cover;  ///< 0 for a pixel that is wholly before the face, and 1 once its centre is behind.
  Floats weight;       ///< What to multiply the mean of the cells from `low` to `high` by.
  Floats low;
  Floats high;
};

inline Floats eased(Floats t) {
  t = greater(t, all(0));
  return t * t * (3 - 2 * t);
}

/// The pixel's centre is at (x, y) from the corner of the piece's box.
template <bool is_fan>
inline FacePixel face_pixel(const PlacedFace& face, Floats x, Floats y) {
  const Floats least = lesser(lesser(height_over(face.sides[1], x, y), height_over(face.sides[2], x, y)),
                              height_over(face.sides[3], x, y));
  Floats weight = clamped(least, 0, 1);
  Floats depth = greater(height_over(face.inward, x, y), all(0));
  Floats foot = all(face.first_foot);
  Floats floor_cover = all(1);
  if constexpr (is_fan) {
    const Floats ahead = height_over(face.inward, x, y);
    const Floats across = height_over(face.along, x, y);
    const Floats distance = root(multiply_add(ahead, ahead, across * across));
    weight *= eased(1 - magnitude(across) * face.feather / greater(distance, all(1e-18F)));
    depth = distance + face.apex_depth;
  } else {
    foot = clamped(height_over(face.along, x, y), face.first_foot, face.last_foot);
    floor_cover = clamped(height_over(face.sides[0], x, y), 0, 1);
  }
  const Floats blur = clamped(depth * face.cells_deep, least_blur, face.most_blur);
  const Floats low = greater(foot - blur, all(0));
  const Floats high = lesser(foot + blur, all(face.run_end));
  return {floor_cover, weight * eased(1 - depth), low, high};
}

/// What a pixel has once a face offers it `mean * weight`. One that the face cuts already has the floor's
/// part, and gains only the rest.
inline Floats raised(Floats own, Floats mean, Floats weight, Floats floor_cover) {
  return greater(own, lesser(mean * weight, multiply_add(mean * weight, floor_cover, own)));
}
