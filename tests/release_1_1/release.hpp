// The additions of release 1.1, used as a game would: through public headers and with no test framework.
#pragma once

#include "../release/release.hpp"

void use_heights();
void use_new_lighting();
void use_new_render();
void use_new_scene();
