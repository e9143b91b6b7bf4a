#include "lighting/field/kept_light.hpp"

namespace sightline::detail::lighting {
namespace {

struct KeptNote {
  std::uint64_t version;  // Of the lamp that the values are for, or 0.
  bool is_lit;
};
constexpr std::size_t note_floats = sizeof(KeptNote) / sizeof(float);

}  // namespace

void KeptLight::start() {
  ++calls_;
  if (!std::exchange(is_full_, false)) return;
  for (Entry& entry : entries_) entry.group = {};
  used_ = 0;
}

KeptLight::Group KeptLight::find(std::span<const Spot> spots, ShapeId spared, std::size_t lamps) {
  if (spots.size() < 16 || spots.size() > SpotBlock::most || lamps == 0) return {};
  if (!memory_) {
    memory_.reset(new float[most_floats]);  // NOLINT(modernize-make-unique): that would touch every page
    entries_.resize(4096);
  }
  std::uint64_t hash = spots.size();
  for (const Spot* spot : {&spots.front(), &spots.back()}) {
    for (double value : {spot->at.x, spot->at.y, spot->height}) {
      hash = (hash ^ std::bit_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
    }
  }
  // A group may be in either of two places, and a new one takes the place that has been idle longer.
  Entry* const pair = &entries_[hash % entries_.size() / 2 * 2];
  const bool is_second = pair[0].hash != hash && (pair[1].hash == hash || pair[1].call < pair[0].call);
  Entry& entry = pair[is_second ? 1 : 0];
  if (std::exchange(entry.call, calls_) == calls_) return {};
  if (entry.hash != hash || entry.spared != spared) {
    entry = {hash, calls_, spared, {}};
    return {};
  }
  if (entry.group.count_ == spots.size() && entry.group.lamps_ >= lamps) return entry.group;

  Group group;
  group.memory_ = memory_.get() + used_;
  group.count_ = spots.size();
  group.lamps_ = lamps;
  const std::size_t floats = 3 * spots.size() + lamps * (note_floats + spots.size());
  if (used_ + floats > most_floats) {
    is_full_ = is_full_ || floats < most_floats / 16;
    return {};
  }
  used_ += floats;
  std::fill_n(group.memory_, floats, 0.0F);
  return entry.group = group;
}

float* KeptLight::Group::lamp_memory(std::size_t n) const {
  return memory_ + 3 * count_ + n * (note_floats + count_);
}

/// Every spot comes from floats, so floats hold it exactly.
void KeptLight::Group::match(std::span<const Spot> spots) const {
  if (lamps_ == 0) return;
  int differs = 0;
  float* kept = memory_;
  for (const Spot& spot : spots) {
    for (double value : {spot.at.x, spot.at.y, spot.height}) {
      differs |= static_cast<int>(*kept != static_cast<float>(value));
      *kept++ = static_cast<float>(value);
    }
  }
  for (std::size_t n = 0; n < lamps_ && differs != 0; ++n) std::fill_n(lamp_memory(n), note_floats, 0.0F);
}

bool KeptLight::Group::shine(const DirectLight& direct, std::size_t n, std::size_t lamp,
                             const SpotBlock& spots, BlockLight& out, DirectLight::Scratch& scratch) const {
  if (n >= lamps_ || static_cast<std::size_t>(spots.count) != count_)
    return direct.shine(lamp, spots, out, scratch);
  float* const values = lamp_memory(n) + note_floats;
  KeptNote note{};
  std::memcpy(&note, lamp_memory(n), sizeof note);
  if (direct.is_as_it_was(lamp, note.version, spots.cells.box)) {
    out.colored = false;
    if (note.is_lit) std::copy_n(values, count_, out.channels[0]);
    for (int i = spots.count; i % most_lanes != 0; ++i) out.channels[0][i] = 0;
  } else {
    note.is_lit = direct.shine(lamp, spots, out, scratch);
    if (note.is_lit) std::copy_n(out.channels[0], count_, values);
  }
  note.version = out.colored ? 0 : direct.version(lamp);
  std::memcpy(lamp_memory(n), &note, sizeof note);
  return note.is_lit;
}

}  // namespace sightline::detail::lighting
