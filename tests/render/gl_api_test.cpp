// Sightline declares the parts of OpenGL that it uses. This holds them to Khronos's header, which SDL ships.
#include "opengl/api.hpp"

// Khronos's macros come second, and take over the constants' names.
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#include <gtest/gtest.h>

#include <type_traits>

namespace {

using sightline::detail::opengl::Gl;
using sightline::detail::opengl::version_number;

#define CHECK_CONSTANT(name, value) static_assert(GL_##name == (value));
SIGHTLINE_GL_CONSTANTS(CHECK_CONSTANT)

#define CHECK_FUNCTION(result, name, ...) \
  static_assert(std::is_same_v<decltype(Gl::name), decltype(&gl##name)>);
SIGHTLINE_GL_FUNCTIONS(CHECK_FUNCTION)
SIGHTLINE_GL_OPTIONAL_FUNCTIONS(CHECK_FUNCTION)

TEST(GlApi, ReadsVersionsAsDriversWriteThem) {
  EXPECT_EQ(version_number("4.6.0 NVIDIA 550.54"), 46);
  EXPECT_EQ(version_number("OpenGL ES 3.0 (WebGL 2.0)"), 30);
  EXPECT_EQ(version_number("OpenGL ES-CM 1.1"), 11);
  EXPECT_EQ(version_number("unknown"), 0);
}

}  // namespace
