#include "app/paint/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/common/thread_pool.hpp"
#include "app/paint/sampler.hpp"

namespace sightline::app {
namespace {

constexpr int strip_rows = 32;
constexpr int scans_per_row = 4;
constexpr glm::vec3 level_normal{128, 128, 255};

/// Lays `color` (0 to 255) over a pixel. Neither is premultiplied.
void lay_over(Pixel& pixel, glm::vec3 color, float alpha) {
  if (alpha > 0.999F) {
    pixel = Pixel(glm::min(color, 255.0F) + 0.5F, 255);
    return;
  }
  const float under = float(pixel.a) / 255 * (1 - alpha);
  const float both = alpha + under;
  const glm::vec3 mixed = (color * alpha + glm::vec3(pixel) * under) / both;
  pixel = Pixel(glm::clamp(glm::vec4(mixed, both * 255), 0.0F, 255.0F) + 0.5F);
}

}  // namespace

/// Paints a few rows: each mark becomes coverage, and the coverage is then shaded.
class Drawing::Strip {
 public:
  Strip(const Framing& view, int top, Swatch& out)
      : view_(view),
        top_(top),
        bottom_(std::min(top + strip_rows, view.size.y)),
        out_(out),
        coverage_(static_cast<std::size_t>(strip_rows) * view.size.x) {}

  void paint(const Mark& mark, std::span<const Segment> segments) {
    const double reach =
        mark.kind == Kind::stroke ? half_width(mark.pen) + mark.pen.fade * view_.zoom + 1 : 0;
    const glm::dvec2 one = view_.to_screen(mark.box.min);
    const glm::dvec2 other = view_.to_screen(mark.box.max);
    const glm::dvec2 half =
        Tilt::reach(view_.tilt.flatten, glm::dvec2(mark.box.max) - glm::dvec2(mark.box.min)) * view_.zoom /
        2.0;
    const glm::dvec2 low = (one + other) / 2.0 - half - reach;
    const glm::dvec2 high = (one + other) / 2.0 + half + reach;
    if (high.y < top_ || low.y >= bottom_ || high.x < 0 || low.x >= view_.size.x) return;
    const glm::ivec2 first(floor_within(low.x, 0, view_.size.x), floor_within(low.y, top_, bottom_));
    const glm::ivec2 end(floor_within(high.x + 1, 0, view_.size.x), floor_within(high.y + 1, top_, bottom_));

    if (mark.kind == Kind::fill) cover_inside(segments, first.y, end.y);
    if (mark.kind == Kind::stroke) {
      for (const Segment& segment : segments) cover_line(segment, mark.pen, reach);
    }
    if (mark.swatch == nullptr) {
      each_covered(first, end, [&](int x, int y, float coverage) {
        lay(x, y, mark.pen.color * glm::vec4(255, 255, 255, coverage), mark.kind == Kind::fill);
      });
      return;
    }
    const Sampler sampler(*mark.swatch, mark.source, mark.place, view_, mark.kind == Kind::fill);
    if (mark.kind == Kind::fill) {
      each_covered(first, end, [&](int x, int y, float coverage) { shade(x, y, mark, sampler, coverage); });
      return;
    }
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        if (sampler.covers(sampler.locate(x, y))) shade(x, y, mark, sampler, 1);
      }
    }
  }

 private:
  double half_width(const Pen& pen) const { return (pen.pixels + pen.width * view_.zoom) / 2; }
  float* row(int y) { return &coverage_[static_cast<std::size_t>(y - top_) * view_.size.x]; }

  /// Visits the covered pixels, and clears their coverage for the next mark.
  template <class Visit>
  void each_covered(glm::ivec2 first, glm::ivec2 end, Visit visit) {
    for (int y = first.y; y < end.y; ++y) {
      float* coverage = row(y);
      for (int x = first.x; x < end.x; ++x) {
        if (coverage[x] == 0) continue;
        visit(x, y, std::min(coverage[x], 1.0F));
        coverage[x] = 0;
      }
    }
  }

  void cover_inside(std::span<const Segment> edges, int first_row, int end_row) {
    crossings_.clear();
    for (const Segment& edge : edges) {
      glm::dvec2 a = view_.to_screen(edge.from);
      glm::dvec2 b = view_.to_screen(edge.to);
      if (a.y > b.y) std::swap(a, b);
      const auto scan_after = [&](double y) {
        return floor_within(y * scans_per_row + 0.5, first_row * scans_per_row, end_row * scans_per_row);
      };
      for (int scan = scan_after(a.y), end = scan_after(b.y); scan < end; ++scan) {
        const double along = std::clamp(((scan + 0.5) / scans_per_row - a.y) / (b.y - a.y), 0.0, 1.0);
        crossings_.emplace_back(scan, std::clamp<double>(a.x + (b.x - a.x) * along, 0, view_.size.x));
      }
    }
    std::sort(crossings_.begin(), crossings_.end());
    for (std::size_t i = 0; i + 1 < crossings_.size(); i += 2) {
      float* coverage = row(crossings_[i].first / scans_per_row);
      const float from = crossings_[i].second;
      const float to = crossings_[i + 1].second;
      for (int x = static_cast<int>(from), end = static_cast<int>(std::ceil(to)); x < end; ++x) {
        coverage[x] += (std::min(to, float(x + 1)) - std::max(from, float(x))) / scans_per_row;
      }
    }
  }

  void cover_line(const Segment& segment, const Pen& pen, double reach) {
    glm::dvec2 a = view_.to_screen(segment.from);
    glm::dvec2 b = view_.to_screen(segment.to);
    if (a.y > b.y) std::swap(a, b);
    const glm::dvec2 run = b - a;
    const double squared = std::max(glm::dot(run, run), 1e-12);
    const double fade = pen.fade * view_.zoom + 1;
    const int end_row = floor_within(b.y + reach + 1, top_, bottom_);
    for (int y = floor_within(a.y - reach, top_, bottom_); y < end_row; ++y) {
      // Only the stretch of the line within reach of this row can cover it.
      const double enter = run.y > 0 ? std::clamp((y - reach - a.y) / run.y, 0.0, 1.0) : 0;
      const double leave = run.y > 0 ? std::clamp((y + 1 + reach - a.y) / run.y, 0.0, 1.0) : 1;
      const int end = floor_within(a.x + std::max(run.x * enter, run.x * leave) + reach + 1, 0, view_.size.x);
      float* coverage = row(y);
      for (int x = floor_within(a.x + std::min(run.x * enter, run.x * leave) - reach, 0, end); x < end; ++x) {
        const glm::dvec2 offset = glm::dvec2(x + 0.5, y + 0.5) - a;
        const double away = glm::length(offset - run * std::clamp(glm::dot(offset, run) / squared, 0.0, 1.0));
        const auto strength = float(std::clamp(1 - (away - half_width(pen) + 0.5) / fade, 0.0, 1.0));
        coverage[x] = std::max(coverage[x], pen.fade > 0 ? strength * strength : strength);
      }
    }
  }

  /// `color` is 0 to 255 with an alpha of 0 to 1. What is `level` also hides the relief and emission under
  /// it.
  void lay(int x, int y, glm::vec4 color, bool level, glm::vec3 normal = level_normal,
           glm::vec3 emissive = {0, 0, 0}) {
    if (color.a <= 0) return;
    lay_over(out_.color.at(x, y), color, color.a);
    if (level && !out_.normal.empty()) lay_over(out_.normal.at(x, y), normal, color.a);
    if (level && !out_.emissive.empty()) lay_over(out_.emissive.at(x, y), emissive, color.a);
  }

  void shade(int x, int y, const Mark& mark, const Sampler& sampler, float coverage) {
    const Swatch& swatch = *mark.swatch;
    const glm::vec2 at = sampler.locate(x, y);
    glm::vec4 color = sampler.read(swatch.color, at) * mark.pen.color;
    color.a *= coverage / 255;
    if (out_.normal.empty()) return lay(x, y, color, true);
    lay(x, y, color, true,
        swatch.normal.empty() ? level_normal : sampler.turn(sampler.read(swatch.normal, at)),
        swatch.emissive.empty() ? glm::vec4(0) : sampler.read(swatch.emissive, at));
  }

  const Framing& view_;
  int top_;
  int bottom_;
  Swatch& out_;
  std::vector<float> coverage_;
  std::vector<std::pair<int, float>> crossings_;  // A scan line, and an x on it.
};

bool Drawing::has_relief() const {
  return std::any_of(marks_.begin(), marks_.end(), [](const Mark& mark) {
    return mark.swatch != nullptr && !(mark.swatch->normal.empty() && mark.swatch->emissive.empty());
  });
}

void Drawing::add(Mark mark, std::span<const Segment> segments) {
  if (segments.empty()) return;
  mark.box = box_of(segments);
  mark.first = static_cast<std::uint32_t>(segments_.size());
  mark.count = static_cast<std::uint32_t>(segments.size());
  segments_.insert(segments_.end(), segments.begin(), segments.end());
  marks_.push_back(mark);
}

void Drawing::fill(std::span<const Segment> edges, glm::vec4 color) { add({.pen = {color}}, edges); }

void Drawing::fill(std::span<const Segment> edges, const Swatch& swatch, const Placement& tile,
                   glm::vec4 tint) {
  add({.pen = {tint}, .swatch = &swatch, .source = {{0, 0}, swatch.color.size}, .place = tile}, edges);
}

void Drawing::stroke(std::span<const Segment> segments, const Pen& pen) {
  add({.kind = Kind::stroke, .pen = pen}, segments);
}

void Drawing::stamp(const Swatch& swatch, const Placement& place, glm::vec4 tint) {
  stamp(swatch, {{0, 0}, swatch.color.size}, place, tint);
}

void Drawing::stamp(const Swatch& swatch, const Rect& source, const Placement& place, glm::vec4 tint) {
  const Rect box = enclose({place.origin, place.origin + place.across + place.down},
                           {place.origin + place.across, place.origin + place.down});
  // A level may name texels that its picture lacks.
  const glm::vec2 size(swatch.color.size);
  const Rect held(glm::clamp(glm::round(source.min), glm::vec2(0), size),
                  glm::clamp(glm::round(source.max), glm::vec2(0), size));
  const bool flat = place.across.x * place.down.y == place.across.y * place.down.x;
  if (flat || held.min.x == held.max.x || held.min.y == held.max.y) return;
  marks_.push_back(
      {.kind = Kind::stamp, .box = box, .pen = {tint}, .swatch = &swatch, .source = held, .place = place});
}

void Drawing::paint(const Framing& view, ThreadPool& threads, Swatch& out) const {
  if (empty()) return;
  threads.run((view.size.y + strip_rows - 1) / strip_rows, [&](std::size_t index) {
    Strip strip(view, int(index) * strip_rows, out);
    for (const Mark& mark : marks_) strip.paint(mark, std::span(segments_).subspan(mark.first, mark.count));
  });
}

}  // namespace sightline::app
