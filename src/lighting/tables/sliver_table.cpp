#include "lighting/tables/sliver_table.hpp"

namespace sightline::detail::lighting {

void write_slivers(const Shadow& shadow, const Bounds& area, std::vector<Sliver>& fan,
                   std::vector<Texel>& out) {
  fan.clear();
  add_fan(shadow.outlines, fan);
  const std::size_t most = (fan.size() + shadow.slivers.size()) * sliver_texels;
  if (most > out.capacity()) out.reserve(2 * most);
  out.resize(most);
  Texel* next = out.data();
  const Vec centre = area.centre();
  const auto write = [&](const Sliver& sliver) {
    const Vec ends[2] = {sliver.first * sliver.first_length, sliver.second * sliver.second_length};
    if (!bounds_of(std::array{Vec{0, 0}, ends[0], ends[1]}).moved(sliver.apex).touches(area)) return;
    const Vec origin = clamp_between(sliver.apex, area.min, area.max);
    const auto plane = [offset = origin - sliver.apex](Vec normal, double at_apex, double more) {
      return texel_of(normal.x, normal.y, dot(normal, offset) + at_apex, more);
    };
    const Vec inward = unit(left_of(ends[1] - ends[0]));
    const Vec longer = sliver.first_length > sliver.second_length ? sliver.first : sliver.second;
    const double per_length = sliver.step == 0 ? 0 : 0.5 / length(sliver.step_direction());
    const std::array<float, 6>& terms = sliver.value.terms;
    *next++ = plane(left_of(sliver.first), 0, origin.x - centre.x);
    *next++ = plane(left_of(sliver.second) * -1, 0, origin.y - centre.y);
    *next++ = plane(inward, -dot(inward, ends[0]), std::max(sliver.first_length, sliver.second_length));
    *next++ = plane(longer, 0, sliver.step);
    *next++ = texel_of(terms[0], terms[1], terms[2], terms[3]);
    *next++ = texel_of(terms[4], terms[5], (1 - sliver.step_lean) * per_length,
                       (1 + sliver.step_lean) * per_length);
  };
  for (const Sliver& sliver : fan) write(sliver);
  for (const Sliver& sliver : shadow.slivers) write(sliver);
  out.resize(next - out.data());
}

}  // namespace sightline::detail::lighting
