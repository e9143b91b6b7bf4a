#include "lighting/heights/veil.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

bool VeilPainter::paint(const World& world, const Terrain& terrain, const LightOrigin& origin,
                        const Bounds& area, const Canvas& canvas, ByteTiles& veil) {
  terrain_ = &terrain;
  canvas_ = &canvas;
  origin_ = origin;
  if (!find_nearby(world, area)) return false;

  usable_ = ~DiscMask{};
  if (origin.radius > 0) {
    std::array<bool, disc_points> usable{};
    origin.find_usable(world, terrain.casters(), DiscMasks::get().points, DiscMasks::most_spill, usable);
    for (int i = 0; i < disc_points; ++i) usable_[i / 64] ^= std::uint64_t{usable[i] ? 0U : 1U} << i % 64;
    // A lamp in a crack too narrow for any of the points is taken to have no size.
    if ((usable_[0] | usable_[1]) == 0) {
      usable_ = ~DiscMask{};
      origin_.radius = 0;
    }
  }
  paint_surface(terrain.floor(), area, veil);
  for (const Surface& lid : terrain.lids()) {
    // Rays that climb from the highest lid meet nothing.
    const bool is_clear = lid.height >= highest_ && origin.rise(lid.height) >= 0;
    if (!is_clear && lid.shape->bounds.touches(area)) paint_surface(lid, area, veil);
  }
  return true;
}

/// They are sorted by their kind. Returns whether any is part of the veil.
bool VeilPainter::find_nearby(const World& world, const Bounds& area) {
  nearby_.clear();
  highest_ = -1;
  const auto shapes = terrain_->casters().shapes();
  Bounds reach = area;
  if (!origin_.is_sun) reach.enclose(around(origin_.centre, origin_.radius));
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Caster& shape = shapes[i];
    if ((!origin_.is_sun && !shape.bounds.touches(reach)) || !origin_.takes(shape)) continue;
    const bool within = origin_.is_within(world, shape);
    if (within && shape.material == ShapeMaterial::body) continue;
    const PieceKind kind = shape.material == ShapeMaterial::glass ? PieceKind::tints
                           : shape.flat && !origin_.is_sun        ? PieceKind::flat
                                                                  : PieceKind::stops;
    // Only glass lets a disc shine from both sides of its outline.
    const bool holds_part = kind == PieceKind::tints && origin_.may_overlap(shape);
    const bool holds_centre = within && !terrain_->casters().is_on_wall(shape, origin_.centre);
    nearby_.push_back({&shape, i, kind, holds_part || holds_centre});
    if (kind != PieceKind::flat) highest_ = std::max(highest_, shape.top);
  }
  sort_items(nearby_.begin(), nearby_.end(), [](const Nearby& a, const Nearby& b) {
    return std::pair(a.kind, a.number) < std::pair(b.kind, b.number);
  });
  return highest_ >= 0;
}

void VeilPainter::paint_surface(const Surface& surface, const Bounds& area, ByteTiles& veil) {
  const PixelBox tiles = overlap(surface.weight.box, veil.box);
  if (tiles.empty()) return;
  const RayCone cone(origin_,
                     (surface.shape != nullptr ? surface.shape->bounds : area).grown(2 * canvas_->pixel));
  parts_.clear();
  auto nearby = nearby_.begin();
  const auto find_kind = [&](PieceKind kind, const RayCone& rays) {
    for (; nearby != nearby_.end() && nearby->kind == kind; ++nearby) {
      if (rays.may_meet(nearby->shape->bounds, origin_.end())) find_parts(*nearby, surface, rays);
    }
  };
  find_kind(PieceKind::stops, cone);
  // The parts that the light reaches first hide many of the rest.
  if (parts_.size() > 200)
    sort_items(parts_.begin(), parts_.end(), [](const Part& a, const Part& b) { return a.order < b.order; });
  find_kind(PieceKind::tints, cone);
  if (parts_.empty()) return;

  pieces_.start(origin_, *canvas_);
  lists_.start(tiles, usable_);
  for (int y = tiles.y0; y < tiles.y1; ++y) {
    for (int x = tiles.x0; x < tiles.x1; ++x) {
      if (surface.weight.code(x, y) == ByteTiles::zero || veil.code(x, y) == ByteTiles::zero)
        lists_.head(x, y) = TileLists::unwanted;
    }
  }
  const auto list_parts = [&] {
    for (const Part& part : parts_) {
      add_part(part, surface);
      if (!lists_.add_new(pieces_)) return;
    }
  };
  list_parts();

  // Flat shapes matter only where the others cast part of a shadow.
  if (nearby != nearby_.end() && lists_.shrink_to_listed()) {
    const Bounds listed =
        canvas_->to_world(Bounds{widen(glm::vec2(lists_.live.x0, lists_.live.y0)) * tile_side,
                                 widen(glm::vec2(lists_.live.x1, lists_.live.y1)) * tile_side});
    parts_.clear();
    find_kind(PieceKind::flat, RayCone(origin_, listed));
    list_parts();
  }
  lists_.subtract(pieces_, &surface.weight, surface.shape == nullptr, veil);
}

void VeilPainter::find_parts(const Nearby& nearby, const Surface& surface, const RayCone& cone) {
  const Caster& shape = *nearby.shape;
  const std::optional<Passage> passage = origin_.passage(shape, surface.height);
  if (!passage || (&shape == surface.shape && shape.material == ShapeMaterial::body)) return;
  if (!cone.may_meet(shape.bounds, passage->leave)) return;
  const auto add = [&](const Bounds& bounds, const Prism* prism, const CasterWall* wall) {
    if (bounds != shape.bounds && !cone.may_meet(bounds, passage->leave)) return;
    const Vec toward = origin_.toward(bounds.centre());
    parts_.push_back(
        {origin_.is_sun ? -dot(toward, bounds.centre()) : dot(toward, toward), &nearby, prism, wall});
  };
  // Rays from a lamp inside a solid cross its true walls, and not the cuts between its prisms.
  const bool crosses_lid = passage->enter > 0 || surface.height >= shape.top;
  if (!nearby.holds_lamp || crosses_lid) {
    for (const Prism& prism : terrain_->prisms().of(nearby.number)) add(prism.bounds, &prism, nullptr);
  }
  const Bounds& area = terrain_->casters().area();
  const bool all_walls = !shape.solid || nearby.holds_lamp;
  if (!all_walls && (shape.whole || !origin_.is_sun || is_finite(passage->leave))) return;
  for (const CasterWall& wall : terrain_->casters().walls_of(shape)) {
    // The prisms end where the area does, and a sun's shadows come from beyond it.
    if ((!all_walls && area.holds(wall.from) && area.holds(wall.to)) || !origin_.is_blocked_by(shape, wall))
      continue;
    Bounds bounds{wall.from, wall.from};
    bounds.add(wall.to);
    add(bounds, nullptr, &wall);
  }
}

void VeilPainter::add_part(const Part& part, const Surface& surface) {
  const Caster& shape = *part.owner->shape;
  const bool under_lid = shape.lid && surface.height < shape.top;
  const bool lit_lid = under_lid && origin_.rise(shape.top) > 0;
  const Passage passage = origin_.passage(shape, surface.height).value_or(Passage{});
  const PieceList::Subject subject{.shape = &shape,
                                   .kind = part.owner->kind,
                                   .spared = under_lid ? nullptr : terrain_->footprint(part.owner->number),
                                   .passage = passage,
                                   .lit_lid = lit_lid,
                                   .own_lid = &shape == surface.shape};
  if (part.wall != nullptr) return pieces_.add_wall(subject, *part.wall);
  const auto sides = terrain_->prisms().sides_of(*part.prism);
  if (part.owner->holds_lamp) return pieces_.add_lid(subject, sides, subject.passage.enter);
  pieces_.add_prism(subject, sides);
}

}  // namespace sightline::detail::lighting
