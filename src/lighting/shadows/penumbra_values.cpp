// The second half of PenumbraBuilder: from the directions in which light passes a corner, to slivers.
#include "lighting/shadows/penumbra.hpp"

namespace sightline::detail::lighting {
namespace {

/// A quintic is fitted at these leans, at their negatives, and at -1 and 1.
constexpr double inner_lean = 0.45;
constexpr double outer_lean = 0.85;

/// The parabola in the square of the lean, constant first, with these values at the two leans and at 1.
std::array<double, 3> parabola_through(double inner, double outer, double last) {
  constexpr double a = inner_lean * inner_lean;
  constexpr double b = outer_lean * outer_lean;
  const double slope = (outer - inner) * (1 / (b - a));
  const double bend = ((last - outer) * (1 / (1 - b)) - slope) * (1 / (1 - a));
  return {inner - slope * a + bend * (a * b), slope - bend * (a + b), bend};
}

/// The first six are the nodes. At the other two, a fit is checked.
constexpr double leans[most_lanes] = {inner_lean, outer_lean, 1, -inner_lean, -outer_lean, -1, 0.1, -0.67};

/// `value(i)` is wanted at `leans[i]`.
template <class Value>
Quintic quintic_through(const Value& value) {
  double even[3];
  double odd[3];
  for (int i = 0; i < 3; ++i) {
    const double right = value(i);
    const double left = value(i + 3);
    even[i] = (right + left) / 2;
    odd[i] = (right - left) * (0.5 / leans[i]);
  }
  const auto [c0, c2, c4] = parabola_through(even[0], even[1], even[2]);
  const auto [c1, c3, c5] = parabola_through(odd[0], odd[1], odd[2]);
  return Quintic::of(c0, c1, c2, c3, c4, c5);
}

}  // namespace

/// The part of a whole disc to one side of a ray changes smoothly across the penumbra. So one sliver can hold
/// both halves, with a step in the middle that cancels the edge of the centre's polygon.
void PenumbraBuilder::add_whole(const Sector& sector, const LitStretch& lit) {
  // At the inner and the outer lean, that part is a half less the lean times these.
  const double squared_sine = 1 - sector.cosine * sector.cosine;
  const double inner = 0.613922 + 0.254571 * squared_sine;
  const double outer = 0.548146 + 0.046677 * squared_sine;
  const auto [c1, c3, c5] = parabola_through(-inner * lit.side, -outer * lit.side, -0.5 * lit.side);
  add_slivers(sector, lit.behind.t, {0, 1}, Quintic::of(-0.5 * lit.side, c1, 0, c3, 0, c5), lit.side);
}

/// Otherwise the value is fitted to each side of the ray that comes from the centre.
void PenumbraBuilder::add_halves(const Sector& sector, const LitStretch& lit) {
  for (double centre_side : {-1.0, 1.0}) {
    Interval t = lit.behind.t;
    t.keep_positive(centre_side * perp_dot(sector.corner, sector.first),
                    centre_side * perp_dot(sector.corner, sector.second));
    if (t.high - t.low > thinnest) fit_value(sector, t, lit.behind, lit.side * centre_side, 4);
  }
}

/// Fits a quintic through six directions, and halves the stretch if it misses either of two more.
void PenumbraBuilder::fit_value(const Sector& sector, Interval t, const NearestHits::Stretch& behind,
                                double sign, int splits_left) {
  LampDisc::Samples mixes;
  // The value may jump at the very ends, so the samples keep a little inside.
  for (int i = 0; i < most_lanes; ++i) mixes[i] = static_cast<float>(0.5 + 0.49999 * leans[i]);
  const std::array ways{sector.direction(t.low), sector.direction(t.high)};
  const LampDisc::Spokes spokes{ways, {behind.nearness(t.low), behind.nearness(t.high)}, sector.corner};
  const LampDisc::Samples areas = disc_.hidden_by(spokes, mixes);
  const double weight = sign * radius_ * radius_ / disc_.area();
  const Quintic value = quintic_through([&](int i) { return areas[i] * weight; });
  const auto miss = [&](int i) { return std::abs(value(leans[i]) - areas[i] * weight); };
  if (splits_left > 0 && std::max(miss(6), miss(7)) > tolerance_ * 0.75) {
    fit_value(sector, {t.low, t.at(0.5)}, behind, sign, splits_left - 1);
    fit_value(sector, {t.at(0.5), t.high}, behind, sign, splits_left - 1);
  } else if (*std::max_element(areas.begin(), areas.end()) * std::abs(weight) > 1e-5) {
    add_slivers(sector, t, t, value, 0);
  }
}

/// One for each wall that ends the rays of a stretch. `value` leans from one end of `fitted` to the other,
/// and `step` is added past the middle of the sector.
void PenumbraBuilder::add_slivers(const Sector& sector, Interval stretch, Interval fitted, Quintic value,
                                  double step) {
  for (const NearestHits::Stretch& ahead : ahead_.over(stretch)) {
    const Interval t = overlap(stretch, ahead.t);
    if (t.high - t.low <= thinnest) continue;
    const Vec lengths{1 / ahead.nearness(t.low), 1 / ahead.nearness(t.high)};
    Sliver sliver{eye_ + sector.corner, sector.first, sector.second, lengths.x, lengths.y, value};
    sliver.step = static_cast<float>(step);
    sliver.out_of_range = ahead.wall < 0;
    if (t.high - t.low < 1) {
      const double first_norm = length(sector.direction(t.low));
      const double second_norm = length(sector.direction(t.high));
      sliver.first = sector.direction(t.low) * (1 / first_norm);
      sliver.second = sector.direction(t.high) * (1 / second_norm);
      sliver.first_length *= first_norm;
      sliver.second_length *= second_norm;
      // The sliver blends unit vectors, and the sector shorter ones.
      const double skew = (first_norm - second_norm) / (first_norm + second_norm);
      const double per_width = 1 / fitted.size();
      const double middle = (t.low + t.high - fitted.low - fitted.high) * per_width;
      const double half = t.size() * per_width;
      sliver.value = quintic_through(
          [&](int i) { return value(middle + half * (leans[i] + skew) / (1 + leans[i] * skew)); });
      if (t.low < 0.5 && t.high > 0.5) {
        const double lean = (1 - t.low - t.high) / t.size();
        sliver.step_lean = static_cast<float>((lean - skew) / (1 - lean * skew));
      } else {
        sliver.value.terms[0] += t.low >= 0.5 ? sliver.step : 0;
        sliver.step = 0;
      }
    }
    if (std::min(sliver.first_length, sliver.second_length) > 1e-9 * radius_) out_->push_back(sliver);
  }
}

}  // namespace sightline::detail::lighting
