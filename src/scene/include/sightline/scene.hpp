// All of sightline::scene. Start with load_scene and build_world.
#pragma once

#include "sightline/art.hpp"
#include "sightline/gaps.hpp"
#include "sightline/lighting.hpp"
#include "sightline/scene_data.hpp"
#include "sightline/scene_file.hpp"
