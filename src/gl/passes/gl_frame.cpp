#include "gl/passes/gl_frame.hpp"

namespace sightline::detail::lighting {

Result<void> GlFrame::use(GlProgram& program) const {
  if (auto used = program.use(); !used) return used;
  const auto set_color = [&](const char* name, Color color) { program.set(name, color.x, color.y, color.z); };
  set_color("u_ambient", prepared.settings.ambient);
  set_color("u_haze", prepared.settings.haze);
  set_color("u_remembered", prepared.settings.remembered);
  set_color("u_unexplored", prepared.settings.unexplored);
  program.set("u_sizes", canvas().width, canvas().height, prepared.layout.width, prepared.layout.height);
  program.set("u_canvas_to_screen", prepared.layout.screen_to_canvas.inverse());
  program.set("u_canvas_to_explored", prepared.explored.from_canvas);
  program.set("u_explored_size", prepared.explored.width, prepared.explored.height);
  program.set("u_has_viewers", static_cast<int>(prepared.has_viewers));
  program.set("u_has_explored", static_cast<int>(explored != nullptr));
  program.set("u_has_normals", static_cast<int>(options.surfaces.normal != 0));
  program.set("u_canvas_to_world", Affine{canvas().to_world.x, canvas().to_world.y});
  const char* const zone_tables[] = {"u_ambient_zones", "u_light_zones", "u_haze_zones"};
  for (std::size_t i = 0; i < prepared.zone_tables.size(); ++i)
    program.set(zone_tables[i], tables.place_of(prepared.zone_tables[i]));
  program.set("u_ramps", tables.place_of(prepared.ramp_table));
  program.set("u_view", prepared.settings.floor, 1 / squash);
  program.set("u_has_lids", static_cast<int>(lids != nullptr));
  program.read("u_lids", lids);
  program.set("u_unseen", tables.place_of(prepared.unseen_table));
  program.set("u_night", tables.place_of(prepared.night_table));
  program.read("u_tables", tables.texture());
  program.read("u_explored", explored);
  program.read_smoothly("u_normal", options.surfaces.normal);
  return {};
}

void GlFrame::blend(GLenum equation) const {
  gl.Enable(GL_BLEND);
  gl.BlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
  gl.BlendEquationSeparate(equation, equation);
}

}  // namespace sightline::detail::lighting
