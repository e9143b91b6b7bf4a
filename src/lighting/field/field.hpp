// What a LightField holds: a checked copy of the frame, and all that has been worked out from it in the
// world's coordinates. Nothing here knows of a screen.
#pragma once

#include <atomic>

#include "lighting/faces/wall_faces.hpp"
#include "lighting/field/kept_light.hpp"
#include "lighting/glow/glow.hpp"
#include "lighting/zones/zones.hpp"
#include "sightline/light_field.hpp"

namespace sightline::detail::lighting {

/// Some spots of a list that lie together, and are one piece of work for a thread.
struct SpotGroup {
  std::size_t first = 0;
  std::size_t count = 0;
  ShapeId body{};  ///< One whose footprint holds them all, and which so cannot shade them.
  std::uint32_t receiver = 1;
  float shading = 0;  ///< How far each light is dimmed by its cosine to the next.
  glm::vec3 normal{0, 0, 1};
  bool is_air = false;  ///< Whether they take the lamps and suns times the haze, and nothing else.
};

class Field {
 public:
  explicit Field(ParallelFor threads) : parallel_for(std::move(threads)) {}

  /// An error if the field holds no frame.
  static Result<Field*> of(LightField& field);

  Result<void> update(const World& world, const Frame& frame);
  const World& world() const { return *world_; }
  const Frame& frame() const { return frame_; }

  /// The frame's viewers, brought up to date with the world.
  const Sight& sight() { return sight_.look(world(), viewers_), sight_; }
  /// The light map's value at a point.
  Result<Color> light_at(Vec point, std::uint32_t receiver);
  Result<Color> air_at(Vec point);
  /// The light at points in space, each of which is in one of the groups.
  Result<void> sample(std::span<const Spot> spots, std::span<const SpotGroup> groups,
                      std::span<LightSample> out, GlowReading reading = GlowReading::as_drawn);
  /// The same for points in any order.
  Result<void> sample(std::span<const glm::vec3> points, std::span<LightSample> out, std::uint32_t receiver);
  /// The light on the floor or the lid at each point, with glow as it is drawn, and with no faces.
  Result<void> ground_light(std::span<const Vec> points, std::span<Color> out);
  /// For wall faces. It is empty if there is no glow.
  GlowOnFloor glow_source(GlowReading reading, const ParallelFor& threads);
  /// How many lights, zones, shapes, walls and bounds have ever been looked at for points.
  std::size_t work() const { return found_count_ + direct.work(); }

  bool has_haze() const { return frame_.settings.haze != Color(0) || zones.any_has(ZoneField::haze); }

  ParallelFor parallel_for;
  std::vector<Wall> walls;  ///< Scratch memory for any caller.
  DirectLight direct;
  Zones zones;
  Glow glow;
  WallFaces faces;

 private:
  /// A light that reaches a group.
  struct Chosen {
    std::size_t light;
    KeptLight::Entry* kept;
  };

  void choose_lights(std::span<const Spot> spots, std::span<const SpotGroup> groups, double pixel);
  void finish_block(const SpotGroup& group, std::span<const Color> glows, LightScratch& scratch);
  void sample_block(const SpotGroup& group, std::span<const Chosen> lights, std::span<const Color> glows,
                    std::span<LightSample> out, LightScratch& scratch);
  Result<void> sample_spots(std::span<LightSample> out, GlowReading reading, SpotGroup like = {});
  double shown_height(Vec point);
  Color pixel_at(Vec point, double pixel, std::uint32_t receiver);
  Color texels_at(Vec point, std::uint32_t receiver);

  const World* world_ = nullptr;  // Null while the field is empty.
  Frame frame_;
  std::vector<Light> lights_;
  std::vector<SunLight> suns_;
  std::vector<VisibilityQuery> viewers_;
  KeptLight kept_light_;
  Sight sight_;
  std::atomic<std::size_t> found_count_ = 0;

  // The rest lasts for one call.
  GlowReading glow_reading_{};
  Result<void> glow_status_;
  std::vector<Spot> spots_;
  std::vector<LightSample> samples_;
  std::vector<Vec> grounds_;
  std::vector<Color> glows_;
  std::vector<SpotGroup> groups_;
  std::vector<std::size_t> found_;
  std::vector<Chosen> chosen_;            // The lights of each group in turn,
  std::vector<std::size_t> chosen_ends_;  // and where each group's start and end.
  std::vector<ShapeId> solids_;
};

}  // namespace sightline::detail::lighting
