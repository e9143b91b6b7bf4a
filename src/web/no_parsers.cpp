// What the scene reader does in the npm package, for which pugixml, zlib and zstd are not built.
#include "scene/failure.hpp"
#include "scene/import/tiled/unpack.hpp"
#include "scene/import/tiled/xml_parser.hpp"

namespace sightline::detail {

constexpr const char* how_to_convert =
    " cannot be read on the web: turn the level into a scene file with `sightline convert LEVEL -o "
    "scene.json`";

XmlElement parse_xml(const std::string& name, std::string_view /*text*/) {
  fail(name + ": XML" + how_to_convert, ErrorCode::unsupported);
}

std::size_t unpack_into(std::string_view /*method*/, std::string& /*packed*/, std::string& /*bytes*/,
                        const JsonField& data) {
  data.refuse(std::string("a compressed layer") + how_to_convert, ErrorCode::unsupported);
}

}  // namespace sightline::detail
