// The objects behind handles. A handle is a slot in one table and the generation that the slot had when the
// object was made, so one that is stale, made up or of the wrong kind is found out without touching freed
// memory. Looking up takes no lock; only making and destroying do.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "c/arguments.hpp"
#include "sightline/gl.hpp"
#include "sightline/paths.hpp"

namespace sightline::c {

struct FieldObject;
struct SceneObject;

/// For each kind of handle: the type of its object, and its name. The name's address tells the kinds apart.
/// generated/structs.hpp has them all.
template <class Handle>
struct Kind;

struct SlotId {
  std::uint32_t index;
  std::uint32_t generation;
};

SlotId fill_slot(const char* kind, void* object);
/// These two give the object, and refuse a stale handle.
void* find_slot(const char* kind, SlotId id);
void* empty_slot(const char* kind, SlotId id);

template <class Handle>
auto& object(Handle handle) {
  return *static_cast<typename Kind<Handle>::Object*>(
      find_slot(Kind<Handle>::name, {handle.index, handle.generation}));
}

/// Makes an object from `arguments`, and puts its handle in `out`.
template <class Handle, class... Arguments>
void create(Handle* out, Arguments&&... arguments) {
  Handle& handle = required(out, "the pointer for the new handle");
  auto made = std::make_unique<typename Kind<Handle>::Object>(std::forward<Arguments>(arguments)...);
  const SlotId id = fill_slot(Kind<Handle>::name, made.get());
  handle = {id.index, id.generation};
  [[maybe_unused]] const void* owned_by_the_slot = made.release();
}

template <class Handle>
sl_status destroy(Handle handle) {
  return guard([&] {
    if (handle.generation == 0) return;
    delete static_cast<typename Kind<Handle>::Object*>(
        empty_slot(Kind<Handle>::name, {handle.index, handle.generation}));
  });
}

}  // namespace sightline::c
