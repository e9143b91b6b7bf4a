#include "scene/import/tiled/xml.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/limits.hpp"

namespace sightline::detail {
namespace {

class XmlConverter {
 public:
  using Tree = nlohmann::json;

  XmlConverter(std::string name, std::string_view text) : name_(std::move(name)), text_(text) {}

  /// Elements must be converted in the order of the file, for the count of lines.
  Tree convert(const pugi::xml_node& element, std::size_t depth) {
    Tree object = Tree::object();
    const std::size_t line = line_of(element);
    if (depth == max_nesting)
      fail(name_ + ": line " + std::to_string(line) + ": " + too_deep(), ErrorCode::too_large);
    for (const pugi::xml_attribute& attribute : element.attributes())
      object[attribute.name()] = attribute.value();
    object[JsonDocument::xml_line] = line;
    for (const pugi::xml_node& child : element.children()) {
      if (child.type() == pugi::node_element) add_child(object, element.name(), child, depth + 1);
    }
    return object;
  }

 private:
  void add_child(Tree& parent, std::string_view parent_tag, const pugi::xml_node& child, std::size_t depth) {
    const std::string tag = child.name();
    const bool holds_layers = parent_tag == "map" || parent_tag == "group";
    if (holds_layers && (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group")) {
      append(parent, "layers", convert(child, depth))["type"] = tag == "layer" ? "tilelayer" : tag;
    } else if (parent_tag == "template" || tag == "objectgroup" || tag == "tileoffset" || tag == "grid") {
      parent[tag] = convert(child, depth);
    } else if (tag == "tileset" || tag == "tile" || tag == "object" || tag == "wangtile") {
      append(parent, tag + "s", convert(child, depth));
    } else if (tag == "wangcolor") {
      append(parent, "colors", convert(child, depth));
    } else if (tag == "wangsets" || tag == "terraintypes") {
      const std::string item = tag == "wangsets" ? "wangset" : "terrain";
      for (const pugi::xml_node& one : child.children(item.c_str()))
        append(parent, item + "s", convert(one, depth));
    } else if (tag == "properties") {
      for (const pugi::xml_node& property : child.children("property"))
        append(parent, "properties", convert_property(property, depth));
    } else if (tag == "item") {
      append(parent, "value", convert_property(child, depth));
    } else if (tag == "data") {
      add_data(parent, child);
    } else if (tag == "image") {
      add_image(parent, child);
    } else if (tag == "polygon" || tag == "polyline") {
      parent[tag] = points(child.attribute("points").value());
    } else if (tag == "ellipse" || tag == "capsule" || tag == "point" || tag == "text") {
      parent[tag] = true;
    }
  }

  /// As in JSON, the value of a class is an object of its members, and that of a list is an array.
  Tree convert_property(const pugi::xml_node& property, std::size_t depth) {
    Tree entry = convert(property, depth);
    const std::string_view type = property.attribute("type").value();
    if (type == "class") {
      Tree members = Tree::object();
      for (Tree& member : entry["properties"]) {
        if (member.is_object() && member["name"].is_string())
          members[member["name"].get<std::string>()] = std::move(member["value"]);
      }
      entry.erase("properties");
      entry["value"] = std::move(members);
    } else if (!entry.contains("value")) {
      entry["value"] = type == "list" ? Tree::array() : Tree(property.child_value());
    }
    return entry;
  }

  static Tree& append(Tree& parent, const std::string& key, Tree item) {
    Tree& list = parent[key];
    if (!list.is_array()) list = Tree::array();
    list.push_back(std::move(item));
    return list.back();
  }

  static void copy_attribute(const pugi::xml_node& from, const char* name, Tree& to, const char* key) {
    if (const pugi::xml_attribute attribute = from.attribute(name)) to[key] = attribute.value();
  }

  void add_data(Tree& layer, const pugi::xml_node& data) {
    copy_attribute(data, "encoding", layer, "encoding");
    copy_attribute(data, "compression", layer, "compression");
    const bool encoded = *data.attribute("encoding").value() != '\0';
    if (!data.child("chunk")) layer["data"] = cells(data, encoded);
    for (const pugi::xml_node& chunk : data.children("chunk")) {
      Tree entry = {{JsonDocument::xml_line, line_of(chunk)}, {"data", cells(chunk, encoded)}};
      for (const char* name : {"x", "y", "width", "height"}) copy_attribute(chunk, name, entry, name);
      append(layer, "chunks", std::move(entry));
    }
  }

  static Tree cells(const pugi::xml_node& holder, bool encoded) {
    if (encoded) return holder.child_value();
    Tree ids = Tree::array();
    for (const pugi::xml_node& tile : holder.children("tile")) {
      const char* gid = tile.attribute("gid").as_string("0");
      const std::optional<double> number = parse_number(gid);
      ids.push_back(number ? Tree(*number) : Tree(gid));
    }
    return ids;
  }

  static void add_image(Tree& parent, const pugi::xml_node& image) {
    copy_attribute(image, "source", parent, "image");
    copy_attribute(image, "width", parent, "imagewidth");
    copy_attribute(image, "height", parent, "imageheight");
    copy_attribute(image, "trans", parent, "transparentcolor");
    if (const pugi::xml_node data = image.child("data")) parent["imagedata"] = data.child_value();
  }

  /// From "x,y x,y".
  static Tree points(std::string_view text) {
    Tree all = Tree::array();
    for (text = trimmed(text); !text.empty();) {
      const std::string_view pair = text.substr(0, text.find(' '));
      const std::size_t comma = pair.find(',');
      all.push_back({{"x", pair.substr(0, comma)},
                     {"y", comma == std::string_view::npos ? "" : pair.substr(comma + 1)}});
      text = trimmed(text.substr(pair.size()));
    }
    return all;
  }

  std::size_t line_of(const pugi::xml_node& element) {
    const std::size_t offset = std::clamp<std::size_t>(element.offset_debug(), counted_, text_.size());
    line_ += std::count(text_.begin() + counted_, text_.begin() + offset, '\n');
    counted_ = offset;
    return line_;
  }

  std::string name_;
  std::string_view text_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

std::unique_ptr<JsonDocument> parse_tiled_xml(const std::filesystem::path& file, std::string_view text) {
  pugi::xml_document xml;
  const pugi::xml_parse_result parsed = xml.load_buffer(text.data(), text.size());
  if (!parsed) {
    const bool cut_off = parsed.status != pugi::status_no_document_element &&
                         trimmed(text.substr(std::min<std::size_t>(parsed.offset + 1, text.size()))).empty();
    fail(path_text(file) + ": " + line_and_column(text, parsed.offset) +
         ": broken XML: " + (cut_off ? "the file ends too soon" : parsed.description()));
  }
  const pugi::xml_node root = xml.document_element();
  auto tree = std::make_unique<nlohmann::json>(XmlConverter(path_text(file), text).convert(root, 0));
  (*tree)["type"] = root.name();
  return std::make_unique<JsonDocument>(file, std::move(tree));
}

}  // namespace sightline::detail
