#include "sightline/polygon.hpp"

#include <algorithm>

#include "geometry/sort.hpp"
#include "visibility/outline/polygon_data.hpp"

namespace sightline {

using detail::Vec;
using detail::widen;

VisibilityPolygon::VisibilityPolygon() noexcept = default;
VisibilityPolygon::VisibilityPolygon(const VisibilityPolygon& other) { *this = other; }
VisibilityPolygon::VisibilityPolygon(VisibilityPolygon&& other) noexcept = default;
VisibilityPolygon& VisibilityPolygon::operator=(VisibilityPolygon&& other) noexcept = default;
VisibilityPolygon::~VisibilityPolygon() = default;

VisibilityPolygon& VisibilityPolygon::operator=(const VisibilityPolygon& other) {
  if (this == &other) return *this;
  data_ = other.data_ ? std::make_unique<detail::PolygonData>() : nullptr;
  if (!data_) return *this;
  // The scratch memory is many times larger than the answer, and is left behind.
  const detail::PolygonData& from = *other.data_;
  data_->eye = from.eye;
  data_->range = from.range;
  data_->spans.copy(from.spans);
  data_->crossings = from.crossings;
  data_->vertices.copy(from.vertices);
  data_->edges.copy(from.edges);
  return *this;
}

bool VisibilityPolygon::empty() const { return vertices().empty(); }

glm::vec2 VisibilityPolygon::eye() const { return data_ ? narrow(data_->eye) : glm::vec2(0, 0); }

std::span<const glm::vec2> VisibilityPolygon::vertices() const {
  if (!data_) return {};
  return {data_->vertices.begin(), data_->vertices.size()};
}

std::span<const Edge> VisibilityPolygon::edges() const {
  if (!data_) return {};
  return {data_->edges.begin(), data_->edges.size()};
}

double VisibilityPolygon::area() const {
  if (empty()) return 0;
  double twice = 0;
  Vec from = widen(vertices().back()) - data_->eye;
  for (const glm::vec2 vertex : vertices()) {
    const Vec to = widen(vertex) - data_->eye;
    twice += from.x * to.y - from.y * to.x;
    from = to;
  }
  return std::max(twice / 2, 0.0);
}

Rect VisibilityPolygon::bounds() const {
  Rect box(eye(), eye());
  for (const glm::vec2 vertex : vertices()) box = enclose(box, {vertex, vertex});
  return box;
}

void VisibilityPolygon::triangle_fan(std::vector<glm::vec2>& out) const {
  out.clear();
  if (empty()) return;
  out.push_back(eye());
  out.insert(out.end(), vertices().begin(), vertices().end());
  out.push_back(vertices().front());
}

void VisibilityPolygon::seen_shapes(std::vector<ShapeId>& out) const {
  out.clear();
  for (const Edge& edge : edges()) {
    if (edge.shape && (out.empty() || out.back() != edge.shape)) out.push_back(edge.shape);
  }
  detail::sort_items(out.begin(), out.end());
  out.erase(std::unique(out.begin(), out.end()), out.end());
}

void VisibilityPolygon::seen_spans(std::vector<Span>& out) const {
  out.clear();
  const std::span<const glm::vec2> points = vertices();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Edge& edge = edges()[i];
    if (edge.shape) out.push_back({{points[i], points[(i + 1) % points.size()]}, edge.shape, edge.wall});
  }
}

}  // namespace sightline
