// Frames, and the fields and threads that work on them.
#pragma once

#include "c/generated/structs.hpp"

namespace sightline::c {

/// Copies an array into the start of a list, which never shrinks, so that its items' memory serves again.
template <class Struct, class Item>
std::span<const Item> read_each(const Struct* items, std::int32_t count, const char* name,
                                std::vector<Item>& list) {
  check_array(items, count, name);
  const std::size_t stride = count == 0 ? 0 : size_of<Struct>(items);
  for (std::int32_t i = 0; i < count; ++i) {
    const Struct item = read_bytes<Struct>(reinterpret_cast<const char*>(items) + i * stride);
    if (item.size != stride) refuse(std::string("the sizes in ") + name + " differ");
    copy_from_c(item, i < count_of(list) ? list[i] : list.emplace_back());
  }
  return std::span(list).first(count);
}

/// A Frame, with the lists that it points to.
class FrameCopy {
 public:
  /// The result lasts until the next call.
  const Frame& read(const sl_frame* given);
  const Frame& frame() const { return frame_; }

 private:
  std::vector<Light> lights_;
  std::vector<SunLight> suns_;
  std::vector<AmbientZone> zones_;
  std::vector<VisibilityQuery> viewers_;
  Frame frame_;
};

/// For a call that copies the frame again at once. It lasts until this thread's next call.
const Frame& frame_of(const sl_frame* given);

/// A C++ field must not outlast its world or see it edited. This one knows when that has happened.
struct FieldObject {
  explicit FieldObject(ParallelFor threads) : field(std::move(threads)) {}

  LightField field;
  FrameCopy copy;
  sl_world world{};  ///< None while the field is empty.
  sl_explored explored{};
  Revision revision;
};

/// Updates it again if its world has been edited, and refuses if that or its explored map is gone.
LightField& field_of(sl_field handle);

ParallelFor parallel_for_of(const sl_threads* given);

}  // namespace sightline::c
