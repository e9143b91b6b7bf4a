// A frame as plain data, ready to draw. A back end reads nothing else: not the World, nor the game's Frame.
//
// Each back end draws it by the same passes, under the same names and in this order:
//
//   draw_ambient  starts each pixel at the ambient;
//   add_lights    adds each light, times its share and its shadow mask;
//   add_glow      adds the light from walls and the sky;
//   dim_zones     multiplies both by the zones' `light`;
//   light_faces   carries light, sight and memory into the solids;
//   add_zones     changes the ambient within zones;
//   light_walls   gives the pixels that thin walls cut the light of the side that is seen;
//   see_in_dark   raises the light to each viewer's night vision;
//   hide_unseen   puts memory in place of whatever no viewer sees, and of texels that reach past a thin wall;
//   find_air      takes the air from its image, or from the lights, wherever it is in sight;
//   finish        turns the light and the air into the screen's pixels.
#pragma once

#include "lighting/faces/placed_face.hpp"
#include "lighting/fog/explored_window.hpp"
#include "lighting/glow/placed_glow.hpp"
#include "lighting/lamps/lamp.hpp"
#include "lighting/tables/sliver_table.hpp"
#include "lighting/zones/zones.hpp"
#include "sightline/frame.hpp"

namespace sightline::detail::lighting {

/// What a back end is to draw.
struct Wanted {
  bool light = true;
  bool air = false;
  bool direction = false;  ///< With edges: the light's direction takes its place.
};

/// How the canvas lies on the screen.
struct ScreenLayout {
  int width = 0;  ///< Of the screen, in pixels.
  int height = 0;
  Canvas canvas;
  Affine screen_to_canvas;
  ScreenAxes axes{};
  double pixels_per_height = 1;  ///< How far up the screen a unit of height is drawn.
  Wanted wanted{};
  float ceiling = 0;    ///< For ShadowForm::raised_tables: no point is farther above the floor.
  bool texels = false;  ///< Whether the canvas is a grid of the world's. If not, it is the screen's own.
};

/// `scale` is pixels for each of the camera's screen units. The frame must be valid.
Result<ScreenLayout> lay_out(const Frame& frame, glm::ivec2 size, Vec scale);

/// Whether no side of a penumbra may be smoothed with a ramp, which is quicker. A texel is large enough to
/// show the difference, and across a narrow pixel the ramp would pass a wall.
inline bool has_exact_sides(bool in_texels, const Canvas& canvas) {
  return in_texels || !canvas.has_square_pixels();
}

/// How a back end wants its shadows.
enum class ShadowForm : std::uint8_t {
  tables,  ///< Of slivers, or of casters for each light that slivers cannot show or would cost more for.
  /// For points above the floor: tables of casters for the lights, and of slivers for the viewers. There are
  /// no faces.
  raised_tables,
  edges,     ///< The polygon as edges, and any penumbras as slivers.
  outlines,  ///< One polygon for a hard light, and one for each of a few points of a soft light's disc.
};

/// A light or a viewer on the canvas. Only the parts of its shadow that the form calls for are there. A sun
/// is a lamp that does not fade, and whose polygon is the whole canvas.
struct PlacedLight {
  PlacedLamp lamp{};
  Vec position{};     ///< In the world, like the next three.
  double height = 0;  ///< Above the floor.
  double range = 0;   ///< 0 for a sun.
  double direction = 0;
  bool soft = false;
  bool open = false;  ///< Whether its share is 1 everywhere, so that its shadow need not be drawn.
  std::span<const PlacedEdge> edges{};
  std::span<const PlacedSliver> slivers{};
  std::span<const OutlinePoint> outlines{};     ///< In the world. Each is its eye, and then its vertices.
  std::span<const std::size_t> outline_ends{};  ///< Where in `outlines` each one ends.
  /// If set, it multiplies the share, and holds every tile of the lamp's box, each column by column.
  const ByteTiles* mask = nullptr;
  const Table* table = nullptr;           ///< See tables/sliver_table.hpp and tables/caster_table.hpp.
  bool has_casters = false;               ///< Which of those it is.
  Vec table_centre{};                     ///< In the world.
  const LightTexture* texture = nullptr;  ///< If it has one. With edges, the mask has it already.
  std::span<const RampStop> ramp{};
  std::uint32_t first_stop = 0;  ///< With tables: where that is in the frame's table of ramps.
  /// With edges: for each row of tiles in the lamp's box, a bit for each item that crosses it. For each 64
  /// edges there are three words, one for each kind of Smoothing. Then there is a word for each 64 slivers.
  const std::uint64_t* crossings = nullptr;

  std::size_t words_in_row() const { return (edges.size() + 63) / 64 * 3 + (slivers.size() + 63) / 64; }
};

/// Air on a part of the screen. It has a column for each of that part's, and rows that lie farther apart than
/// the screen's, between which it is blended. Each column is its red rows, then its green, and then its blue.
struct AirImage {
  PixelBox box;                   ///< Empty if there is none.
  const float* values = nullptr;  ///< There are `most_lanes` to spare at each end.
  int rows = 0;
  double first_row = 0;  ///< The first one's y on the screen.
  double spacing = 1;    ///< In pixels, and at least 1.

  const float* column(std::ptrdiff_t x, std::ptrdiff_t channel) const {
    return values + ((x - box.x0) * 3 + channel) * rows;
  }
};

/// What it points to belongs to the FramePreparer, and lasts until that is used again.
struct PreparedFrame {
  ScreenLayout layout;
  LightingSettings settings;
  std::span<const PlacedLight> lights;  ///< The lamps, and then the suns.
  /// With edges: for each ZoneField, if set, what zones add to it over the whole canvas.
  std::array<const TileImage<float>*, 3> zones{};
  const Lids* lids = nullptr;  ///< With edges and level air.
  // With tables: each is null if it would be empty. See tables/outline_table.hpp.
  std::array<const Table*, 3> zone_tables{};
  /// For each ramp, a texel with the number of its stops, and then the colour and the `t` of each.
  const Table* ramp_table = nullptr;
  const Table* lid_table = nullptr;   ///< Only for the floor, and only if casters, zones or air need them.
  const Table* body_table = nullptr;  ///< Only for raised points.
  double widest_body = 0;             ///< In pixels.
  bool is_all_flat = false;           ///< No shape in the world has heights or a material.
  bool has_glass = false;             ///< Some shape in the world is glass.
  bool has_mist = false;
  PlacedGlow glow;
  AirImage air;
  /// Whether the air is that at the floor, in place of an image: the lights there, times the haze.
  bool has_level_air = false;
  bool has_viewers = false;  ///< They hide what they do not see, even if none touches the canvas.
  std::span<const PlacedLight> viewers;
  /// These replace the light of the pixels that thin walls cut. With edges they lack the scene's ambient, and
  /// with outlines they are black. See wall_pixels.hpp.
  std::span<const GlowTriangle> wall_pixels;
  /// After `hide_unseen`, these replace the texels that reach past a thin wall. With edges they lack the
  /// scene's ambient. See wall_texels.hpp.
  std::span<const GlowTriangle> wall_texels;
  /// Each is a viewer's outline, cut to its `night_range`, with its `night_vision` for a colour.
  std::span<const PlacedLight> night_sights;
  const Table* night_table = nullptr;  ///< With tables: those outlines.
  ExploredWindow explored;
  ByteTiles unseen;   ///< With edges, if that has a width: how much of each pixel is unseen.
  ByteTiles dim;      ///< Likewise, if it has dim pieces: how much they cover,
  ByteTiles dimming;  ///< and that times their dimming.
  const Table* unseen_table = nullptr;  ///< With tables: both kinds of piece.
  PlacedFaces faces;
  FaceWork face_work;
  FrameStats stats;
  const ParallelFor* threads = nullptr;  ///< Those that it was prepared on.
  std::size_t mask_work =
      0;  ///< How many shapes, walls and bounds have ever been tested for masks or tables.

  bool has_air() const { return has_level_air || !air.box.empty(); }
  /// Whether the lights must be summed apart from the glow.
  bool keeps_lights_apart() const { return has_level_air || settings.blend == LightBlend::brightest; }
  const TileImage<float>* zones_of(ZoneField field) const { return zones[static_cast<int>(field)]; }
};

}  // namespace sightline::detail::lighting
