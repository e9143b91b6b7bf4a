#include "gl/tables.hpp"

namespace sightline::detail::lighting {
namespace {

/// Every driver allows a texture this wide.
constexpr int table_width = 2048;

std::size_t rows_for(std::size_t texels) { return (texels + table_width - 1) / table_width; }

}  // namespace

Result<void> GlTables::upload(const PreparedFrame& frame) {
  wanted_.assign({frame.zone_tables[0], frame.zone_tables[1], frame.zone_tables[2], frame.ramp_table,
                  frame.lid_table, frame.body_table, frame.unseen_table, frame.night_table});
  for (const PlacedLight& light : frame.lights) wanted_.push_back(light.table);
  for (const PlacedLight& viewer : frame.viewers) wanted_.push_back(viewer.table);
  std::erase_if(wanted_, [](const Table* table) { return table == nullptr || table->size() == 0; });
  std::size_t in_use = 0;
  std::size_t changed = 0;
  for (const Table* table : wanted_) {
    grow(held_, table->id + 1);
    in_use += table->size();
    changed += held_[table->id].version == table->version ? 0 : table->size();
  }
  if (changed == 0) return {};
  if (rows_used_ + rows_for(changed) > rows_) {
    // A place goes to the shaders as a float, which holds whole numbers only as far as 8,192 rows.
    const std::size_t most = std::min(gl_.most_texture_size, 8192);
    if (rows_for(in_use) > most)
      return Error{ErrorCode::too_large,
                   "this frame's shadows, lids or zones are too much for an OpenGL texture"};
    if (rows_ < 2 * rows_for(in_use)) rows_ = std::min(4 * rows_for(in_use), most);
    texture_.bind(table_width, static_cast<int>(rows_));
    rows_used_ = 0;
    std::fill(held_.begin(), held_.end(), Held());
  }
  fresh_.clear();
  fresh_.reserve(rows_ * table_width / 2);
  for (const Table* table : wanted_) {
    if (held_[table->id].version == table->version) continue;
    held_[table->id] = {table->version, static_cast<int>(rows_used_ * table_width + fresh_.size())};
    fresh_.insert(fresh_.end(), table->texels.begin(), table->texels.end());
  }
  const std::size_t rows = rows_for(fresh_.size());
  const int width = static_cast<int>(std::min<std::size_t>(fresh_.size(), table_width));
  fresh_.resize(rows * width);
  texture_.upload(width, static_cast<int>(rows), fresh_.data(), static_cast<int>(rows_used_));
  rows_used_ += rows;
  return {};
}

}  // namespace sightline::detail::lighting
