// Random calls of the C interface, with arguments that are now and then null, stale, negative or NaN.
#pragma once

#include "support/dice.hpp"

namespace sightline::testing {

struct MonkeyTally {
  int answered = 0;
  int refused = 0;
};

/// Aborts if a call gives an unknown status, no message, or a list that cannot be read.
MonkeyTally make_random_calls(Dice& dice, int count);

}  // namespace sightline::testing
