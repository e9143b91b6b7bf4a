#include "gl/passes/add_lights.hpp"

namespace sightline::detail::lighting {
namespace {

// These must agree with shaders/sliver.vert. A texel is a vec4.
constexpr int texels_of_lamp = 7;
constexpr int lamps_per_row = 256;

/// Adds the texels or attributes that shaders/lamp.glsl describes.
void put_lamp(std::vector<float>& out, const PlacedLight& light, bool is_viewer, const Affine& to_screen) {
  const PlacedLamp& lamp = light.lamp;
  const glm::vec2 place = narrow(to_screen(light.position));
  // A low sun would make a normal map's slopes glare without limit.
  const double least =
      light.range == 0 ? std::hypot(length(light.position - to_screen.inverse()(Vec{0, 0})), light.height) / 4
                       : 0;
  const auto height = static_cast<float>(
      std::max(std::max(light.height, least) * length(to_screen.transposed({1, 0})), 1e-3));
  put(out, lamp.ahead, lamp.origin_x);
  put(out, lamp.aside, lamp.origin_y);
  is_viewer ? put(out, 0, 0, 0, 1) : put(out, lamp.color[0], lamp.color[1], lamp.color[2], 0);
  put(out, place.x, place.y, height, light.ramp.empty() ? -1 : static_cast<float>(light.first_stop));
  put(out, lamp.shading.range, lamp.shading.half_cone, lamp.shading.fade, lamp.shading.falloff);
}

void put_box(std::vector<float>& out, const Bounds& box) {
  put(out, narrow(box.min).x, narrow(box.min).y, narrow(box.max).x, narrow(box.max).y);
}

Affine world_to_screen(const ScreenLayout& layout) {
  return layout.canvas.from_world.then(layout.screen_to_canvas.inverse());
}

}  // namespace

Result<void> GlAddLights::start(GlFrame& frame) {
  frame.sums = &sums_;
  return sums_.start_drawing(frame.canvas().width, frame.canvas().height);
}

/// Goes through the lights that have casters, or else the rest and the viewers, a texture at a time.
/// `write(light, is_viewer)` adds to the frame's floats, and returns how many quads that makes.
template <class Write>
Result<void> GlAddLights::write_batches(const GlFrame& frame, bool cast, const Write& write) {
  const std::span<const PlacedLight> lights = frame.prepared.lights;
  batches_.assign(1, {0, 0});
  textures_.assign(lights.size(), 0);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (lights[i].texture == nullptr || lights[i].has_casters != cast) continue;
    const Result<GLuint> found = frame.light_textures.find(*lights[i].texture);
    if (!found) return found.error();
    textures_[i] = found.value();
    const auto has_it = [&](const Batch& batch) { return batch.texture == textures_[i]; };
    if (std::none_of(batches_.begin(), batches_.end(), has_it)) batches_.push_back({textures_[i], 0});
  }
  frame.floats.clear();
  int quads = 0;
  for (const PlacedLight& viewer : frame.prepared.viewers) quads += cast ? 0 : write(viewer, true);
  for (Batch& batch : batches_) {
    for (std::size_t i = 0; i < lights.size(); ++i) {
      if (textures_[i] == batch.texture && lights[i].has_casters == cast) quads += write(lights[i], false);
    }
    batch.end = quads;
  }
  return {};
}

void GlAddLights::draw_batches(const GlFrame& frame, GlProgram& program, GlQuads& quads, LightBlend blend) {
  quads.upload(frame.floats);
  frame.blend(blend == LightBlend::brightest ? GL_MAX : GL_FUNC_ADD);
  for (int first = 0; const Batch& batch : batches_) {
    if (batch.end == first) continue;
    program.set("u_has_texture", static_cast<int>(batch.texture != 0));
    program.read_smoothly("u_texture", batch.texture);
    quads.draw(std::exchange(first, batch.end), batch.end);
  }
}

Result<void> GlAddLights::draw_slivers(GlFrame& frame) {
  if (frame.prepared.keeps_lights_apart() && frame.prepared.layout.ceiling == 0) {
    frame.lights = &apart_;
    if (auto started = apart_.start_drawing(frame.canvas().width, frame.canvas().height); !started)
      return started;
  }
  const Affine to_screen = world_to_screen(frame.prepared.layout);
  lamp_texels_.clear();
  int lamps = 0;
  auto written = write_batches(frame, false, [&](const PlacedLight& light, bool is_viewer) {
    const int count = light.lamp.box.empty() ? 0 : static_cast<int>(light.table->size() / sliver_texels);
    if (count == 0) return 0;
    const glm::vec2 centre = narrow(frame.canvas().from_world(light.table_centre));
    put_lamp(lamp_texels_, light, is_viewer, to_screen);
    put_box(lamp_texels_, light.lamp.box.bounds());
    put(lamp_texels_, centre.x, centre.y, 0, 0);
    std::size_t at = frame.floats.size();
    frame.floats.resize(at + std::size_t{4} * count);
    for (int texel = frame.tables.place_of(light.table); at < frame.floats.size();
         at += 4, texel += sliver_texels) {
      frame.floats[at] = static_cast<float>(texel);
      frame.floats[at + 1] = static_cast<float>(lamps);
    }
    ++lamps;
    return count;
  });
  if (!written || frame.floats.empty()) return written;
  const int rows = (lamps + lamps_per_row - 1) / lamps_per_row;
  const int width = std::min(lamps, lamps_per_row) * texels_of_lamp;
  lamp_texels_.resize(std::size_t{4} * width * rows);
  lamps_.bind(lamps_per_row * texels_of_lamp, rows);
  lamps_.upload(width, rows, lamp_texels_.data());

  if (auto used = frame.use(sliver_program_); !used) return used;
  sliver_program_.read("u_lamps", &lamps_);
  draw_batches(frame, sliver_program_, slivers_, LightBlend::add);
  return {};
}

/// Writes a quad for each light that has casters, over `box_of(its box on the canvas)`.
template <class BoxOf>
Result<void> GlAddLights::use_cast(const GlFrame& frame, GlProgram& program, const BoxOf& box_of) {
  const Affine to_screen = world_to_screen(frame.prepared.layout);
  const Vec corner = frame.canvas().to_world(Vec{0, 0});
  auto written = write_batches(frame, true, [&](const PlacedLight& light, bool /*is_viewer*/) {
    const glm::vec2 offset = narrow(corner - light.table_centre);
    put_box(frame.floats, box_of(light.lamp.box.bounds()));
    put(frame.floats, offset.x, offset.y, static_cast<float>(frame.tables.place_of(light.table)), 0);
    put_lamp(frame.floats, light, false, to_screen);
    return 1;
  });
  if (!written) return written;
  if (disc_.name() == 0) disc_.upload(disc_image().size.x, disc_image().size.y, disc_image().texels);
  if (auto used = frame.use(program); !used) return used;
  program.read("u_disc", &disc_);
  return {};
}

Result<void> GlAddLights::draw_lids(GlFrame& frame) {
  const Canvas& canvas = frame.canvas();
  if (auto started = lids_.start_drawing(canvas.width, canvas.height); !started) return started;
  if (auto used = frame.use(lids_program_); !used) return used;
  lids_program_.set("u_lid_table", frame.tables.place_of(frame.prepared.lid_table));
  gl_.Disable(GL_BLEND);
  frame.whole_target.draw();
  frame.lids = &lids_;
  (frame.lights != nullptr ? apart_ : sums_).resume_drawing(canvas.width, canvas.height);
  return {};
}

Result<void> GlAddLights::mix_lights(const GlFrame& frame) {
  const bool dims = frame.prepared.zone_tables[static_cast<int>(ZoneField::light)] != nullptr;
  if (frame.lights == nullptr && !dims) return {};
  sums_.resume_drawing(frame.canvas().width, frame.canvas().height);
  if (auto used = frame.use(mix_program_); !used) return used;
  mix_program_.read("u_lights", frame.lights);
  mix_program_.set("u_dims", 0);
  frame.blend(GL_FUNC_ADD);
  if (frame.lights != nullptr) frame.whole_target.draw();
  mix_program_.set("u_dims", 1);
  gl_.BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
  if (dims) frame.whole_target.draw();
  return {};
}

Result<void> GlAddLights::draw_cast(GlFrame& frame) {
  const PreparedFrame& prepared = frame.prepared;
  if (auto drawn = prepared.lid_table != nullptr ? draw_lids(frame) : Result<void>(); !drawn) return drawn;
  if (std::none_of(prepared.lights.begin(), prepared.lights.end(),
                   [](auto& light) { return light.has_casters; }))
    return mix_lights(frame);
  GlProgram& program = prepared.is_all_flat ? flat_program_
                       : prepared.has_mist  ? mist_program_
                       : prepared.has_glass ? floor_program_
                                            : no_glass_program_;
  if (auto used = use_cast(frame, program, std::identity()); !used) return used;
  program.set("u_target", frame.canvas().width, frame.canvas().height);
  program.set("u_on_canvas", 1);
  draw_batches(frame, program, cast_, prepared.settings.blend);
  return mix_lights(frame);
}

Result<void> GlAddLights::draw_cast(const GlFrame& frame, const GlTexture& feet, double rows) {
  if (frame.prepared.lights.empty()) return {};
  // Any pixel above a light's reach may stand in it, and a body's picture may be lit from beside it.
  const auto all_above = [rows, aside = frame.prepared.widest_body](const Bounds& box) {
    return Bounds{{box.min.x - aside, 0}, {box.max.x + aside, box.max.y / rows + 1}};
  };
  GlProgram& program = frame.prepared.has_mist ? upright_mist_program_ : upright_program_;
  if (auto used = use_cast(frame, program, all_above); !used) return used;
  program.set("u_target", frame.prepared.layout.width, frame.prepared.layout.height);
  program.read("u_feet", &feet);
  draw_batches(frame, program, cast_, frame.prepared.settings.blend);
  return {};
}

}  // namespace sightline::detail::lighting
