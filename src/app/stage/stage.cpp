#include "app/stage/stage.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "app/stage/diagrams.hpp"

namespace sightline::app {
namespace {

/// About how long a hurried backdrop may take.
constexpr double hurried_seconds = 0.012;

/// A light that suits the scene's size, in a roomy place near the middle. Enclosed places on the art are
/// preferred, so that it starts within the level rather than beside it.
Light lamp_for(const Document& document) {
  if (document.built_in() != nullptr) return document.built_in()->lamp;
  const Rect& bounds = document.bounds();
  Light lamp{.position = center_of(bounds), .range = 0.55F * longer_side(bounds), .color = rgb(0xffe0a8)};
  const Color ambient = document.scene().settings.ambient;
  lamp.intensity = std::max(1 - std::max({ambient.r, ambient.g, ambient.b}), 0.75F);
  if (!document.scene().viewers.empty()) {
    lamp.position = document.scene().viewers[0].position;
    return lamp;
  }
  constexpr int steps = 25;
  constexpr int rays = 32;
  float best = 0;
  std::vector<ArtQuad> under;
  for (int i = 0; i < steps * steps; ++i) {
    const glm::vec2 part = (glm::vec2(i % steps, i / steps) + 0.5F) / float(steps);
    const glm::vec2 eye = glm::mix(bounds.min, bounds.max, part);
    if (document.world().solid_at(eye)) continue;
    float room = 0;
    float enclosed = 0;
    for (int ray = 0; ray < rays; ++ray) {
      const Result<RayHit> hit =
          document.world().raycast({eye, heading((float(ray) + 0.5F) * full_turn / rays)});
      if (!hit) continue;
      room += std::sqrt(std::min(hit.value().distance, lamp.range / 2));
      enclosed += hit.value().shape ? 1.0F / rays : 0;
    }
    quads_in(document.scene().art, {eye, eye}, under);
    const float score = room * std::pow(std::max(enclosed, 0.5F), 4.0F) * (under.empty() ? 0.4F : 1) *
                        (1 - glm::length(part - 0.5F));
    if (score > best) {
      best = score;
      lamp.position = eye;
    }
  }
  return lamp;
}

}  // namespace

Stage::Stage(const Document& document, ThreadPool& threads)
    : document_(document),
      threads_(threads),
      art_(document.scene().art, warnings_),
      art_version_(document.art_version()),
      lamp_(lamp_for(document)),
      field_(threads.hook()) {
  const Scene& scene = document.scene();
  Result<ExploredMap> explored = ExploredMap::create(document.bounds(), longer_side(document.bounds()) / 240);
  if (explored) explored_ = std::move(explored).value();
  if (document.built_in() == nullptr || scene.viewers.empty()) return;
  VisibilityQuery viewer = scene.viewers[0].query();
  field_.update(document.world(), document.frame());
  for (const glm::vec2 place : document.built_in()->visited) {
    viewer.eye = place;
    explored_.reveal(field_, viewer);
  }
}

Result<void> Stage::draw(Board& board, const Shot& shot, Drawing marks) {
  art();
  const Frame frame = cast(shot);
  if (Result<void> updated = field_.update(world(), frame); !updated) return updated;
  for (const VisibilityQuery& viewer : frame.viewers) explored_.reveal(field_, viewer);
  fog_.update(field_, world(), frame);
  const bool final = shot.pass == Pass::final;
  if (const Painted now{shot.view, document_.walls_version(), art_version_, shot.shown, fog_.is_on()};
      painted_ != now || (coarse() && !shot.hurried)) {
    if (Result<void> done = final ? paint_backdrop(board, shot) : Result<void>(); !done) return done;
    paint_diagram(shot);
    painted_ = now;
  }
  if (final) {
    board.cover(Texture::backdrop, Blend::replace);
    draw_props(board, shot.view, true);
  }
  if (shot.pass == Pass::air) {
    if (Result<void> done = paint_black(board); !done) return done;
  } else if (Result<void> lit = board.light(field_, shot.pass); !lit) {
    return lit;
  }
  if (final && !cast_.uprights.empty()) {
    if (Result<void> lit =
            uprights_.build(field_, frame.settings.floor, fog_, cast_.uprights, shot.view, triangles_);
        !lit)
      return lit;
    board.draw(Texture::cutouts, Blend::over, triangles_, Rect({0, 0}, shot.view.size));
  }
  if (shot.pass != Pass::light) {
    if (Result<void> added = board.light(field_, Pass::air); !added) return added;
  }
  if (final) draw_props(board, shot.view, false);
  if (!final) cast_.shining = {};

  working_.reset();
  if (shot.shown.working && !cast_.lights.empty()) {
    // The mouse light follows the scene's own, and a built-in scene may add more after it.
    const Light& light = cast_.lights[shot.lamp ? document_.lights().size() : 0];
    working_ = draw_working(world(), light, frame.settings.floor, shot.lesson, shot.view, marks);
  }
  return draw_overlay(board, shot.view, marks);
}

const DecodedArt& Stage::art() {
  if (std::exchange(art_version_, document_.art_version()) != document_.art_version()) {
    warnings_.clear();
    art_ = DecodedArt(document_.scene().art, warnings_);
  }
  return art_;
}

glm::vec2 Stage::clear_of_solids(glm::vec2 point) const {
  point = glm::clamp(point, -coordinate_limit, coordinate_limit);
  // Over a crate, or under a roof, it may stay.
  const Filter at_its_height{
      .height = std::min(lamp_.height > 0 ? lamp_.height : lamp_.range / 4, coordinate_limit)};
  const Result<glm::vec2> clear =
      document_.world().push_out(point, longer_side(document_.bounds()) / 400, at_its_height);
  return clear ? clear.value() : point;
}

const std::vector<Gap>& Stage::gaps() {
  if (gaps_version_ != document_.walls_version()) {
    Result<std::vector<Gap>> found = find_gaps(document_.scene(), default_gap_distance(document_.scene()));
    gaps_ = found ? std::move(found).value() : std::vector<Gap>();
    gaps_version_ = document_.walls_version();
  }
  return gaps_;
}

Color Stage::light_at(glm::vec2 point) {
  const auto lights =
      std::span(cast_.lights).first(std::min(cast_.lights.size(), document_.scene().lights.size()));
  const Frame frame{.lights = lights, .settings = cast_.settings, .suns = cast_.suns, .zones = cast_.zones};
  const Result<Color> light = meter_.light_at(world(), frame, point);
  return light ? light.value() : Color(0);
}

/// Works out this moment's lights, viewers and props.
Frame Stage::cast(const Shot& shot) {
  const Scene& scene = document_.scene();
  const World& world = document_.world();
  const Frame still = document_.frame();
  cast_.lights.assign(still.lights.begin(), still.lights.end());
  cast_.suns.assign(still.suns.begin(), still.suns.end());
  cast_.zones.assign(still.zones.begin(), still.zones.end());
  cast_.settings = still.settings;
  cast_.viewers.clear();
  cast_.props.clear();
  cast_.changes.clear();
  cast_.shining = {};
  cast_.uprights.clear();
  cast_.shapes = document_.shapes();
  cast_.hour = shot.hour ? shot.hour : scene.view.hour;
  cast_.camera = shot.view.camera();
  for (const SceneViewer& viewer : scene.viewers) cast_.viewers.push_back(viewer.query());
  if (shot.lamp) {
    lamp_.position = clear_of_solids(*shot.lamp);
    cast_.lights.push_back(lamp_);
    if (!cast_.viewers.empty()) cast_.viewers[0].eye = lamp_.position;
    if (cast_.viewers.empty())
      cast_.props.push_back({PropKind::halo, lamp_.position, shot.view.units(22), lamp_.color});
  }
  if (document_.built_in() != nullptr) document_.built_in()->animate(scene, world, shot.seconds, cast_);
  if (!cast_.changes.empty()) change_walls();

  Frame frame{.lights = cast_.lights,
              .camera = shot.view.camera(),
              .settings = cast_.settings,
              .suns = cast_.suns,
              .zones = cast_.zones};
  frame.settings.ambient = shot.ambient.value_or(cast_.settings.ambient);
  frame.settings.bounce = shot.bounce.value_or(cast_.settings.bounce);
  if (scene.art.baked_lighting && art_.complete() && !scene.art.pictures.empty())
    frame.settings.overbright = false;
  if (shot.fog == true && cast_.viewers.empty())
    cast_.viewers.push_back({.eye = lamp_.position, .height = lamp_.height});
  if (shot.pass == Pass::final && shot.fog != false && !cast_.viewers.empty()) {
    frame.viewers = cast_.viewers;
    frame.explored = &explored_;
  }
  return frame;
}

void Stage::change_walls() {
  if (std::exchange(changed_version_, document_.walls_version()) != document_.walls_version())
    changed_ = document_.world();
  // A wall that would leave the world's limits stays where it is.
  for (const WallChange& change : cast_.changes) {
    if (change.transform) changed_.set_transform(change.shape, *change.transform);
    if (change.options) changed_.set_options(change.shape, *change.options);
    if (change.emission) changed_.set_emission(change.shape, *change.emission);
  }
}

bool Stage::walls_are_plain() const {
  return document_.built_in() == nullptr && !(document_.scene().art.shows_walls && art_.complete());
}

Result<void> Stage::paint_backdrop(Board& board, const Shot& shot) {
  coarseness_ =
      shot.hurried ? std::clamp(int(std::lround(std::sqrt(paint_seconds_ / hurried_seconds))), 1, 6) : 1;
  const Framing view{shot.view.center, shot.view.zoom / coarseness_,
                     glm::max(shot.view.size / coarseness_, 1), shot.view.tilt};
  Drawing drawing;
  if (document_.built_in() != nullptr) {
    document_.built_in()->dress({document_.scene(), document_.outlines()}, shot.view, drawing);
  } else {
    if (walls_are_plain()) draw_plain_floor(shot.view, drawing);
    art_.draw(document_.scene().art, shot.view.area(), drawing);
    if (walls_are_plain()) draw_plain_solids(document_, drawing);
    if (walls_are_plain()) draw_walls(document_, {rgba(0x30323c), 2}, drawing);
    if (!walls_are_plain()) draw_added_walls(document_, {rgba(0x30323c), 2}, drawing);
  }
  Swatch backdrop;
  backdrop.color.reset(view.size, {72, 72, 80, 255});
  if (board.shows_relief() && drawing.has_relief()) {
    backdrop.normal.reset(view.size, {128, 128, 255, 255});
    backdrop.emissive.reset(view.size, {0, 0, 0, 255});
  }
  const auto start = std::chrono::steady_clock::now();
  drawing.paint(view, threads_, backdrop);
  if (!coarse())
    paint_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  Result<void> done = board.upload(Texture::backdrop, backdrop.color);
  if (done) done = board.upload(Texture::normal, backdrop.normal);
  if (done) done = board.upload(Texture::emissive, backdrop.emissive);
  if (done && !painted_) done = board.upload(Texture::props, prop_pictures());
  if (const BuiltIn* built_in = document_.built_in();
      done && !painted_ && built_in != nullptr && built_in->cutouts != nullptr)
    done = board.upload(Texture::cutouts, built_in->cutouts());
  return done;
}

Result<void> Stage::paint_black(Board& board) {
  Bitmap black;
  black.reset({1, 1}, {0, 0, 0, 255});
  painted_.reset();
  Result<void> done = board.upload(Texture::backdrop, black);
  if (done) board.cover(Texture::backdrop, Blend::replace);
  return done;
}

void Stage::paint_diagram(const Shot& shot) {
  Drawing drawing;
  if (shot.shown.walls) {
    for (const std::vector<Segment>& outline : document_.outlines())
      drawing.stroke(outline, {rgba(0x000000), 3.5F});
    draw_walls(document_, {rgba(0xff70e0), 1.5F}, drawing);
  } else if (shot.pass == Pass::final && walls_are_plain() && !fog_.is_on()) {
    // Without art, this is all that shows of a level where it is dark.
    draw_walls(document_, {rgba(0xa8b4d4, 0.8F), 1.25F}, drawing);
    draw_emitting_walls(document_, drawing);
  }
  if (shot.shown.gaps) draw_gaps(gaps(), shot.view, drawing);
  diagram_.color.reset(drawing.empty() ? glm::ivec2(0) : shot.view.size);
  drawing.paint(shot.view, threads_, diagram_);
  overlay_is_diagram_ = false;
}

Result<void> Stage::draw_overlay(Board& board, const Framing& view, const Drawing& marks) {
  const bool only_diagram = marks.empty() && cast_.shining.empty();
  if (only_diagram && diagram_.color.empty()) return {};
  if (!only_diagram || !overlay_is_diagram_) {
    Swatch overlay = diagram_;
    if (overlay.color.empty()) overlay.color.reset(view.size);
    cast_.shining.paint(view, threads_, overlay);
    Result<void> hidden = cast_.shining.empty() ? Result<void>() : fog_.hide(overlay.color, diagram_.color);
    if (!hidden) return hidden;
    marks.paint(view, threads_, overlay);
    if (Result<void> done = board.upload(Texture::overlay, overlay.color); !done) return done;
    overlay_is_diagram_ = only_diagram;
  }
  board.cover(Texture::overlay, Blend::over);
  return {};
}

void Stage::draw_props(Board& board, const Framing& view, bool figures) {
  prop_triangles(cast_.props, figures, view, fog_, triangles_);
  board.draw(Texture::props, figures ? Blend::over : Blend::add, triangles_, Rect({0, 0}, view.size));
}

}  // namespace sightline::app
