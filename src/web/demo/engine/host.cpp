// The scene reader's parsers, which are not built for the web, by way of the page.
#include "web/demo/engine/host.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "scene/failure.hpp"
#include "scene/import/tiled/unpack.hpp"
#include "scene/import/tiled/xml_parser.hpp"
#include "scene/limits.hpp"

namespace sightline {
namespace {

/// It replaces this file with its answer, and returns 0 if that is a complaint.
using Host = int (*)(const char* job, std::size_t limit);
constexpr const char* mailbox = "/mailbox";
Host page = nullptr;

detail::XmlElement element_of(const nlohmann::json& given) {
  detail::XmlElement element{given.at("tag"), given.at("line"), given.at("attributes"), given.at("text")};
  for (const nlohmann::json& child : given.at("children")) element.children.push_back(element_of(child));
  return element;
}

}  // namespace

Result<std::string> app::ask_host(const char* job, std::string_view bytes, std::size_t limit) {
  std::ofstream(mailbox, std::ios::binary) << bytes;
  const bool is_done = page(job, limit) != 0;
  Result<std::string> answer = detail::read_whole_file(mailbox);
  std::filesystem::remove(mailbox);
  return is_done || !answer ? answer : Error{ErrorCode::bad_file, answer.value()};
}

detail::XmlElement detail::parse_xml(const std::string& name, std::string_view text) {
  return element_of(
      nlohmann::json::parse(value_or_fail(app::ask_host("xml", text, max_nesting), name + ": ")));
}

std::size_t detail::unpack_into(std::string_view method, std::string& packed, std::string& bytes,
                                const JsonField& data) {
  const Result<std::string> unpacked =
      app::ask_host(method == "zstd" ? "zstd" : "zlib", packed, bytes.size());
  if (!unpacked) data.refuse("cannot unpack the data: " + unpacked.error().message);
  return unpacked.value().copy(bytes.data(), bytes.size());
}

}  // namespace sightline

extern "C" void set_host(sightline::Host host) { sightline::page = host; }
