#pragma once

#include <gtest/gtest.h>

#include "render/rig.hpp"

namespace sightline::testing {

/// Calls `check(rig, features)` for each setup.
template <class Check>
void on_every_setup(glm::ivec2 size, const Check& check) {
  for (const Setup& setup : setups) {
    SCOPED_TRACE(setup.name);
    Rig rig(setup, size);
    check(rig, features(setup.backend));
  }
}

}  // namespace sightline::testing
