// The one definition in C++ of tone mapping, for a float or for a vector of them. shaders/composite.frag has
// it again.

/// Changes the red, green and blue of a lit colour.
inline void map_tones(ToneMapping how, float exposure, Floats* color) {
  if (how == ToneMapping::none) return;
  for (int c = 0; c < 3; ++c) color[c] = greater(color[c] * exposure, all(0));
  if (how == ToneMapping::keep_hue) {
    const Floats most = greater(greater(greater(color[0], color[1]), color[2]), all(0.6F));
    const Floats scale = (most - 0.36F) / ((most - 0.2F) * most);
    for (int c = 0; c < 3; ++c) color[c] = color[c] * scale;
    return;
  }
  for (int c = 0; c < 3; ++c) {
    const Floats x = color[c];
    // The second is Krzysztof Narkowicz's fit to ACES.
    color[c] = how == ToneMapping::reinhard ? x / (1 + x)
                                            : x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
  }
}
