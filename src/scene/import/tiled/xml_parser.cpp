#include "scene/import/tiled/xml_parser.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "io/text.hpp"
#include "scene/failure.hpp"
#include "scene/json.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

/// It counts lines as it goes, so it takes the elements in the order of the file.
struct XmlCopier {
  const std::string& name;
  std::string_view text;
  std::size_t counted = 0;
  std::size_t line = 1;

  XmlElement copy(const pugi::xml_node& node, std::size_t depth) {
    const std::size_t offset = std::clamp<std::size_t>(node.offset_debug(), counted, text.size());
    line += std::count(text.begin() + std::exchange(counted, offset), text.begin() + offset, '\n');
    if (depth == max_nesting)
      fail(name + ": line " + std::to_string(line) + ": " + too_deep(), ErrorCode::too_large);
    XmlElement element{.tag = node.name(), .line = line, .text = node.child_value()};
    for (const pugi::xml_attribute& attribute : node.attributes())
      element.attributes.emplace_back(attribute.name(), attribute.value());
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) element.children.push_back(copy(child, depth + 1));
    }
    return element;
  }
};

}  // namespace

XmlElement parse_xml(const std::string& name, std::string_view text) {
  pugi::xml_document xml;
  const pugi::xml_parse_result parsed = xml.load_buffer(text.data(), text.size());
  if (!parsed) {
    const bool cut_off = parsed.status != pugi::status_no_document_element &&
                         trimmed(text.substr(std::min<std::size_t>(parsed.offset + 1, text.size()))).empty();
    fail(name + ": " + line_and_column(text, parsed.offset) +
         ": broken XML: " + (cut_off ? "the file ends too soon" : parsed.description()));
  }
  return XmlCopier{name, text}.copy(xml.document_element(), 0);
}

}  // namespace sightline::detail
