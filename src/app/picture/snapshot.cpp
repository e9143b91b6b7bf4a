#include "app/picture/snapshot.hpp"

#include "app/text.hpp"

namespace sightline::app {

Result<void> write_snapshot(const Document& document, const SnapshotOptions& options) {
  if (Result<void> clear = check_not_among(options.file, document.loaded().files); !clear) return clear;
  ThreadPool threads;
  const Result<std::unique_ptr<Canvas>> canvas =
      Canvas::open({.backend = options.backend, .size = options.size, .parallel_for = threads.hook()});
  if (!canvas) return canvas.error();
  Stage stage(document, threads);
  for (const std::string& warning : stage.warnings()) report("warning", warning);
  Shot shot = options.shot;
  shot.view = View::fitting(document.bounds(), options.size);
  if (options.as_the_demo) shot.lamp = stage.lamp().position;
  if (Result<void> drawn = stage.draw(*canvas.value(), shot); !drawn) return drawn;
  const Result<Bitmap> picture = canvas.value()->read();
  return picture ? save_png(picture.value(), options.file) : picture.error();
}

}  // namespace sightline::app
