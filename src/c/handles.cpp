#include "c/handles.hpp"

#include <array>
#include <atomic>
#include <limits>
#include <mutex>

namespace sightline::c {
namespace {

struct Slot {
  /// Odd while the slot holds an object. It is stored last, so whoever reads a match may read the rest.
  std::atomic<std::uint32_t> generation = 0;
  std::uint32_t next_free = 0;
  const char* kind = nullptr;
  void* object = nullptr;
};

constexpr std::uint32_t page_size = 1024;
constexpr std::uint32_t most_slots = page_size * page_size;

// Pages never move and are never freed, so a handle may be used while others are made, or as a program ends.
std::array<std::atomic<Slot*>, most_slots / page_size> pages;
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
// There is one thread, and a mutex's errors would add the whole of printf to the download.
struct {
  void lock() {}
  void unlock() {}
} table_lock;
#else
std::mutex table_lock;
#endif
std::uint32_t slot_count = 0;
std::uint32_t first_free = most_slots;

Slot* slot_at(std::uint32_t index) {
  Slot* page = index < most_slots ? pages[index / page_size].load(std::memory_order_acquire) : nullptr;
  return page != nullptr ? page + index % page_size : nullptr;
}

}  // namespace

SlotId fill_slot(const char* kind, void* object) {
  const std::lock_guard lock(table_lock);
  std::uint32_t index = first_free;
  if (index != most_slots) {
    first_free = slot_at(index)->next_free;
  } else {
    if (slot_count == most_slots) refuse("there may be at most 1048576 objects at once", SL_TOO_LARGE);
    if (slot_count % page_size == 0) pages[slot_count / page_size] = new Slot[page_size];
    index = slot_count++;
  }
  Slot& slot = *slot_at(index);
  slot.kind = kind;
  slot.object = object;
  return {index, ++slot.generation};
}

void* find_slot(const char* kind, SlotId id) {
  const Slot* slot = slot_at(id.index);
  if (slot == nullptr || id.generation % 2 == 0 || slot->generation != id.generation || slot->kind != kind)
    refuse(std::string("the ") + kind + " has been destroyed, or was never made", SL_STALE_HANDLE);
  return slot->object;
}

void* empty_slot(const char* kind, SlotId id) {
  const std::lock_guard lock(table_lock);
  void* object = find_slot(kind, id);
  Slot& slot = *slot_at(id.index);
  // A slot that has been through all of its generations is not used again.
  if (slot.generation++ != std::numeric_limits<std::uint32_t>::max())
    slot.next_free = std::exchange(first_free, id.index);
  return object;
}

}  // namespace sightline::c
