#include "app/stage/snapshot.hpp"

#include <fstream>

#include "app/common/text.hpp"

namespace sightline::app {
namespace {

/// A slip of the hand after `-o` must not cost a scene or a level.
Result<void> check_replaceable(const std::filesystem::path& output) {
  std::error_code missing;
  if (detail::lower_case(path_text(output.extension())) == ".png" ||
      !std::filesystem::is_regular_file(output, missing))
    return {};
  std::string start(4, '\0');
  const bool is_empty = std::ifstream(output, std::ios::binary).read(start.data(), 4).gcount() == 0;
  if (is_empty || start == "\x89PNG") return {};
  return Error{ErrorCode::bad_file,
               path_text(output) + ": this is not a PNG file, so it is not written over"};
}

}  // namespace

Result<void> write_snapshot(const Document& document, const SnapshotOptions& options) {
  if (Result<void> clear = check_not_among(options.file, document.loaded().files); !clear) return clear;
  if (Result<void> clear = check_replaceable(options.file); !clear) return clear;
  ThreadPool threads;
  const Result<std::unique_ptr<RenderTarget>> target =
      RenderTarget::open({.backend = options.backend, .size = options.size});
  if (!target) return target.error();
  Stage stage(document, threads);
  for (const std::string& warning : stage.warnings()) report("warning", warning);
  if (options.shot.hour && (document.built_in() == nullptr || !document.built_in()->hour))
    report("warning", document.request().name + ": --hour is ignored: the scene has no time of day");
  Shot shot = options.shot;
  shot.view = document.framing(options.size);
  if (options.as_the_demo) shot.lamp = stage.lamp().position;
  if (Result<void> drawn = stage.draw(*target.value(), shot); !drawn) return drawn;
  const Result<Bitmap> picture = target.value()->read();
  return picture ? save_png(picture.value(), options.file) : picture.error();
}

}  // namespace sightline::app
