#include "lighting/air/air.hpp"

#define SIGHTLINE_KERNELS "lighting/air/air_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {
namespace {

constexpr int most_slices = 256;

/// A texel's width over its height. Summing along the lines of view smooths the air down the screen, but a
/// shaft that runs down it keeps its edges.
constexpr double texel_shape = 0.65;

/// About how many texels all the slices have between them. So a small view has finer air, and costs no more.
double texels_for(const LightingSettings& settings) {
  return std::array{1.25e5, 6e5, 2e6}[static_cast<int>(settings.glow_quality)];
}

double pixel_count(const ScreenLayout& layout) { return static_cast<double>(layout.width) * layout.height; }

/// The pixels that may have air. `depth` is the haze's on the screen.
PixelBox hazy_pixels(const Field& field, const Canvas& screen, double depth,
                     std::vector<std::size_t>& found) {
  if (field.frame().settings.haze != Color(0)) return {0, 0, screen.width, screen.height};
  Bounds box;
  field.zones.find(screen.to_world(Bounds{{0, 0}, screen.area().max + Vec{0, depth}}), found);
  for (const std::size_t number : found) {
    const AmbientZone& zone = field.zones.all()[number];
    if (zone.haze.value_or(Color(0)) == Color(0)) continue;
    for (const glm::vec2 point : zone.points) box.add(screen.from_world(widen(point)));
  }
  return screen.pixels_in({box.min - Vec{0, depth}, box.max});
}

}  // namespace

bool is_air_level(const LightingSettings& settings, const ScreenLayout& layout) {
  const double least_spacing = std::max(std::sqrt(pixel_count(layout) / texels_for(settings)), 1.0);
  return settings.haze_height * layout.pixels_per_height < 2 * least_spacing;
}

void Air::place_lights(Field& field, const ParallelFor& threads) {
  DirectLight& direct = field.direct;
  const Canvas& canvas = slice_frame_.layout.canvas;
  direct.find(canvas.world_area().grown(canvas.pixel), lights_);
  direct.prepare(lights_, threads);
  placed_.resize(lights_.size());
  grow(shadows_, lights_.size());
  for_each_item(threads, lights_.size(), [&](std::size_t i, std::size_t /*task*/) {
    const std::size_t light = lights_[i];
    const Shadow& shadow = direct.shadow(light);
    placed_[i] = direct.is_sun(light)
                     ? place_sun(direct.origin(light), direct.color(light), canvas)
                     : place_lamp(direct.lamp(light), direct.origin(light).radius > 0, shadow, canvas);
    shadows_[i].fill(shadow.outlines, shadow.slivers, false, canvas, placed_[i]);
  });
  slice_frame_.lights = placed_;
}

/// Air over unseen ground would give its lamps away. The viewers are drawn as white lamps in white haze.
void Air::find_sight(const Field& field, Viewers& viewers, const ParallelFor& threads) {
  const Canvas& canvas = slice_frame_.layout.canvas;
  viewers.update(field.frame().viewers, false);
  viewers.find(canvas.world_area().grown(canvas.pixel), found_);
  viewers.shadows.update(field.world(), found_, threads);
  placed_viewers_.clear();
  grow(viewer_shadows_, found_.size());
  for (std::size_t i = 0; i < found_.size(); ++i) {
    const Shadow& shadow = viewers.shadows[found_[i]].shadow;
    PlacedLight& one =
        placed_viewers_.emplace_back(place_lamp(viewers.lamps[found_[i]], false, shadow, canvas));
    one.open = false;
    viewer_shadows_[i].fill(shadow.outlines, {}, false, canvas, one);
  }
  sight_frame_.layout.canvas = canvas;
  sight_frame_.settings.haze = Color(1);
  sight_frame_.has_level_air = true;
  sight_frame_.threads = &threads;
  sight_frame_.lights = placed_viewers_;
  sight_.resize(slice_.width, static_cast<int>(slice_.stride));
  rasterizer_.draw_air(sight_frame_, 0, canvas.height, sight_.values.data(), sight_.stride);
}

void Air::add_slice(Field& field, int slice, float height, float weight, const ParallelFor& threads) {
  const Canvas& canvas = slice_frame_.layout.canvas;
  slice_frame_.settings.floor = height;
  for (const ZoneField kind : {ZoneField::light, ZoneField::haze}) {
    const int i = static_cast<int>(kind);
    slice_frame_.zones[i] = zones_[i].paint(field.zones, kind, slice_frame_.settings, masks_.lids, canvas);
  }
  if (slice_frame_.settings.haze == Color(0) && slice_frame_.zones_of(ZoneField::haze) == nullptr) return;
  masks_.sharpness = 0.9;
  masks_.add(field.direct, canvas, height, slice, lights_, placed_, threads);
  const Rows rows{slice, slice + image_.rows};
  rasterizer_.draw_air(slice_frame_, rows.first, rows.end, slice_.values.data(), slice_.stride);
  if (has_fog(field.frame())) SIGHTLINE_FASTEST(keep_seen)(sight_, slice_);

  const std::size_t first_cut = cuts_.size();
  walls_.keep_apart(height, rows, slice_, cuts_);
  for (AirCut& cut : std::span(cuts_).subspan(first_cut)) {
    cut.row -= slice;
    for (Color& side : cut.sides) side *= weight;
  }
  SIGHTLINE_FASTEST(add_moved_up)(slice_, slice, weight, sums_);
}

/// Blends the sums' columns into the image's. `corner` is where the canvas's first texel starts on the
/// screen.
void Air::widen_sums(Vec corner, const ParallelFor& threads) {
  const std::size_t width = image_.box.x1 - image_.box.x0;
  const std::size_t column_size = std::size_t{3} * image_.rows;
  grow(values_, width * column_size + std::size_t{2} * most_lanes);
  float* const values = values_.data() + most_lanes;
  image_.values = values;
  // From the centre of the first texel to that of a pixel, in texels.
  const auto place_of = [&](double x) { return (x + 0.5 - corner.x) / across_ - 0.5; };
  constexpr std::size_t columns_in_item = 64;
  for_each_item(threads, (width - 1) / columns_in_item + 1, [&](std::size_t item, std::size_t /*task*/) {
    for (std::size_t x = item * columns_in_item; x < std::min((item + 1) * columns_in_item, width); ++x) {
      const double place = place_of(static_cast<double>(image_.box.x0 + x));
      const int left = static_cast<int>(place);
      SIGHTLINE_FASTEST(blend_columns)
      (sums_.column(left), sums_.column(left + 1), static_cast<float>(place - left), column_size,
       values + x * column_size);
    }
  });
  for (const AirCut& cut : cuts_) {
    const auto first = static_cast<int>(std::ceil(corner.x + (cut.column + 0.5) * across_ - 0.5));
    for (int x = std::max(first, image_.box.x0); x < image_.box.x1 && place_of(x) < cut.column + 1; ++x) {
      const auto part = static_cast<float>(place_of(x) - cut.column);
      const Color own = part < cut.between.x ? cut.sides[0] : part > cut.between.y ? cut.sides[1] : Color(0);
      const Color change = own - (cut.sides[0] + (cut.sides[1] - cut.sides[0]) * part);
      for (int c = 0; c < 3; ++c) values[image_.column(x, c) - image_.values + cut.row] += change[c];
    }
  }
}

AirImage Air::paint(Field& field, Viewers& viewers, const ScreenLayout& layout, const ParallelFor& threads) {
  const LightingSettings& settings = field.frame().settings;
  const Canvas screen(layout.width, layout.height,
                      layout.canvas.from_world.then(layout.screen_to_canvas.inverse()));
  const double depth = settings.haze_height * layout.pixels_per_height;
  const double wanted =
      std::max(std::cbrt(pixel_count(layout) * depth / (texel_shape * texels_for(settings))), 1.0);
  // Rows are at least a pixel apart, and slices that were closer would be moved up too far.
  const int slices =
      static_cast<int>(std::clamp<double>(std::min(depth / wanted + 1, depth), 2, most_slices));
  const double spacing = std::max(depth / slices, 1.0);
  across_ = std::max(texel_shape * spacing, 1.0);

  const PixelBox hazy = hazy_pixels(field, screen, depth, found_);
  if (hazy.empty()) return {};

  // The texels keep their places in the world as it scrolls, and are set off from the round numbers where
  // walls tend to lie. A zone's edge is blended over two of them, and the image must be dark past that.
  const Bounds box = screen.pixels_in(hazy.bounds().grown(3 * spacing)).bounds();
  const Vec anchor = screen.from_world(Vec{0, 0}) + Vec{0.3183 * across_, 0.1592 * spacing};
  const auto in_texels = [&](Vec pixels) { return Vec{pixels.x / across_, pixels.y / spacing}; };
  const Vec start = in_texels(box.min - anchor);
  const Vec corner = box.min - Vec{(start.x - std::floor(start.x) + 2) * across_,
                                   (start.y - std::floor(start.y) + 2) * spacing};
  const glm::ivec2 size(narrow(in_texels(box.max - corner)) + 3.0F);
  image_ = {screen.pixels_in({box.min, box.max - Vec{1, 1}}), nullptr, whole_lanes(size.y),
            corner.y + spacing / 2, spacing};
  const Canvas canvas(size.x, image_.rows + slices,
                      screen.from_world.then({{1 / across_, 0}, {0, 1 / spacing}, corner, {0, 0}}));

  slice_frame_.layout.canvas = canvas;
  slice_frame_.settings = settings;
  slice_frame_.has_level_air = true;
  slice_frame_.threads = &threads;
  place_lights(field, threads);
  if (lights_.empty()) return {};
  walls_.find(field, lights_, canvas);
  slice_.resize(canvas.width, whole_lanes(canvas.height));
  if (has_fog(field.frame())) find_sight(field, viewers, threads);
  sums_.resize(canvas.width, image_.rows);
  std::fill(sums_.values.begin(), sums_.values.end(), 0.0F);
  cuts_.clear();
  for (int slice = 1; slice < slices; ++slice) {
    // The first and the last stand for the half slices beyond them too.
    const double weight = (1 + (slice == 1 ? 0.5 : 0) + (slice == slices - 1 ? 0.5 : 0)) / slices;
    const double height = settings.floor + static_cast<double>(settings.haze_height) * slice / slices;
    add_slice(field, slice, static_cast<float>(height), static_cast<float>(weight), threads);
  }
  widen_sums(corner, threads);
  return image_;
}

}  // namespace sightline::detail::lighting
