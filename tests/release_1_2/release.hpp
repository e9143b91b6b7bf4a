// The additions of release 1.2, used as a game would: through public headers and with no test framework.
#pragma once

#include "../release/release.hpp"

void use_sight_and_paths();
void use_the_field();
void use_the_field_in_sdl();
void use_version_3();
