// Generated from src/api by `./dev api`. Edit the description there, and not this file.
#pragma once

#include "sightline/scene_data.hpp"

namespace sightline::detail {

template <class Visitor>
void list_fields(Visitor& visit, const Light* /*type*/) {
  visit.required("position", &Light::position);
  visit.required("range", &Light::range);
  visit.field("color", &Light::color);
  visit.field("intensity", &Light::intensity);
  visit.field("source_radius", &Light::source_radius);
  visit.angle("direction", &Light::direction);
  visit.angle("cone", &Light::cone);
  visit.field("cone_softness", &Light::cone_softness);
  visit.field("falloff", &Light::falloff);
  visit.field("height", &Light::height);
  visit.field("mask", &Light::mask);
  visit.since(3);
  visit.field("receivers", &Light::receivers);
  visit.field("ramp", &Light::ramp);
}

template <class Visitor>
void list_fields(Visitor& visit, const SunLight* /*type*/) {
  visit.angle("direction", &SunLight::direction);
  visit.angle("elevation", &SunLight::elevation);
  visit.field("color", &SunLight::color);
  visit.field("intensity", &SunLight::intensity);
  visit.angle("source_angle", &SunLight::source_angle);
  visit.field("mask", &SunLight::mask);
  visit.since(3);
  visit.field("receivers", &SunLight::receivers);
}

/// The fields that a wall shares with ShapeOptions.
template <class Visitor>
void list_traits(Visitor& visit) {
  visit.since(2);
  visit.field("bottom", &SceneWall::bottom);
  visit.field("top", &SceneWall::top);
  visit.field("material", &SceneWall::material);
  visit.field("color", &SceneWall::color);
  visit.field("emission", &SceneWall::emission);
  visit.since(3);
  visit.field("thickness", &SceneWall::thickness);
}

/// Gives each of those with its namesake.
template <class Visitor>
void for_each_trait(const Visitor& visit) {
  visit(&SceneWall::bottom, &ShapeOptions::bottom);
  visit(&SceneWall::top, &ShapeOptions::top);
  visit(&SceneWall::material, &ShapeOptions::material);
  visit(&SceneWall::color, &ShapeOptions::color);
  visit(&SceneWall::emission, &ShapeOptions::emission);
  visit(&SceneWall::thickness, &ShapeOptions::thickness);
}

}  // namespace sightline::detail
