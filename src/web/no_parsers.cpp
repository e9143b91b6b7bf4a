// What the scene reader does in WebAssembly, for which pugixml, zlib and zstd are not built.
#include "scene/failure.hpp"
#include "scene/import/tiled/unpack.hpp"
#include "scene/import/tiled/xml.hpp"

namespace sightline::detail {

constexpr const char* how_to_convert =
    " cannot be read on the web: turn the level into a scene file with `sightline convert LEVEL -o "
    "scene.json`";

std::unique_ptr<JsonDocument> parse_tiled_xml(const std::filesystem::path& file, std::string_view /*text*/) {
  fail(path_text(file) + ": XML" + how_to_convert, ErrorCode::unsupported);
}

std::size_t unpack_into(std::string_view /*method*/, std::string& /*packed*/, std::string& /*bytes*/,
                        const JsonField& data) {
  data.refuse(std::string("a compressed layer") + how_to_convert, ErrorCode::unsupported);
}

}  // namespace sightline::detail
