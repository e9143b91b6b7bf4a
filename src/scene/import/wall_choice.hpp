// Applies LoadOptions::walls.
//
// Everything in a level that could block light has traits: its layer, its class, its tile and so on. A
// selector names a trait, and the last selector that names any trait of a thing decides about that thing. An
// importer first offers all the traits, then settles the choice, and only then asks about each thing, because
// a plain name in the level outranks any other reading of a selector.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/loader.hpp"

namespace sightline::detail {

using TraitId = std::uint32_t;
using Traits = std::vector<TraitId>;

/// In the order in which they are listed.
enum class TraitKind : std::uint8_t { layer, value, terrain, type, name, property, tile };

struct Trait {
  TraitKind kind = TraitKind::layer;
  std::string label{};
  std::string selector{};
  std::vector<std::string> names{};  ///< Plain names that pick it.
  std::vector<std::string>
      forms{};         ///< Other selectors that pick it, unless they are a plain name of something.
  bool listed = true;  ///< Whether it is fit to be one of LoadedScene::wall_candidates.
};

enum class Blocking : std::uint8_t {
  no,
  yes,
  by_alpha,  ///< Where its picture is opaque.
};

class WallChoice {
 public:
  explicit WallChoice(Loader& loader) : loader_(loader) {}

  /// Offering the same label and selector again gives the same id.
  TraitId offer(Trait trait);
  /// Offers what `prefix:name` or the plain name picks, under the label `noun "name"`.
  TraitId offer(TraitKind kind, std::string_view noun, std::string_view prefix, std::string_view name);
  /// Classes, names and properties are candidates only once this says that something which could block has
  /// them.
  void list(std::span<const TraitId> traits);
  /// Gives a tile's candidate its picture.
  void illustrate(TraitId trait, const Sprite& sprite);
  const Trait& trait(TraitId id) const { return entries_[id].trait; }

  /// Matches the selectors to the traits, and refuses the level if one matches nothing.
  void settle();
  /// Whether the importer's own guess counts.
  bool uses_guess() const { return guess_rank_ > 0; }
  /// Whether a selector names this trait.
  bool is_named(TraitId trait) const { return entries_[trait].rank > 0; }
  /// Whether the thing with these traits blocks light. `guess` is what the importer would say.
  Blocking decide(std::span<const TraitId> traits, Blocking guess) const;
  /// Counts a thing toward WallCandidate::chosen.
  void record(std::span<const TraitId> traits, bool blocks);

  /// Lists the candidates in the loader's result.
  void list_candidates();
  /// If the level has no walls, refuses it or warns, as the options say. `suggestion` is flags to try, or
  /// empty.
  void require_walls(const std::string& suggestion) const;
  bool wants_none() const { return wants_none_; }

 private:
  struct Entry {
    Trait trait;
    std::size_t rank = 0;  ///< Of the last selector that names it, from 2. The implied guess has 1.
    Blocking blocking = Blocking::no;
    bool wanted = false;  ///< Something that could block light has it.
    bool some_block = false;
    bool some_do_not = false;
    int picture = -1;
    Rect source{};
  };

  std::vector<TraitId> matches(const std::string& selector) const;
  std::vector<TraitId> listed_traits() const;
  std::string choices() const;

  Loader& loader_;
  std::vector<Entry> entries_;
  std::map<std::pair<std::string, std::string>, TraitId> known_;
  std::multimap<std::string, TraitId> names_;  ///< In lower case, like `forms_`.
  std::multimap<std::string, TraitId> forms_;
  std::size_t guess_rank_ = 0;
  std::size_t none_rank_ = 0;
  bool wants_none_ = false;
};

/// `--walls` and a selector, quoted if a shell would need that.
std::string walls_flag(std::string_view selector);

}  // namespace sightline::detail
