// Triangles for SDL_RenderGeometry that cover each pixel of a shape exactly once.
#pragma once

#include <SDL.h>

#include <span>
#include <vector>

#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {

/// Points are in the target's pixels.
class SdlMesh {
 public:
  /// SDL's software renderer cuts vertices down to whole pixels, which would fold a fan's thin triangles over
  /// their neighbours. With `whole_pixels`, shapes are cut into rows of trapezoids, which cannot fold.
  explicit SdlMesh(bool whole_pixels) : whole_pixels_(whole_pixels) {}

  /// Empties the mesh. Nothing outside `box` need be covered.
  void start(const PixelBox& box, const Affine& to_texture = {});
  /// For what is added next.
  void set_color(SDL_Color color) { color_ = color; }
  void set_texture(const Affine& to_texture) { to_texture_ = to_texture; }
  /// Recolours what has been added.
  void paint(SDL_Color color);

  /// `outline` is an eye and then its polygon, in the world.
  void add_outline(std::span<const OutlinePoint> outline, const Affine& from_world);
  void add_triangle(Vec a, Vec b, Vec c);
  /// A convex polygon of the world, grown by as much as it and a shape beside it may be rounded. It may cover
  /// a pixel twice.
  void add_grown(std::span<const Vec> convex, const Affine& from_world);
  /// All of the box.
  void add_box();

  /// False if SDL fails.
  bool draw(SDL_Renderer* renderer, SDL_Texture* texture, SDL_BlendMode mode) const;

 private:
  struct Side {
    Vec top;
    Vec bottom;

    double x_at(double y) const { return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y); }
  };

  void add_vertex(Vec point);
  void clip_polygon();
  void add_convex();
  void add_fan(std::span<const OutlinePoint> outline, const Affine& from_world);
  void add_trapezoids();

  bool whole_pixels_;
  Bounds box_;
  Affine to_texture_;
  SDL_Color color_{255, 255, 255, 255};
  std::vector<SDL_Vertex> vertices_;
  std::vector<Vec> polygon_;
  std::vector<Vec> clipped_;
  std::vector<Side> sides_;
  std::vector<double> cuts_;
  std::vector<Vec> crossings_;  // Where a side crosses the top (x) and the bottom (y) of a row of trapezoids.
};

}  // namespace sightline::detail::lighting
