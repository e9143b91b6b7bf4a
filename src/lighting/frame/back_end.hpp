// All that a back end in another library may use of the lighting's insides.
#pragma once

#include "lighting/frame/prepared_frame.hpp"
#include "sightline/light_field.hpp"

namespace sightline::detail::lighting {

/// What a field was last updated with.
struct FieldSource {
  const World* world;
  const Frame* frame;
};

/// An error if the field holds no frame.
Result<FieldSource> source_of(LightField& field);

/// The bits of every half of a light's disc, for shaders/casters.glsl. See DiscTable.
struct DiscImage {
  const void* texels;
  glm::ivec2 size;
};
DiscImage disc_image();

/// Places a field on a canvas, as a PreparedFrame. It works on the field's threads, or else on its own.
class FramePreparer {
 public:
  FramePreparer(ShadowForm form, ParallelFor parallel_for);
  ~FramePreparer();

  /// The field must hold a frame. The result is never null, and lasts until this or the field is used again.
  Result<const PreparedFrame*> prepare(LightField& field, const ScreenLayout& layout);
  /// Of the last frame.
  FrameStats stats() const;

 private:
  struct Steps;
  std::unique_ptr<Steps> steps_;
};

/// What the settings' tone mapping makes of a lit colour.
Color tone_mapped(const LightingSettings& settings, Color lit);

/// Where the CPU's picture goes: 32-bit pixels, with green in the second lowest byte.
struct Output {
  std::uint32_t* pixels = nullptr;
  std::size_t stride = 0;  ///< In pixels.
  bool blue_lowest = false;
  bool multiply = false;  ///< Multiply the pixels by the light, in place of overwriting them.
  float most = 1;         ///< With `multiply`, the brightest light that counts.
  /// If set, takes `sqrt(light) - 1` where light is above 1, with the same stride.
  std::uint32_t* excess = nullptr;
  /// If set, takes the light itself in place of `pixels`: red, green, blue and 1, with the same stride.
  float* floats = nullptr;
  bool tones = false;  ///< Whether the settings' tone mapping applies to `pixels`.
  /// If set, takes the air, with the same stride. If not, that is added to `pixels`.
  std::uint32_t* air = nullptr;
};

/// The passes on the CPU, for frames prepared with ShadowForm::edges.
class Rasterizer {
 public:
  Rasterizer();
  ~Rasterizer();

  /// Fills the screen's pixels. If no light is wanted, it counts as 1 with `multiply`, and else as 0. Returns
  /// whether any excess is above 0. `plainly` keeps to the vector instructions that every processor has.
  bool draw(const PreparedFrame& frame, const Output& output, bool plainly = false);
  /// For a frame with level air and no lids: sets some rows of the canvas's air. `out` is laid out as an
  /// AirImage is, with `stride` rows, which hold whole tiles.
  void draw_air(const PreparedFrame& frame, int first_row, int end_row, float* out, std::ptrdiff_t stride);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace sightline::detail::lighting
