// The fields of a scene file, listed once for the reader, the writer and the importers. Those of a lamp, a
// sun and a shape are generated.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "scene/generated/fields.hpp"

namespace sightline::detail {

inline constexpr int newest_scene_version = 3;
inline constexpr char solid_tile = '#';
inline constexpr char empty_tile = '.';

/// Whether the angle fits a float in radians.
inline bool degrees_fit(double degrees) {
  return std::abs(degrees) / 180 * std::numbers::pi < 0x1.ffffffp127;
}

inline float radians_from_degrees(double degrees) {
  return static_cast<float>(degrees / 180 * std::numbers::pi);
}

// The words for each enumeration, in its order.
constexpr auto words_for(WallKind /*unused*/) { return std::array{"line", "loop", "solid", "grid"}; }
constexpr auto words_for(WallRole /*unused*/) { return std::array{"wall", "door", "window"}; }
constexpr auto words_for(Falloff /*unused*/) {
  return std::array{"smooth", "linear", "inverse_square", "none"};
}
constexpr auto words_for(ShadowQuality /*unused*/) { return std::array{"hard", "low", "medium", "high"}; }
constexpr auto words_for(TexelFilter /*unused*/) { return std::array{"nearest", "linear"}; }
constexpr auto words_for(ToneMapping /*unused*/) {
  return std::array{"none", "reinhard", "filmic", "keep_hue"};
}
constexpr auto words_for(ShapeMaterial /*unused*/) { return std::array{"opaque", "body", "glass", "mist"}; }
constexpr auto words_for(LightBlend /*unused*/) { return std::array{"add", "brightest"}; }
constexpr auto words_for(GlowQuality /*unused*/) { return std::array{"low", "medium", "high"}; }

/// The version of the format that a word needs, besides that of its field.
template <class Enum>
constexpr int version_for(Enum /*any*/) {
  return 1;
}
constexpr int version_for(ToneMapping word) { return word == ToneMapping::keep_hue ? 3 : 1; }
constexpr int version_for(ShapeMaterial word) { return word == ShapeMaterial::mist ? 3 : 1; }

// A visitor's `field` is optional, and is written only if it differs from the default. `required` is always
// there. `angle` is optional and in degrees. `flatten` puts a member's own fields in the same object.
// `retired` is one of some words that a file may still have, but that changes nothing and is not written.
// `flagged` is required before version 3, and from then on sets a flag if it is there.
// `since` gives the version of the format that the fields after it need; a list starts at 1.

template <class Visitor>
void list_fields(Visitor& visit, const SkyLight* /*type*/) {
  visit.field("color", &SkyLight::color);
  visit.angle("direction", &SkyLight::direction);
  visit.angle("cone", &SkyLight::cone);
}

template <class Visitor>
void list_fields(Visitor& visit, const LightingSettings* /*type*/) {
  visit.field("ambient", &LightingSettings::ambient);
  visit.field("shadow_quality", &LightingSettings::shadow_quality);
  visit.field("wall_depth", &LightingSettings::wall_depth);
  visit.field("texel_size", &LightingSettings::texel_size);
  visit.field("texel_filter", &LightingSettings::texel_filter);
  visit.field("dither", &LightingSettings::dither);
  visit.field("overbright", &LightingSettings::overbright);
  visit.field("tone_mapping", &LightingSettings::tone_mapping);
  visit.field("exposure", &LightingSettings::exposure);
  visit.field("remembered", &LightingSettings::remembered);
  visit.field("unexplored", &LightingSettings::unexplored);
  visit.since(2);
  visit.field("bounce", &LightingSettings::bounce);
  visit.field("sky", &LightingSettings::sky);
  visit.field("glow_range", &LightingSettings::glow_range);
  visit.field("glow_quality", &LightingSettings::glow_quality);
  visit.retired("resolution", std::array{"full", "half"});
  visit.since(3);
  visit.field("floor", &LightingSettings::floor);
  visit.field("blend", &LightingSettings::blend);
  visit.field("haze", &LightingSettings::haze);
  visit.field("haze_height", &LightingSettings::haze_height);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneWall* /*type*/) {
  visit.field("name", &SceneWall::name);
  visit.field("kind", &SceneWall::kind);
  visit.field("role", &SceneWall::role);
  visit.field("open", &SceneWall::open);
  visit.field("one_way", &SceneWall::one_way);
  visit.field("layers", &SceneWall::layers);
  visit.field("position", &SceneWall::position);
  visit.angle("rotation", &SceneWall::rotation);
  visit.field("cell_size", &SceneWall::cell_size);
  visit.tiles("tiles");
  visit.field("points", &SceneWall::points);
  visit.field("holes", &SceneWall::holes);
  list_traits(visit);
  visit.since(3);
  visit.field("over_art", &SceneWall::over_art);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneLight* /*type*/) {
  visit.field("name", &SceneLight::name);
  visit.flatten(&SceneLight::light);
  visit.since(2);
  visit.field("texture", &SceneLight::texture);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneSun* /*type*/) {
  visit.field("name", &SceneSun::name);
  visit.flatten(&SceneSun::sun);
}

template <class Visitor>
void list_fields(Visitor& visit, const AmbientZone* /*type*/) {
  visit.required("points", &AmbientZone::points);
  visit.flagged("ambient", &AmbientZone::ambient, &AmbientZone::has_ambient);
  visit.field("fade", &AmbientZone::fade);
  visit.since(3);
  visit.field("light", &AmbientZone::light);
  visit.field("haze", &AmbientZone::haze);
  visit.field("bottom", &AmbientZone::bottom);
  visit.field("top", &AmbientZone::top);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneZone* /*type*/) {
  visit.field("name", &SceneZone::name);
  visit.flatten(&SceneZone::zone);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneViewer* /*type*/) {
  visit.field("name", &SceneViewer::name);
  visit.required("position", &SceneViewer::position);
  visit.field("range", &SceneViewer::range);
  visit.angle("direction", &SceneViewer::direction);
  visit.angle("cone", &SceneViewer::cone);
  visit.field("mask", &SceneViewer::mask);
  visit.since(2);
  visit.field("height", &SceneViewer::height);
  visit.field("range_softness", &SceneViewer::range_softness);
  visit.since(3);
  visit.field("night_vision", &SceneViewer::night_vision);
  visit.field("night_range", &SceneViewer::night_range);
}

template <class Visitor>
void list_fields(Visitor& visit, const Picture* /*type*/) {
  visit.required("image", &Picture::image);
  visit.field("normal_map", &Picture::normal_map);
  visit.field("emissive", &Picture::emissive);
  visit.field("color_key", &Picture::color_key);
  visit.field("smooth", &Picture::smooth);
}

template <class Visitor>
void list_fields(Visitor& visit, const Sprite* /*type*/) {
  visit.field("picture", &Sprite::picture);
  visit.field("source", &Sprite::source);
  visit.field("position", &Sprite::position);
  visit.field("across", &Sprite::across);
  visit.field("down", &Sprite::down);
  visit.field("tint", &Sprite::tint);
}

template <class Visitor>
void list_fields(Visitor& visit, const ArtLayer* /*type*/) {
  visit.field("name", &ArtLayer::name);
  visit.field("position", &ArtLayer::position);
  visit.field("size", &ArtLayer::size);
  visit.field("step", &ArtLayer::step);
  visit.sprites("sprites");
  visit.cells("cells");
}

template <class Visitor>
void list_fields(Visitor& visit, const Art* /*type*/) {
  visit.field("shows_walls", &Art::shows_walls);
  visit.field("baked_lighting", &Art::baked_lighting);
  visit.field("pictures", &Art::pictures);
  visit.field("layers", &Art::layers);
  visit.since(2);
  visit.field("built_in", &Art::built_in);
}

template <class Visitor>
void list_fields(Visitor& visit, const LevelOverride* /*type*/) {
  visit.required("name", &LevelOverride::name);
  visit.field("bottom", &LevelOverride::bottom);
  visit.field("top", &LevelOverride::top);
  visit.field("material", &LevelOverride::material);
  visit.field("color", &LevelOverride::color);
  visit.field("emission", &LevelOverride::emission);
  visit.since(3);
  visit.field("thickness", &LevelOverride::thickness);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneLevel* /*type*/) {
  visit.required("file", &SceneLevel::file);
  visit.field("name", &SceneLevel::name);
  visit.field("walls", &SceneLevel::walls);
  visit.field("top", &SceneLevel::top);
  visit.field("alpha_tolerance", &SceneLevel::alpha_tolerance);
  visit.field("lights", &SceneLevel::lights);
  visit.field("overrides", &SceneLevel::overrides);
  visit.since(3);
  visit.field("unsquash", &SceneLevel::unsquash);
}

template <class Visitor>
void list_fields(Visitor& visit, const SceneView* /*type*/) {
  visit.angle("rotation", &SceneView::rotation);
  visit.field("squash", &SceneView::squash);
  visit.field("height_scale", &SceneView::height_scale);
  visit.field("hour", &SceneView::hour);
}

template <class Visitor>
void list_fields(Visitor& visit, const Scene* /*type*/) {
  visit.version("version");
  visit.since(2);
  visit.field("level", &Scene::level);
  visit.since(1);
  visit.field("bounds", &Scene::bounds);
  visit.flatten(&Scene::settings);
  visit.field("walls", &Scene::walls);
  visit.field("lights", &Scene::lights);
  visit.field("viewers", &Scene::viewers);
  visit.field("art", &Scene::art);
  visit.since(2);
  visit.field("suns", &Scene::suns);
  visit.field("zones", &Scene::zones);
  visit.since(3);
  visit.field("view", &Scene::view);
}

}  // namespace sightline::detail
