// Building the mesh: corners in a biased random order (Amenta, Choi and Rote, 2003), then walls by flipping
// the edges that they cross (Sloan, 1993).
#include <algorithm>
#include <utility>

#include "geometry/sort.hpp"
#include "visibility/mesh/mesh.hpp"

namespace sightline::detail {

class MeshBuilder {
 public:
  explicit MeshBuilder(Mesh& mesh) : mesh_(mesh) {}

  void build(std::span<WallRecord> walls, std::span<const std::uint32_t> order) {
    const auto fits = [](const WallRecord& wall) {
      return wall.has_length() && Mesh::surrounds(widen(wall.ends[0])) &&
             Mesh::surrounds(widen(wall.ends[1]));
    };
    std::vector<glm::vec2> corners;
    for (const std::uint32_t index : order) {
      walls[index].meshed = 0;
      if (!fits(walls[index])) continue;
      for (const glm::vec2 corner : walls[index].ends) {
        if (corners.empty() || widen(corner) != widen(corners.back())) corners.push_back(corner);
      }
    }
    mesh_ = {};
    if (corners.empty()) return;

    bounds_ = {corners[0], corners[0]};
    for (const glm::vec2 corner : corners) bounds_ = enclose(bounds_, {corner, corner});
    credit_ = first_credit + credit_per_corner * corners.size();
    make_square(walls, corners.size());
    insert_corners(corners);
    make_hints();
    for (const std::uint32_t index : order) {
      if (fits(walls[index])) walls[index].meshed = insert_wall(walls[index], index) ? 1 : 0;
    }
    for (const std::uint32_t index : order) {
      if (walls[index].meshed != 0 || !fits(walls[index])) continue;
      for (const glm::vec2 corner : walls[index].ends) mesh_.remove_corner_if_bare(widen(corner));
    }
    shorten_edges();
    sort_triangles();
    make_hints();
  }

 private:
  using Kind = Mesh::Location::Kind;

  /// Flipping away k edges can cost k². Walls that cut more than a few pay that out of a credit, which grows
  /// with the number of corners, and stay loose once it is spent. That keeps the whole build near linear.
  static constexpr std::size_t free_crossings = 24;
  static constexpr std::size_t first_credit = 1 << 20;
  static constexpr std::size_t credit_per_corner = 64;

  /// A position along the Z-order curve over the corners' bounds, in 56 bits.
  std::uint64_t curve_position(Vec point) const {
    const Vec size = widen(bounds_.max) - widen(bounds_.min);
    const Vec offset = clamp_between(point, widen(bounds_.min), widen(bounds_.max)) - widen(bounds_.min);
    const auto spread = [scale = (0x1p28 - 1) / std::max(size.x, size.y)](double value) {
      auto bits = static_cast<std::uint64_t>(value * scale);
      bits = (bits | bits << 16) & 0x0000ffff0000ffff;
      bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
      bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
      bits = (bits | bits << 2) & 0x3333333333333333;
      return (bits | bits << 1) & 0x5555555555555555;
    };
    return spread(offset.x) | spread(offset.y) << 1;
  }

  /// Sorts by key alone.
  template <class Item>
  static void sort_keyed(std::vector<std::pair<std::uint64_t, Item>>& keyed) {
    sort_items(keyed.begin(), keyed.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  }

  std::uint32_t add_triangle() {
    const auto first = static_cast<std::uint32_t>(mesh_.links_.size());
    mesh_.links_.resize(first + 3, {{0, 0}, 0, 0});
    mesh_.twins_.resize(first + 3, 0);
    return first;
  }

  void make_square(std::span<const WallRecord> walls, std::size_t corners) {
    mesh_.links_.reserve(6 * corners + 2 * Mesh::first_edge);
    mesh_.twins_.reserve(6 * corners + 2 * Mesh::first_edge);
    while (mesh_.links_.size() < Mesh::first_edge) add_triangle();
    for (std::uint32_t side = 0; side < limit_walls; side += 2) {
      const std::uint32_t edge = add_triangle();
      mesh_.set_corners(edge, widen(walls[side].ends[0]), widen(walls[side].ends[1]),
                        widen(walls[side + 1].ends[1]));
      mesh_.connect(edge, side, 2 * side);
      mesh_.connect(edge + 1, side + 1, 2 * (side + 1));
    }
    mesh_.connect(Mesh::first_edge + 2, Mesh::first_edge + 5, none);
  }

  /// Inserts in rounds that each hold about eight times as many as the last, each along the curve.
  void insert_corners(std::span<const glm::vec2> corners) {
    std::vector<std::pair<std::uint64_t, glm::vec2>> keyed;
    keyed.reserve(corners.size());
    std::uint64_t noise = 1;
    for (const glm::vec2 corner : corners) {
      noise = noise * 6364136223846793005 + 1442695040888963407;
      std::uint64_t round = 15;
      for (std::uint64_t bits = noise; round > 0 && bits >> 61 == 0; bits <<= 3) --round;
      keyed.emplace_back(round << 56 | curve_position(widen(corner)), corner);
    }
    sort_keyed(keyed);
    std::uint32_t edge = Mesh::first_edge;
    for (const auto& [key, corner] : keyed) {
      const Mesh::Location at = mesh_.locate(widen(corner), edge, none);
      if (at.kind != Kind::on_corner) insert_corner(widen(corner), at);
      edge = at.edge;
    }
  }

  void insert_corner(Vec corner, Mesh::Location at) {
    const std::uint32_t ab = at.edge;
    const std::uint32_t bc = add_triangle();
    const std::uint32_t ca = add_triangle();
    const Mesh::Across right = mesh_.across(Mesh::next(ab));
    const Mesh::Across left = mesh_.across(Mesh::previous(ab));
    mesh_.set_corners(bc, mesh_.end(ab), mesh_.apex(ab), corner);
    mesh_.set_corners(ca, mesh_.apex(ab), mesh_.start(ab), corner);
    mesh_.links_[ab].apex = narrow(corner);
    mesh_.connect(bc, right);
    mesh_.connect(ca, left);
    mesh_.connect(Mesh::next(ab), Mesh::previous(bc), none);
    mesh_.connect(Mesh::next(bc), Mesh::previous(ca), none);
    mesh_.connect(Mesh::next(ca), Mesh::previous(ab), none);
    mesh_.suspects_ = {bc, ca};
    if (at.kind == Kind::on_edge) {
      mesh_.flip(ab);  // Its triangle has no area.
      mesh_.suspects_.insert(mesh_.suspects_.end(), {Mesh::previous(ab), Mesh::next(mesh_.twin(ab))});
    } else {
      mesh_.suspects_.push_back(ab);
    }
    mesh_.legalize();
  }

  /// Marks the wall stretch by stretch, from one corner that lies on it to the next.
  bool insert_wall(const WallRecord& wall, std::uint32_t index) {
    Vec from = widen(wall.ends[0]);
    Vec to = widen(wall.ends[1]);
    std::uint32_t spoke = none;
    const WallSide wall_side = 2 * index + (mesh_.find_spoke(from, to, spoke) ? 1 : 0);
    bool begun = false;
    for (;; begun = true) {
      if (mesh_.end(spoke) != to && turn(from, to, mesh_.end(spoke)) != 0) spoke = open_way(spoke, to);
      if (spoke == none || mesh_.is_wall(spoke)) break;
      mesh_.connect(spoke, mesh_.twin(spoke), wall_side);
      if (mesh_.end(spoke) == to) {
        mesh_.legalize();
        return true;
      }
      spoke = mesh_.turn_toward(Mesh::next(spoke), to, none);
    }
    if (begun) mesh_.clear_wall(mesh_.turn_toward(mesh_.locate(from).edge, to, none), to, index);
    mesh_.legalize();
    return false;
  }

  /// Flips until an edge runs from the spoke's corner straight toward `to`. Returns it, or none.
  std::uint32_t open_way(std::uint32_t spoke, Vec to) {
    const Vec from = mesh_.start(spoke);
    strip_.assign(1, Mesh::next(spoke));  // The edges in the way, each as the triangle before it has it.
    while (true) {
      if (mesh_.is_wall(strip_.back())) return none;
      if (strip_.size() > free_crossings) {
        if (credit_ < strip_.size() * strip_.size()) return none;
        --credit_;
      }
      const std::uint32_t entry = mesh_.twin(strip_.back());
      const int side = turn(from, to, mesh_.apex(entry));
      if (side == 0) break;
      strip_.push_back(side > 0 ? Mesh::next(entry) : Mesh::previous(entry));
    }

    const std::size_t cost = strip_.size() * strip_.size();
    if (strip_.size() > free_crossings) credit_ -= std::min(cost, credit_);

    std::uint32_t edge = none;
    for (std::size_t i = 0, tries = 0; !strip_.empty(); ++tries) {
      if (tries > 4 * cost) return none;
      if (i >= strip_.size()) i = 0;
      edge = strip_[i];
      const Vec near = mesh_.apex(edge);
      const Vec far = mesh_.apex(mesh_.twin(edge));
      if (!can_flip(edge)) {
        ++i;
        continue;
      }
      const std::uint32_t beyond = i + 1 < strip_.size() ? mesh_.twin(strip_[i + 1]) : none;
      mesh_.flip(edge);
      mesh_.suspect_triangle(edge);
      mesh_.suspect_triangle(mesh_.twin(edge));
      if (beyond != none) strip_[i + 1] = mesh_.twin(beyond);
      const int near_side = turn(from, to, near);
      if (near_side * turn(from, to, far) < 0) {
        strip_[i++] = near_side > 0 ? edge : mesh_.twin(edge);
      } else {
        strip_.erase(strip_.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    return mesh_.twin(edge);  // The last flip made it.
  }

  Vec centroid(std::uint32_t first) const {
    return (mesh_.apex(first) + mesh_.apex(first + 1) + mesh_.apex(first + 2)) * (1.0 / 3);
  }

  /// Renumbers the sorted triangles' keys by the region that each is in, as walls divide them.
  void key_by_region(std::vector<std::pair<std::uint64_t, std::uint32_t>>& keyed) const {
    std::vector<std::uint32_t> regions(mesh_.links_.size() / 3, none);
    std::vector<std::uint32_t> pending;
    for (std::uint32_t i = 0; i < keyed.size(); ++i) {
      for (pending.push_back(keyed[i].second / 3); !pending.empty();) {
        const std::uint32_t triangle = pending.back();
        pending.pop_back();
        if (regions[triangle] != none) continue;
        regions[triangle] = i;
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
          if (!mesh_.is_wall(edge)) pending.push_back(mesh_.twin(edge) / 3);
        }
      }
      keyed[i].first = std::uint64_t{regions[keyed[i].second / 3]} << 32 | i;
    }
  }

  /// Stores the triangles region by region and along the curve, so that a walk wastes little of any cache
  /// line, and with no memory to spare.
  void sort_triangles() {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    keyed.reserve(mesh_.links_.size() / 3);
    for (std::uint32_t first = Mesh::first_edge; first < mesh_.links_.size(); first += 3) {
      if (!mesh_.is_deleted(first)) keyed.emplace_back(curve_position(centroid(first)), first);
    }
    sort_keyed(keyed);
    key_by_region(keyed);
    sort_keyed(keyed);
    keyed.insert(keyed.begin(), {{0, 0}, {0, 3}});
    std::vector<std::uint32_t> moved_to(mesh_.links_.size() / 3);
    for (std::uint32_t i = 0; i < keyed.size(); ++i) moved_to[keyed[i].second / 3] = 3 * i;
    const auto moved = [&](Mesh::Exit exit) {
      return (exit & Mesh::walled) != 0 ? exit : moved_to[exit / 3] + exit % 3;
    };

    std::vector<Mesh::Link> links;
    std::vector<std::uint32_t> twins;
    links.reserve(3 * keyed.size());
    twins.reserve(3 * keyed.size());
    for (const auto& [key, first] : keyed) {
      for (std::uint32_t edge = first; edge < first + 3; ++edge) {
        const Mesh::Link& link = mesh_.links_[edge];
        links.push_back({link.apex, moved(link.right), moved(link.left)});
        twins.push_back(moved(mesh_.twin(edge)));
      }
    }
    mesh_.links_ = std::move(links);
    mesh_.twins_ = std::move(twins);
  }

  /// A walk crosses an edge about as often as the edge is long, so each quadrilateral gets its shorter
  /// diagonal.
  void shorten_edges() {
    for (std::uint32_t edge = Mesh::first_edge; edge < mesh_.links_.size(); ++edge) {
      if (mesh_.is_deleted(edge - edge % 3) || mesh_.is_wall(edge)) continue;
      const Vec now = mesh_.end(edge) - mesh_.start(edge);
      const Vec other = mesh_.apex(mesh_.twin(edge)) - mesh_.apex(edge);
      if (dot(other, other) < dot(now, now) && can_flip(edge)) mesh_.flip(edge);
    }
  }

  bool can_flip(std::uint32_t edge) const {
    const Vec near = mesh_.apex(edge);
    const Vec far = mesh_.apex(mesh_.twin(edge));
    return turn(near, far, mesh_.start(edge)) < 0 && turn(near, far, mesh_.end(edge)) > 0;
  }

  /// About one cell a triangle. Each starts from a triangle centred in it, or else from its neighbour's.
  void make_hints() {
    Mesh::Hints& hints = mesh_.hints_;
    const Vec size = widen(bounds_.max) - widen(bounds_.min);
    const double cells = static_cast<double>(mesh_.links_.size()) / 3;
    const double step = std::max(std::sqrt(size.x * size.y / cells), std::max(size.x, size.y) / cells);
    hints = {widen(bounds_.min),
             1 / step,
             static_cast<std::uint32_t>(size.x / step) + 1,
             static_cast<std::uint32_t>(size.y / step) + 1,
             {}};
    hints.edges.assign(std::size_t{hints.columns} * hints.rows, none);
    for (std::uint32_t first = Mesh::first_edge; first < mesh_.links_.size(); first += 3) {
      if (const Vec center = centroid(first);
          clamp_between(center, hints.origin, hints.origin + size) == center) {
        hints.edges[hints.cell(center)] = first;
      }
    }
    std::uint32_t edge = Mesh::first_edge;
    for (std::uint32_t row = 0; row < hints.rows; ++row) {
      for (std::uint32_t i = 0; i < hints.columns; ++i) {
        const std::uint32_t column = row % 2 == 0 ? i : hints.columns - 1 - i;
        const Vec center = clamp_between(hints.origin + Vec{column + 0.5, row + 0.5} * step, hints.origin,
                                         widen(bounds_.max));
        std::uint32_t& hint = hints.edges[std::size_t{row} * hints.columns + column];
        edge = mesh_.locate(widen(snap(center)), hint == none ? edge : hint, 64).edge;
        hint = edge - edge % 3;
      }
    }
  }

  Mesh& mesh_;
  Rect bounds_;
  std::size_t credit_ = 0;
  std::vector<std::uint32_t> strip_;
};

void Mesh::build(std::span<WallRecord> walls, std::span<const std::uint32_t> order) {
  MeshBuilder(*this).build(walls, order);
}

}  // namespace sightline::detail
