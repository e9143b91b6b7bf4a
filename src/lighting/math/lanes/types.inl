// The vector types, around the `RawFloats`, `RawInts` and `RawMask` of one set of instructions. A number
// stands for a vector with that number in every lane, by `in_every_lane`.

struct Floats {
  RawFloats raw;

  Floats() = default;
  SIGHTLINE_INLINE explicit Floats(RawFloats value) : raw(value) {}
  SIGHTLINE_INLINE Floats(float value) : raw(in_every_lane(value)) {}
};

struct Ints {
  RawInts raw;

  Ints() = default;
  SIGHTLINE_INLINE explicit Ints(RawInts value) : raw(value) {}
  SIGHTLINE_INLINE Ints(std::int32_t value) : raw(in_every_lane(value)) {}
};

/// What a comparison gives: true or false in each lane.
struct Mask {
  RawMask raw;

  SIGHTLINE_INLINE explicit Mask(RawMask value) : raw(value) {}
};
