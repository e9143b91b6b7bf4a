// The inner loop of RayBundle.

/// Notes which rays cross the wall from `a` to `b`, and when. Walls that share a corner put each ray on the
/// same side of it, so none slips between them.
inline void cross_wall(glm::vec2 a, glm::vec2 b, float enter, float leave, Rays& rays) {
  for (int i = 0; i < rays.count; i += lanes) {
    const Floats ax = a.x - load(&rays.start_x[i]);
    const Floats ay = a.y - load(&rays.start_y[i]);
    const Floats bx = b.x - load(&rays.start_x[i]);
    const Floats by = b.y - load(&rays.start_y[i]);
    const Floats side_a = load(&rays.step_x[i]) * ay - load(&rays.step_y[i]) * ax;
    const Floats side_b = load(&rays.step_x[i]) * by - load(&rays.step_y[i]) * bx;
    const Floats u = (ax * by - ay * bx) / (side_b - side_a);
    const Floats crossed = (((side_a > 0) != (side_b > 0)) & (u > 0)) ? all(1) : all(0);
    store(&rays.hit[i], greater(load(&rays.hit[i]), ((u >= enter) & (u < leave)) ? crossed : all(0)));
    store(&rays.before[i], magnitude(load(&rays.before[i]) - (u < enter ? crossed : all(0))));
  }
}
