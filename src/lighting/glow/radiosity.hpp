// The light that the patches bounce, worked out for those that are asked about.
//
// A patch's light after n rounds comes from the light, after n - 1, of the patches that it sees. So a
// question spreads out from its point for as many steps as there are rounds, and no farther. What it finds
// depends on the scene alone, and not on who asked first. It is kept until the light changes, so views and
// points share their work, and form factors are kept until an edit falls where they look.
#pragma once

#include "lighting/glow/form_factors.hpp"
#include "lighting/glow/patch_light.hpp"

namespace sightline::detail::lighting {

/// Red, green, blue and a spare, which make one vector.
struct alignas(16) Radiance {
  std::array<float, 4> channels{};

  Radiance() = default;
  explicit Radiance(Color color) : channels{color.x, color.y, color.z, 0} {}
  Color color() const { return {channels[0], channels[1], channels[2]}; }
};

/// What one call of Glow works with.
struct GlowCall {
  DirectLight& direct;
  const ParallelFor& parallel_for;
  GlowWork& work;
  GlowMemory& memory;

  const World& world() const { return direct.world(); }
};

/// Each function that returns a bool returns false if memory has passed its cap, and leaves all unusable.
class Radiosity {
 public:
  explicit Radiosity(const GlowPlan& plan) : plan_(plan), patches_(plan.floor) {}

  const GlowPlan& plan() const { return plan_; }
  const WallPatches& patches() const { return patches_; }
  SkyTint& tint() { return tint_; }
  /// As for WallPatches.
  bool follow(const World& world, std::span<const Bounds> recoloured, std::vector<Bounds>& moved);
  /// Forgets all light. Call this when the frame or the world has changed.
  void relight(const LightingSettings& settings);
  /// A number that grows with each `relight`.
  std::uint64_t lighting() const { return lighting_; }

  /// Works out the form factors of some eyes.
  bool look(const GlowCall& call, std::span<FormFactors* const> eyes);
  /// Works out the light of all the patches that those see.
  bool light(const GlowCall& call, std::span<FormFactors* const> points);
  /// After both: the glow at one of the points.
  Color glow_at(const FormFactors& point) const;
  /// After `look`: what it takes from emitters, by their true or their rounded light.
  Color emitted_at(const FormFactors& eye, Color Emitter::*light = &Emitter::emission) const;

  /// Drops the patches that have not been lit since the last call, but for those that `kept` see. It lists
  /// all the points of the floor that are still known. Call `relight` next. Returns the bytes that are left.
  std::size_t sweep(std::span<FormFactors* const> kept);

 private:
  /// A patch whose light is wanted after more rounds than it has had.
  struct Wanted {
    std::uint32_t slot;
    std::uint8_t first_round;
    std::uint8_t last_round;
  };

  void want(const FormFactors& eye, int round);
  bool spread(const GlowCall& call);
  void run_round(int round, GlowWork& work);
  std::size_t patch_bytes() const;

  GlowPlan plan_;
  WallPatches patches_;
  SkyTint tint_;
  FormFactorBuilder builder_;
  std::vector<VisibilityPolygon> polygons_;
  PatchLight patch_light_;

  int rounds_ = 0;
  float bounce_ = 0;
  Color sky_{0, 0, 0};
  std::uint64_t lighting_ = 0;  // It grows by more than the rounds.
  std::uint64_t swept_ = 0;     // What that was at the last sweep.

  // These are by the patch's slot.
  std::vector<FormFactors> factors_;
  std::vector<std::uint64_t> reached_;  // The lighting, plus the last round that the patch has had in it.
  std::vector<Radiance> albedos_;
  std::vector<Radiance> own_;  // What it bounces of lamps and suns, and later of emitters and the sky.
  std::vector<std::vector<Radiance>> bounced_;  // After each round.
  std::vector<Color> direct_;
  std::vector<std::uint32_t> new_slots_;

  std::vector<Wanted> wanted_;  // Those with the most rounds come first.
  std::vector<std::uint32_t> unlit_;
  std::vector<FormFactors*> unknown_;
};

}  // namespace sightline::detail::lighting
