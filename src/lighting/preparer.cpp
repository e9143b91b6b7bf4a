// The steps that prepare a frame, in order. Those that work in the world's coordinates come first, and keep
// their results. Then all is placed on the canvas.
#include "lighting/air/air.hpp"
#include "lighting/field/field.hpp"
#include "lighting/frame/back_end.hpp"
#include "lighting/frame/light_tables.hpp"
#include "lighting/frame/masks.hpp"
#include "lighting/frame/placed_shadow.hpp"
#include "lighting/frame/wall_pixels.hpp"
#include "lighting/frame/wall_texels.hpp"
#include "lighting/tables/outline_table.hpp"

namespace sightline::detail::lighting {
namespace {

void give_table(const LightTables::Kept& kept, PlacedLight& light) {
  light.table = &kept.table;
  light.has_casters = kept.has_casters;
  light.table_centre = kept.receivers.area.centre();
}

}  // namespace

struct FramePreparer::Steps {
  bool has_wall_near_disc(const Field& field, std::size_t light) {
    const LightOrigin& origin = field.direct.origin(light);
    field.world().walls_in(around(origin.centre, origin.radius).rect(), walls, {.mask = origin.mask});
    return std::any_of(walls.begin(), walls.end(), [&](const Wall& wall) {
      const Vec nearest =
          nearest_on(widen(wall.segment.from) - origin.centre, widen(wall.segment.to) - origin.centre);
      return length(nearest) <= origin.radius;
    });
  }

  /// Whether a light is drawn from a table of casters. Slivers cannot show raised shapes, and can only be
  /// added. They also take
  /// longer to make for a soft lamp, which pays only if faces or glow need them too, or if they must be
  /// exact.
  bool needs_casters(const Field& field, std::size_t light) {
    if (form == ShadowForm::raised_tables) return true;
    const DirectLight& direct = field.direct;
    const LightingSettings& settings = field.frame().settings;
    return direct.may_be_masked(light) || settings.blend == LightBlend::brightest ||
           (direct.origin(light).radius > 0 && direct.is_local(light) && settings.wall_depth == 0 &&
            settings.shadow_quality != ShadowQuality::high && !has_glow(field.world(), settings) &&
            !has_wall_near_disc(field, light));
  }

  /// Whether something besides the lights' casters depends on which pixels show lids.
  bool shows_heights(const Field& field) const {
    return field.zones.any_has_heights() || prepared.has_level_air;
  }
  bool has_tables() const { return form == ShadowForm::tables || form == ShadowForm::raised_tables; }

  /// Brings each light's and viewer's table up to date. Returns how many lamps' shadows or casters were
  /// built.
  std::size_t build_tables(Field& field, const ScreenLayout& layout, const ParallelFor& threads) {
    DirectLight& direct = field.direct;
    direct.prepare_casters(lights, threads);
    with_slivers.clear();
    with_casters.clear();
    for (std::size_t light : lights)
      (needs_casters(field, light) ? with_casters : with_slivers).push_back(light);
    std::size_t built = direct.prepare_shadows(with_slivers, threads);

    const bool is_floor = form == ShadowForm::tables;
    prepared.is_all_flat = field.world().summary().raised == 0;
    prepared.has_glass = field.world().summary().glass > 0;
    prepared.has_mist = field.world().summary().mist > 0;
    const float floor = field.frame().settings.floor;
    const bool needs_lids = is_floor && (!with_casters.empty() || shows_heights(field));
    prepared.lid_table = needs_lids ? lids.of_lids(field.world(), layout.canvas, floor) : nullptr;
    std::optional<Interval> raised;
    if (prepared.lid_table != nullptr) raised = lids.lid_heights();
    if (!is_floor) raised = Interval{floor, floor + layout.ceiling};
    tables.start(direct, layout.canvas, is_floor, raised);
    for (std::size_t viewer : seeing) tables.want_viewer(viewers, viewer);
    for (std::size_t light : with_slivers) tables.want_light(direct, light, false);
    for (std::size_t light : with_casters)
      built += tables.want_light(direct, light, true) && !direct.is_sun(light) ? 1 : 0;
    tables.build(direct, threads);
    return built;
  }

  /// Finds the lights and viewers that touch the canvas, and brings their shadows up to date.
  FrameStats cast_shadows(Field& field, const ScreenLayout& layout, const ParallelFor& threads) {
    const Canvas& canvas = layout.canvas;
    const Frame& frame = field.frame();
    const bool is_sampled = form == ShadowForm::outlines;
    field.direct.find(canvas.world_area().grown(canvas.pixel), lights);
    if (!layout.wanted.light && !prepared.has_level_air) lights.clear();
    const auto lamps = static_cast<std::size_t>(
        std::lower_bound(lights.begin(), lights.end(), frame.lights.size()) - lights.begin());
    if (is_sampled) {
      lights.resize(lamps);
      const ShadowQuality quality = frame.settings.shadow_quality;
      sampled.match(frame.lights.size(), [&](auto i) { return shadow_key(frame.lights[i], quality, true); });
    }
    viewers.update(frame.viewers, is_sampled);
    viewers.find(canvas.world_area().grown(canvas.pixel), seeing);
    std::size_t built = viewers.shadows.update(field.world(), seeing, threads);
    built += is_sampled     ? sampled.update(field.world(), lights, threads)
             : has_tables() ? build_tables(field, layout, threads)
                            : field.direct.prepare(lights, threads);
    return {lamps, built, lamps + seeing.size() - built};
  }

  PlacedLight place_light(const DirectLight& direct, std::size_t light, const Canvas& canvas) {
    const bool is_sampled = form == ShadowForm::outlines;
    const bool is_cast = has_tables() && tables.of_light(direct, light).has_casters;
    const Shadow& shadow = is_cast ? no_shadow : is_sampled ? sampled[light].shadow : direct.shadow(light);
    const bool soft = is_sampled ? sampled[light].key.soft() : is_cast || direct.origin(light).radius > 0;
    PlacedLight one = direct.is_sun(light) ? place_sun(direct.origin(light), direct.color(light), canvas)
                                           : place_lamp(direct.lamp(light), soft, shadow, canvas);
    if (!direct.is_sun(light)) one.height -= direct.frame().settings.floor;
    if (is_sampled) one.lamp.shading.falloff = static_cast<float>(direct.lamp(light).falloff);
    if (has_tables()) give_table(tables.of_light(direct, light), one);
    if (form == ShadowForm::edges)
      shadows[light].fill(shadow.outlines, shadow.slivers, prepared.layout.texels, canvas, one);
    return one;
  }

  PlacedLight place_viewer(std::size_t number, const Canvas& canvas, PlacedShadow& memory) {
    const VisibilityQuery& viewer = viewers.queries[number];
    PlacedLight one = place_lamp(viewers.lamps[number], false, viewers.shadows[number].shadow, canvas);
    one.lamp.shading = one.lamp.shading.softened(viewer.range_softness);
    one.open = false;
    // As edges, one whose sight does not fade is cut to its range, so that its outline alone is its sight.
    const bool is_cut = form == ShadowForm::edges && viewer.range_softness == 0;
    // The chords stray as far outside the range as inside it, or memory would show in a line along them.
    const double stray = canvas.pixel / 64;
    if (is_cut)
      cut_to_range(one.outlines, one.range + stray, 2 * stray, canvas.world_area(), memory.in_range);

    if (has_tables()) give_table(tables.of_viewer(viewers, number), one);
    if (form == ShadowForm::edges)
      memory.fill(is_cut ? memory.in_range : one.outlines, {}, false, canvas, one);
    return one;
  }

  void write_ramps() {
    ramp_texels.clear();
    for (PlacedLight& light : placed) {
      if (light.ramp.empty()) continue;
      light.first_stop = static_cast<std::uint32_t>(ramp_texels.size());
      ramp_texels.push_back({static_cast<std::uint32_t>(light.ramp.size())});
      for (const auto& [t, color] : light.ramp) ramp_texels.push_back(texel_of(color.x, color.y, color.z, t));
    }
    if (ramp_texels != ramps.texels) {
      ramps.texels = ramp_texels;
      ++ramps.version;
    }
    prepared.ramp_table = ramp_texels.empty() ? nullptr : &ramps;
  }

  void place_zones(const Field& field, const Canvas& canvas) {
    for (const ZoneField kind : zone_fields) {
      const int i = static_cast<int>(kind);
      const LightingSettings& settings = field.frame().settings;
      const bool counts = kind != ZoneField::haze || prepared.has_level_air;
      const Lids& shown = shows_heights(field) ? masks.lids : no_lids;
      if (form == ShadowForm::edges)
        prepared.zones[i] = counts ? zones[i].paint(field.zones, kind, settings, shown, canvas) : nullptr;
      if (has_tables())
        prepared.zone_tables[i] =
            counts ? zone_outlines[i].of_zones(field.zones, kind, settings, canvas) : nullptr;
    }
  }

  void place_night_vision(Field& field, const Canvas& canvas) {
    night_sights.clear();
    grow(night_shadows, seeing.size());
    for (std::size_t viewer : seeing) {
      if (!has_night_vision(viewers.queries[viewer])) continue;
      PlacedShadow& memory = night_shadows[night_sights.size()];
      Light lamp = viewers.night_lamp(viewer);
      // Where sight ends too, that alone must smooth the edge.
      if (lamp.range == viewers.lamps[viewer].range) lamp.range += static_cast<float>(canvas.pixel / 4);
      PlacedLight one = place_lamp(lamp, false, viewers.shadows[viewer].shadow, canvas);
      one.open = false;
      cut_to_range(one.outlines, one.range, canvas.pixel / 8, canvas.world_area(), memory.in_range);
      one.outlines = memory.in_range;
      if (one.lamp.box.empty() || one.outlines.size() < 4) continue;
      if (form == ShadowForm::edges) memory.fill(one.outlines, {}, false, canvas, one);
      night_sights.push_back(one);
    }
    prepared.night_sights = night_sights;
    prepared.night_table = nullptr;
    if (!has_tables() || night_sights.empty()) return;
    night_outlines.start(canvas);
    for (const PlacedLight& one : night_sights)
      night_outlines.add_night_sight(one.outlines, {one.lamp.color[0], one.lamp.color[1], one.lamp.color[2]});
    if (form == ShadowForm::raised_tables) night_outlines.add_night_bodies(field.world(), field.sight());
    prepared.night_table = night_outlines.finish();
  }

  void place_memory(const ExploredMap* map, const Canvas& canvas) {
    const ExploredWindow& window = prepared.explored;
    prepared.explored.fill(map, canvas);
    if (has_tables()) prepared.unseen_table = unseen_outlines.of_memory(window, canvas);
    if (form != ShadowForm::edges || window.width == 0) return;
    const PixelBox tiles = tiles_of({0, 0, canvas.width, canvas.height});
    const auto fill = [&](const Pieces& pieces, std::span<const float> weights, ByteTiles& out) {
      memory_fill.start(canvas, tiles);
      for (std::size_t i = 0; i < pieces.size(); ++i)
        memory_fill.add(pieces[i], weights.empty() ? 1 : weights[i]);
      out.reset(tiles, ByteTiles::full);
      memory_fill.fill(0, out);
    };
    fill(window.unseen, {}, prepared.unseen);
    if (window.dimming.empty()) return;
    fill(window.dim, {}, prepared.dim);
    fill(window.dim, window.dimming, prepared.dimming);
  }

  Result<const PreparedFrame*> prepare(Field& field, const ScreenLayout& layout) {
    const Frame& frame = field.frame();
    DirectLight& direct = field.direct;
    const ParallelFor& threads = field.parallel_for ? field.parallel_for : parallel_for;
    const Canvas& canvas = layout.canvas;
    const bool has_air = layout.wanted.air && field.has_haze();
    prepared.has_level_air = has_air && is_air_level(frame.settings, layout);
    prepared.air =
        has_air && !prepared.has_level_air ? air.paint(field, viewers, layout, threads) : AirImage();
    const FrameStats stats = cast_shadows(field, layout, threads);
    prepared.glow = {};
    prepared.faces = {};
    if (form != ShadowForm::outlines && layout.wanted.light) {
      const Result<PlacedGlow> glow = field.glow.place(direct, canvas, threads);
      if (!glow) return glow.error();
      prepared.glow = glow.value();
    }
    if (form == ShadowForm::raised_tables) {
      prepared.body_table = bodies.of_bodies(field.world(), field.sight(), frame.explored, canvas);
      prepared.widest_body = bodies.widest_body();
    } else if (form != ShadowForm::outlines && (layout.wanted.light || has_fog(frame))) {
      const FaceSources sources{direct, field.zones, &viewers,
                                field.glow_source(GlowReading::as_drawn, threads)};
      prepared.faces = field.faces.place(sources, canvas, threads);
    }
    if (form != ShadowForm::raised_tables) {
      wall_pixels.find(field, prepared.faces, canvas);
      const Color base = form == ShadowForm::edges ? frame.settings.ambient : Color(0);
      const auto strips = wall_pixels.light(form == ShadowForm::outlines ? nullptr : &field, canvas, base);
      if (!strips) return strips.error();
      prepared.wall_pixels = strips.value();
      prepared.wall_texels =
          layout.texels ? wall_texels.find(field, prepared.faces, canvas, base) : std::span<GlowTriangle>();
    }

    prepared.layout = layout;
    placed.resize(lights.size() + seeing.size());
    grow(shadows, direct.count() + frame.viewers.size());
    const auto has_mask = [&](std::size_t light) { return direct.has_mask(light); };
    const bool has_masks = form == ShadowForm::edges && std::any_of(lights.begin(), lights.end(), has_mask);
    const auto update_lids = [&] { masks.lids.update(field.world(), canvas, frame.settings.floor); };
    if (form == ShadowForm::edges && shows_heights(field)) update_lids();
    // The lids and the zones are one job each, so they run beside the placing.
    for_each_item(threads, placed.size() + 2, [&](std::size_t job, std::size_t /*task*/) {
      if (job == 0 && has_masks && !shows_heights(field)) update_lids();
      if (job == 1) place_zones(field, canvas);
      if (job < 2) return;
      const std::size_t i = job - 2;
      const std::size_t number = i < lights.size() ? lights[i] : seeing[i - lights.size()];
      placed[i] = i < lights.size() ? place_light(direct, number, canvas)
                                    : place_viewer(number, canvas, shadows[direct.count() + number]);
    });
    if (has_tables()) write_ramps();
    if (has_masks)
      masks.add(direct, canvas, frame.settings.floor, 0, lights, std::span(placed).first(lights.size()),
                threads);
    place_night_vision(field, canvas);
    place_memory(frame.explored, canvas);
    prepared.settings = frame.settings;
    prepared.lids = &masks.lids;
    prepared.lights = std::span(placed).first(lights.size());
    prepared.viewers = std::span(placed).subspan(lights.size());
    prepared.has_viewers = has_fog(frame);
    prepared.threads = &threads;
    prepared.stats = stats;
    prepared.face_work = field.faces.work();
    prepared.mask_work = masks.work() + tables.work();
    return &prepared;
  }

  ShadowForm form{};
  ParallelFor parallel_for;
  ShadowCache sampled;  // For ShadowForm::outlines, in place of the field's shadows.
  Viewers viewers;
  std::vector<std::size_t> lights;  // The numbers of those that touch the canvas,
  std::vector<std::size_t> seeing;  // and of those viewers.
  std::vector<PlacedLight> placed;
  std::vector<PlacedShadow> shadows;  // For each light of the frame, and then each viewer.
  Masks masks;
  WallPixels wall_pixels;
  WallTexels wall_texels;
  std::vector<PlacedLight> night_sights;
  std::vector<PlacedShadow> night_shadows;
  std::array<ZonePainter, 3> zones;
  Lids no_lids;
  Air air;
  std::vector<std::size_t> with_slivers;  // With tables, each of `lights` is in one of these.
  std::vector<std::size_t> with_casters;
  LightTables tables;
  std::vector<Wall> walls;
  std::array<OutlineTable, 3> zone_outlines{OutlineTable(0), OutlineTable(5), OutlineTable(6)};
  Table ramps{{}, 0, 7};
  std::vector<Texel> ramp_texels;
  OutlineTable lids{1};
  OutlineTable bodies{2};
  OutlineTable unseen_outlines{3};
  OutlineTable night_outlines{4};
  PolygonFill memory_fill;
  const Shadow no_shadow{};
  PreparedFrame prepared;
};

Result<FieldSource> source_of(LightField& field) {
  const Result<Field*> held = Field::of(field);
  if (!held) return held.error();
  return FieldSource{&held.value()->world(), &held.value()->frame()};
}

DiscImage disc_image() { return {DiscTable::get().halves.data(), {DiscTable::columns, DiscTable::angles}}; }

FramePreparer::FramePreparer(ShadowForm form, ParallelFor parallel_for) : steps_(std::make_unique<Steps>()) {
  steps_->form = form;
  steps_->parallel_for = std::move(parallel_for);
}
FramePreparer::~FramePreparer() = default;

Result<const PreparedFrame*> FramePreparer::prepare(LightField& field, const ScreenLayout& layout) {
  return steps_->prepare(*Field::of(field).value(), layout);
}

FrameStats FramePreparer::stats() const { return steps_->prepared.stats; }

}  // namespace sightline::detail::lighting
