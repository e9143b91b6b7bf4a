// What one point sees, as a form factor for each emitter, each patch and the sky.
//
// The point's exact visibility polygon gives the stretches of wall that it sees. The angle that a stretch
// fills is its share of the mean over all directions, so no ray is traced and nothing is noisy. Patches that
// look very small are merged with their neighbours in the view, so a point holds a bounded number of them
// however many walls it sees. Emitters are never merged.
#pragma once

#include "lighting/glow/patches.hpp"
#include "lighting/glow/plan.hpp"
#include "lighting/glow/sky_tint.hpp"

namespace sightline::detail::lighting {

struct FormFactor {
  std::uint32_t slot;
  float weight;
};

struct FormFactors {
  static constexpr int sectors = 64;

  bool known = false;
  glm::vec2 eye{0, 0};
  glm::vec2 normal{0, 0};  ///< A patch weighs directions by their cosine to this. It is zero on the floor.
  glm::vec2 half{0, 0};    ///< For a patch, the way from its eye to one end of it.
  /// For a patch, its size: it takes patches that small where they are near. On the floor, this multiplies
  /// the least size of those that it takes.
  float finest = 1;

  // The rest is worked out from those.
  Rect seen{};           ///< Round all that it sees, counted from the eye.
  float eyes_apart = 0;  ///< If it looked from several points, how far from `eye` those may be.
  Color sky{0, 0, 0};
  float tint_scale = 0;  ///< As `scale`, for glass and mist under a sky.
  float scale = 0;       ///< About the length of the shortest wall near it, plus the distance to that.
  float spacing = 0;     ///< How far apart probes should be here, for light that is bounced.
  std::uint32_t emitter_count = 0;
  std::vector<FormFactor> list{};  ///< The emitters, and then the patches, padded to a multiple of four.
  /// How far it sees in each sector of a turn, as the upper half of a float that is rounded up.
  std::unique_ptr<std::array<std::uint16_t, sectors>> depths{};

  std::span<const FormFactor> emitters() const { return {list.data(), emitter_count}; }
  std::span<const FormFactor> patches() const { return std::span(list).subspan(emitter_count); }
  std::size_t list_bytes() const { return list.capacity() * sizeof(FormFactor) + (depths ? 2 * sectors : 0); }
  bool may_see(const Bounds& place) const;
  /// A quicker and rougher test.
  bool is_near(const Bounds& place) const {
    return bounds_of(seen).moved(widen(eye)).grown(eyes_apart).touches(place);
  }
  /// Stops being known if it may see one of the places, or lists a patch that has just gone.
  void note_edits(std::span<const Bounds> places, const WallPatches& all);
};

/// Finds the polygon that form factors come from. Any thread may call this.
void look_round(const World& world, const GlowPlan& plan, glm::vec2 eye, glm::vec2 normal,
                VisibilityPolygon& out);

class FormFactorBuilder {
 public:
  /// Works out the rest of `out` from its eye's polygon, which it may use again for others.
  void build(const World& world, const GlowPlan& plan, SkyTint& tint, WallPatches& patches,
             VisibilityPolygon& polygon, FormFactors& out);

 private:
  /// A seen stretch of a wall. Places along the wall count from the foot of the eye.
  struct Span {
    SeenWall wall;
    double foot;    ///< From the wall's start.
    double offset;  ///< How far the eye is to the wall's left.
    Interval seen;
    Interval sure;  ///< What is seen however the polygon's vertices were rounded.
  };
  /// The seen part of a piece of a wall.
  struct Part {
    /// It comes with the places of its ends, its span's offset and its wall's heading. These are then
    /// replaced, a vector of parts at a time, by the turns from +x to its ends, the farther end's distance,
    /// and the place where the middle one of its directions lands.
    std::array<float, 4> numbers;
    std::uint32_t span;
    std::uint32_t piece;
    double centre;  ///< A place that is surely seen.
    float weight;
    bool close;  ///< It looks large, but may not be halved.
  };

  void add_spans(const World& world, WallPatches& patches, const VisibilityPolygon& view);
  void add_opening(const World& world, Vec eye, Vec from, Vec to, bool is_sky);
  void note_depth(float first_turns, float second_turns, float distance);
  double measure_room();
  void add_parts(std::uint32_t number, double finest);
  void measure_parts();
  void weigh_parts();
  void list_patches(const World& world, WallPatches& patches, int eyes);

  const GlowPlan* plan_ = nullptr;
  SkyTint* tint_ = nullptr;
  FormFactors* out_ = nullptr;
  double coarseness_ = 1;
  double open_ = 0;   // The weight of the directions that meet no wall.
  double total_ = 0;  // That of all directions, which is 1 for each eye but for rounding.
  std::array<float, FormFactors::sectors> depths_{};
  std::vector<Span> spans_;
  std::vector<Part> parts_;
  std::vector<FormFactor> list_;
};

}  // namespace sightline::detail::lighting
