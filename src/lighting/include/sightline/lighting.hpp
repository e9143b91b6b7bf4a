// All of sightline::lighting. Start with Light and Frame.
#pragma once

#include "sightline/camera.hpp"
#include "sightline/explored_map.hpp"
#include "sightline/frame.hpp"
#include "sightline/light.hpp"
#include "sightline/light_field.hpp"
#include "sightline/light_map.hpp"
#include "sightline/light_texture.hpp"
#include "sightline/surface.hpp"
#include "sightline/upright.hpp"
#include "sightline/visibility.hpp"
