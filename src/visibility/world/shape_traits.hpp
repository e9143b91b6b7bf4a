// The heights, materials and colours of a world's shapes.
#pragma once

#include <cstdint>
#include <vector>

#include "sightline/world.hpp"

namespace sightline::detail {

/// All of a shape's options but for those that its ShapeRecord holds, which are left at their defaults here.
struct ShapeTraits : ShapeOptions {
  static ShapeTraits of(const ShapeOptions& options) { return {with_record(options, ShapeOptions())}; }

  /// The first, with what a ShapeRecord holds taken from the second.
  template <class Record>
  static ShapeOptions with_record(ShapeOptions options, const Record& record) {
    options.transform = record.transform;
    options.layers = record.layers;
    options.user_data = record.user_data;
    options.enabled = record.enabled;
    options.one_way = record.one_way;
    return options;
  }

  bool is_endless() const { return top >= unlimited_height; }
  /// Whether some query, by its height or its kind, can pass the shape by.
  bool is_raised() const { return !is_structural() || !is_endless(); }
  /// As in WorldChange.
  bool is_structural() const { return bottom == 0 && material == ShapeMaterial::opaque; }
  bool tints() const { return material == ShapeMaterial::glass || material == ShapeMaterial::mist; }
  /// Of an edit to its walls.
  ChangeKind change_kind() const {
    if (material != ShapeMaterial::opaque) return tints() ? ChangeKind::tint : ChangeKind::looks;
    return bottom == 0 ? ChangeKind::structural : ChangeKind::floating;
  }
  bool is_emitting() const { return emission.x > 0 || emission.y > 0 || emission.z > 0; }
  /// Whether the shape gives glow while it is active.
  bool can_glow() const { return is_emitting() && is_structural() && top > 0; }
};

/// The indices of some shapes, in any order.
class ShapeList {
 public:
  std::span<const std::uint32_t> all() const { return shapes_; }
  void add(std::uint32_t shape);
  void remove(std::uint32_t shape);

 private:
  std::vector<std::uint32_t> shapes_;
  std::vector<std::uint32_t> places_;  // For each of those, where it is in that list.
};

/// Traits by the shape's index, and a tally of them. It reaches only to the last shape that has had any but
/// the defaults, so a flat world pays only for the list of its shapes.
class TraitTable {
 public:
  const ShapeTraits& operator[](std::uint32_t shape) const {
    return shape < traits_.size() ? traits_[shape] : defaults_;
  }
  /// All but its `bounds`.
  const WorldSummary& summary() const { return summary_; }

  /// The shapes with no top, in any order.
  std::span<const std::uint32_t> endless() const { return endless_.all(); }
  /// Likewise those of glass or mist.
  std::span<const std::uint32_t> tinting() const { return tinting_.all(); }

  /// A shape is `active` if it is enabled and on some layer.
  void add(std::uint32_t shape, const ShapeTraits& traits, bool active);
  void remove(std::uint32_t shape, bool active);
  /// Call this when a shape turns active, or stops being so.
  void note_activity(std::uint32_t shape, bool active);

 private:
  ShapeTraits defaults_;
  std::vector<ShapeTraits> traits_;
  WorldSummary summary_;
  ShapeList endless_;
  ShapeList tinting_;
};

}  // namespace sightline::detail
