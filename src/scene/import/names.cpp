#include "scene/import/names.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace sightline::detail {
namespace {

/// Whether `test` holds for any item of a list that has a space between its items.
template <class Test>
bool any_listed(std::string_view list, Test test) {
  while (!list.empty()) {
    const std::size_t end = std::min(list.find(' '), list.size());
    if (test(list.substr(0, end))) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
}

/// A name, and questions about it. Each takes a list with a space between its items.
class NameParts {
 public:
  explicit NameParts(std::string_view name)
      : lower_(lower_case(name.substr(0, longest))), words_(words_of(name.substr(0, longest))) {}

  /// Anywhere, even within a word.
  bool holds(std::string_view parts) const {
    return any_listed(parts, [&](std::string_view part) { return lower_.find(part) != std::string::npos; });
  }
  bool has_word(std::string_view choices) const {
    return std::any_of(words_.begin(), words_.end(),
                       [&](const std::string& word) { return is_one_of(word, choices); });
  }
  bool ends_in(std::string_view choices) const {
    return !words_.empty() && is_one_of(words_.back(), choices);
  }

 private:
  static constexpr std::size_t longest = 200;

  /// Plurals count.
  static bool is_one_of(std::string_view word, std::string_view choices) {
    return any_listed(choices, [&](std::string_view choice) {
      if (!word.starts_with(choice)) return false;
      const std::string_view rest = word.substr(choice.size());
      return rest.empty() || rest == "s" || (rest == "es" && choice.size() > 2);
    });
  }

  std::string lower_;
  std::vector<std::string> words_;
};

// The lists take in the common misspellings, and the words of a few other languages.

bool says_collision(const NameParts& name) {
  return (name.holds(
              "collis collid colis colid collus kollis kolizj solid occlu impass unpass unwalk nowalk "
              "blocked blocking blocker hitbox shadowcast 碰撞 коллиз Коллиз 충돌 衝突 当たり толкнов") &&
          !name.holds("consolid coliseum")) ||
         name.has_word("coll col collision physics opaque");
}

bool says_wall(const NameParts& name) {
  return (name.holds(
              "wall obstac obstác barrier wänd Wänd стен Стен 墙 壁 벽 "
              "ostacol hindernis przeszkod ściany Ściany репятств стіни Стіни 障碍 障礙 障害 牆 장애물") &&
          !name.holds("wallet swallow")) ||
         name.has_word("mur muro muri pared parede mauer mauern waende muur muren sciany duvar");
}

bool says_backdrop(const NameParts& name) {
  return name.holds(
             "backg backdrop parallax wallpaper backwall wallback bgwall wallbg hintergrund фон Фон 背景") ||
         name.has_word("bg bgd bkg back behind rear distant far sky cloud fondo fundo fond");
}

bool says_ornament(const NameParts& name) {
  return name.holds("deco déco deko decal detail ornament overlay foliage scenery") ||
         name.has_word("fake visual cosmetic") ||
         name.ends_in(
             "shadow shade shading torch lamp light lighting switch trim painting picture banner poster "
             "sign hanging flower plant vine moss crack effect fx");
}

/// Words that make even a collision layer one for the game's logic.
bool says_sensor(const NameParts& name) {
  return name.holds("trigger sensor spawn checkpoint waypoint teleport enemy enemie") ||
         name.has_word(
             "npc camera death dead deadly die kill killer damage dmg hurt hazard spike trap coin pickup "
             "collectable collectible exit portal warp goal finish event ladder");
}

bool says_marker(const NameParts& name) {
  return name.has_word(
      "player hero start begin end item gem key star heart fruit powerup bonus ammo health mob "
      "monster zombie boss character actor marker path patrol zone region message text dialog "
      "dialogue interact interaction transition moving dynamic ui hud flag win");
}

NameKind kind_without_wall_word(const NameParts& name) {
  if (says_backdrop(name)) return NameKind::backdrop;
  if (says_ornament(name)) return NameKind::ornament;
  if (says_sensor(name) || says_marker(name)) return NameKind::marker;
  if (name.has_word(
          "water lava acid liquid river sea ocean empty air glass window climb climbable rope stair "
          "hole pit")) {
    return NameKind::see_through;
  }
  if (name.holds("platform plataform plateform plattform piattaform платформ Платформ") ||
      name.has_word("ledge")) {
    return NameKind::platform;
  }
  if (name.holds("terrain terreno") ||
      name.has_word("ground groundlayer floor surface land dirt earth soil suelo piso chao sol boden")) {
    return NameKind::ground;
  }
  const bool prop = name.has_word(
      "block brick pipe crate box barrel rock stone boulder cliff mountain tree house building fence "
      "pillar column furniture table structure ceiling slope ramp breakable destructible border "
      "bound boundary boundaries static");
  return prop ? NameKind::prop : NameKind::plain;
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char before = ' ';
  const auto small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  for (char letter : name) {
    if (small(letter) || capital(letter)) {
      const bool goes_on = capital(before) || (small(before) && small(letter));
      if (!goes_on) words.emplace_back();
      words.back() += letter;
    }
    before = letter;
  }
  for (std::string& word : words) word = lower_case(word);
  return words;
}

NameSense sense_of(std::string_view text) {
  if (text.empty()) return {};
  const NameParts name(text);
  const bool collision = says_collision(name);
  const bool denial =
      name.has_word("no non not without") || name.holds("nonsolid nocol noncol nonblock unblock");
  if (!collision && !says_wall(name)) {
    if (name.holds("nonwalk notwalk") || (denial && name.holds("walk passable")))
      return {NameKind::collision, true};
    return {name.has_word("walkable passable") ? NameKind::denied : kind_without_wall_word(name)};
  }
  if (denial) return {NameKind::denied};
  if (says_sensor(name)) return {NameKind::marker, true};
  // "decor_solid" is the part of the decor that is solid.
  if (collision && !name.ends_in("shadow light")) return {NameKind::collision, true};
  if (says_backdrop(name)) return {NameKind::backdrop, true};
  if (says_ornament(name) || name.ends_in("item prop stuff accessories window"))
    return {NameKind::ornament, true};
  return {NameKind::wall, true};
}

NameHint hint_of(std::string_view layer_name) {
  const NameParts name(layer_name);
  if (name.holds("ceiling plafond soffitt отолок 天井 天花板 천장") ||
      name.has_word("techo teto decke sufit"))
    return NameHint::ceiling;
  if (name.holds("batiment âtiment edifici edifíci ebäude ebaeude budyn udynk rboles rvores äume здани Здани "
                 "дерев Дерев дома Дома 建筑 建物 房 树 砖 건물 나무") ||
      name.has_word(
          "maison arbre rocher meuble casa arbol roca mueble predio pedra haus baum alberi drzewa")) {
    return NameHint::standing;
  }
  if (name.holds("paviment odłog odlog трав Трав земл Земл дорог Дорог вода Вода монет Монет грок "
                 "地面 地板 草 路 水 床 玩家 金币 바닥") ||
      layer_name.starts_with("пол") || layer_name.starts_with("Пол") ||
      name.has_word(
          "grass road street sand carpet rug flower bridge herbe chemin route sable tapis fleur eau "
          "joueur hierba cesped pasto camino agua flore moneda jugador grama caminho estrada moeda "
          "jogador gras weg wege wasser erba strada acqua trawa droga woda")) {
    return NameHint::flat;
  }
  return NameHint::none;
}

std::string stem_of(std::string_view layer_name) {
  if (NameParts(layer_name)
          .holds("layer calque capa camada ebene livello warstwa laag vrstva réteg katman Слой "
                 "Шар 层 層 レイヤー 레이어"))
    return {};
  std::string stem = lower_case(layer_name.substr(0, 200));
  for (const std::string_view copy :
       {"copy of ", "copie de ", "copia de ", "cópia de ", "kopie von ", " copy"}) {
    if (const std::size_t at = stem.find(copy); at != std::string::npos) stem.erase(at, copy.size());
  }
  return stem.substr(0, stem.find_last_not_of("0123456789 _-#()") + 1);
}

NameSense sense_of_both(NameSense first, NameSense second) {
  const bool outranked = first.kind == NameKind::plain || (!first.is_other() && second.kind > first.kind);
  return outranked ? second : first;
}

bool names_light(std::string_view name) {
  if (name.empty()) return false;
  return NameParts(name).ends_in("light spotlight pointlight lightsource") ||
         words_of(name) == std::vector<std::string>{"light", "source"} || lower_case(name) == "light2d";
}

bool names_paint(std::string_view name) {
  if (name.empty()) return false;
  const NameParts parts(name);
  return parts.holds("collis collid colis kollis hitbox occlu blocker") ||
         parts.has_word("mask meta debug marker");
}

bool names_editor_marks(std::string_view name) {
  if (name.empty()) return false;
  const NameParts parts(name);
  return parts.holds("spawnp spawnl waypoint") || parts.has_word("spawn spawning trigger marker meta") ||
         (parts.has_word("start starting") && parts.has_word("player position point"));
}

WallRole role_named(std::string_view name) {
  if (name.empty()) return WallRole::wall;
  const NameParts parts(name);
  if (parts.ends_in("door")) return WallRole::door;
  return parts.ends_in("window") ? WallRole::window : WallRole::wall;
}

}  // namespace sightline::detail
