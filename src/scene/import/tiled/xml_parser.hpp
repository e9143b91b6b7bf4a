// XML as a plain tree. pugixml parses it, but for the web demo, where the browser does.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sightline::detail {

struct XmlElement {
  std::string tag;
  std::size_t line = 0;
  std::vector<std::pair<std::string, std::string>> attributes{};
  std::string text{};
  std::vector<XmlElement> children{};
};

/// Gives the root, or throws a Failure that starts with `name`. No element is deeper than `max_nesting`.
XmlElement parse_xml(const std::string& name, std::string_view text);

}  // namespace sightline::detail
