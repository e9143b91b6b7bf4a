// All of sightline::visibility. Start with World.
#pragma once

#include "sightline/geometry.hpp"
#include "sightline/polygon.hpp"
#include "sightline/query.hpp"
#include "sightline/result.hpp"
#include "sightline/shape.hpp"
#include "sightline/world.hpp"
