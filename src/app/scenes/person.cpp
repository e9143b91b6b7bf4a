#include "app/scenes/person.hpp"

#include <cmath>

namespace sightline::app {

void draw_person(Brush& brush, const Look& look, Facing facing, int frame) {
  const float phase = full_turn * float(frame) / stride_frames;
  const bool side = facing == Facing::right;
  const float swing = std::sin(phase);
  const float bob = -0.5F * std::abs(std::cos(phase));
  const float half = side ? 2.8F : 3.6F;
  for (const float leg : {-1.0F, 1.0F}) {
    const glm::vec2 foot =
        side ? glm::vec2(3 * leg * swing, -0.6F) : glm::vec2(1.7F * leg, leg * swing - 0.8F);
    brush.line({side ? 0 : foot.x, -8}, foot, 2.4F, tone(0x645870, 1 + 0.12F * leg));
    brush.oval(foot + glm::vec2(side ? 0.6F : 0, 0), {1.7F, 1.1F}, tone(0x503424));
  }
  const float hem = look.skirt ? -3 : -6.5F;
  const float flare = half + (look.skirt ? 1.8F : 0.4F);
  brush.polygon({{1 - half, bob - 16},
                 {half - 1, bob - 16},
                 {half, bob - 14},
                 {flare, hem},
                 {-flare, hem},
                 {-half, bob - 14}},
                tone(look.coat));
  if (look.skirt && facing == Facing::toward) brush.box({-2.2F, -10}, {2.2F, -4}, tone(0xfaf0dc));
  brush.box({-half - 0.2F, bob - 10.4F}, {half + 0.2F, bob - 9.4F}, tone(look.skirt ? 0xfaf0dc : 0x503424));
  for (const float arm : {-1.0F, 1.0F}) {
    if (side && arm < 0) continue;
    const glm::vec2 hand = side ? glm::vec2(-2.8F * swing, -9) : glm::vec2(4.6F * arm, -9 - arm * swing);
    brush.line({side ? 0 : 3.4F * arm, bob - 15}, hand, 2, tone(look.coat, 0.8F));
    brush.disc(hand, 1.1F, tone(look.skin));
  }
  const glm::vec2 head(0, bob - 19.4F);
  if (look.skirt)
    brush.oval(head + glm::vec2(side ? -2 : 0, 1.5F), {side ? 3 : 4.8F, 4}, tone(look.hair, 0.85F));
  brush.disc(head, 4.4F, tone(look.hair));
  if (facing != Facing::away) {
    const glm::vec2 face = head + glm::vec2(side ? 1.5F : 0, 1.3F);
    brush.oval(face, {side ? 2.9F : 3.4F, 2.9F}, tone(look.skin));
    for (const float eye : {-1.5F, 1.5F}) {
      if (!side || eye > 0) brush.oval(face + glm::vec2(eye, -0.3F), {0.55F, 0.8F}, tone(0x302030));
    }
  }
  if (!look.hat) return;
  brush.oval(head - glm::vec2(0, 2.2F), {6.4F, 1.7F}, tone(0xe8c470, 0.9F));
  brush.arch(head - glm::vec2(3.2F, 6.2F), head + glm::vec2(3.2F, -2.4F), tone(0xe8c470));
  brush.box(head - glm::vec2(3.2F, 3.4F), head + glm::vec2(3.2F, -2.4F), tone(look.coat));
}

}  // namespace sightline::app
