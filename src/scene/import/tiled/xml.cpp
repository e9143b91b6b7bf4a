#include "scene/import/tiled/xml.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scene/import/tiled/xml_parser.hpp"

namespace sightline::detail {
namespace {

using Tree = nlohmann::json;

Tree tree_of(const XmlElement& element);

/// Null if it has none.
const std::string* attribute_of(const XmlElement& element, std::string_view name) {
  for (const auto& [key, value] : element.attributes) {
    if (key == name) return &value;
  }
  return nullptr;
}

std::string_view attribute_or(const XmlElement& element, std::string_view name,
                              std::string_view otherwise = "") {
  const std::string* value = attribute_of(element, name);
  return value != nullptr ? *value : otherwise;
}

void copy_attribute(const XmlElement& from, const char* name, Tree& to, const char* key) {
  if (const std::string* value = attribute_of(from, name)) to[key] = *value;
}

template <class Visit>
void for_each_child(const XmlElement& parent, std::string_view tag, const Visit& visit) {
  for (const XmlElement& child : parent.children) {
    if (child.tag == tag) visit(child);
  }
}

Tree& append_to(Tree& parent, const std::string& key, Tree item) {
  Tree& list = parent[key];
  if (!list.is_array()) list = Tree::array();
  list.push_back(std::move(item));
  return list.back();
}

/// As in JSON, the value of a class is an object of its members, and that of a list is an array.
Tree tree_of_property(const XmlElement& property) {
  Tree entry = tree_of(property);
  const std::string_view type = attribute_or(property, "type");
  if (type == "class") {
    Tree members = Tree::object();
    for (Tree& member : entry["properties"]) {
      if (member.is_object() && member["name"].is_string())
        members[member["name"].get<std::string>()] = std::move(member["value"]);
    }
    entry.erase("properties");
    entry["value"] = std::move(members);
  } else if (!entry.contains("value")) {
    entry["value"] = type == "list" ? Tree::array() : Tree(property.text);
  }
  return entry;
}

Tree tree_of_cells(const XmlElement& holder, bool encoded) {
  if (encoded) return holder.text;
  Tree ids = Tree::array();
  for_each_child(holder, "tile", [&](const XmlElement& tile) {
    const std::string_view gid = attribute_or(tile, "gid", "0");
    const std::optional<double> number = parse_number(gid);
    ids.push_back(number ? Tree(*number) : Tree(gid));
  });
  return ids;
}

void add_data(Tree& layer, const XmlElement& data) {
  copy_attribute(data, "encoding", layer, "encoding");
  copy_attribute(data, "compression", layer, "compression");
  const bool encoded = !attribute_or(data, "encoding").empty();
  bool has_chunks = false;
  for_each_child(data, "chunk", [&](const XmlElement& chunk) {
    Tree entry = {{JsonDocument::xml_line, chunk.line}, {"data", tree_of_cells(chunk, encoded)}};
    for (const char* name : {"x", "y", "width", "height"}) copy_attribute(chunk, name, entry, name);
    append_to(layer, "chunks", std::move(entry));
    has_chunks = true;
  });
  if (!has_chunks) layer["data"] = tree_of_cells(data, encoded);
}

void add_image(Tree& parent, const XmlElement& image) {
  copy_attribute(image, "source", parent, "image");
  copy_attribute(image, "width", parent, "imagewidth");
  copy_attribute(image, "height", parent, "imageheight");
  copy_attribute(image, "trans", parent, "transparentcolor");
  for_each_child(image, "data", [&](const XmlElement& data) { parent["imagedata"] = data.text; });
}

/// From "x,y x,y".
Tree tree_of_points(std::string_view text) {
  Tree all = Tree::array();
  for (text = trimmed(text); !text.empty();) {
    const std::string_view pair = text.substr(0, text.find(' '));
    const std::size_t comma = pair.find(',');
    all.push_back(
        {{"x", pair.substr(0, comma)}, {"y", comma == std::string_view::npos ? "" : pair.substr(comma + 1)}});
    text = trimmed(text.substr(pair.size()));
  }
  return all;
}

void add_child(Tree& parent, std::string_view parent_tag, const XmlElement& child) {
  const std::string& tag = child.tag;
  const bool holds_layers = parent_tag == "map" || parent_tag == "group";
  if (holds_layers && (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group")) {
    append_to(parent, "layers", tree_of(child))["type"] = tag == "layer" ? "tilelayer" : tag;
  } else if (parent_tag == "template" || tag == "objectgroup" || tag == "tileoffset" || tag == "grid") {
    parent[tag] = tree_of(child);
  } else if (tag == "tileset" || tag == "tile" || tag == "object" || tag == "wangtile") {
    append_to(parent, tag + "s", tree_of(child));
  } else if (tag == "wangcolor") {
    append_to(parent, "colors", tree_of(child));
  } else if (tag == "wangsets" || tag == "terraintypes") {
    const std::string item = tag == "wangsets" ? "wangset" : "terrain";
    for_each_child(child, item, [&](const XmlElement& one) { append_to(parent, item + "s", tree_of(one)); });
  } else if (tag == "properties") {
    for_each_child(child, "property",
                   [&](const XmlElement& one) { append_to(parent, "properties", tree_of_property(one)); });
  } else if (tag == "item") {
    append_to(parent, "value", tree_of_property(child));
  } else if (tag == "data") {
    add_data(parent, child);
  } else if (tag == "image") {
    add_image(parent, child);
  } else if (tag == "polygon" || tag == "polyline") {
    parent[tag] = tree_of_points(attribute_or(child, "points"));
  } else if (tag == "ellipse" || tag == "capsule" || tag == "point" || tag == "text") {
    parent[tag] = true;
  }
}

Tree tree_of(const XmlElement& element) {
  Tree object = Tree::object();
  for (const auto& [name, value] : element.attributes) object[name] = value;
  object[JsonDocument::xml_line] = element.line;
  for (const XmlElement& child : element.children) add_child(object, element.tag, child);
  return object;
}

}  // namespace

std::unique_ptr<JsonDocument> parse_tiled_xml(const std::filesystem::path& file, std::string_view text) {
  const XmlElement root = parse_xml(path_text(file), text);
  auto tree = std::make_unique<nlohmann::json>(tree_of(root));
  (*tree)["type"] = root.tag;
  return std::make_unique<JsonDocument>(file, std::move(tree));
}

}  // namespace sightline::detail
