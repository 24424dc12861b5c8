// GraphML, streamed through Expat. Boost's reader drops the vertices' ids, and builds a tree of the
// whole file first.

#include <expat.h>

#include <algorithm>
#include <format>
#include <map>
#include <memory>

#include "graft/base/text.hpp"
#include "graft/graph/formats/formats.hpp"
#include "graft/graph/formats/name_table.hpp"
#include "graft/graph/formats/weight_reader.hpp"

namespace graft::formats {
namespace {

/// A <key> element. Several may have one name: networkx declares a key for each value type.
struct Key {
  std::string name;
  std::string domain;  ///< The XML attribute "for".
  std::string default_value = {};

  bool applies_to(std::string_view tag) const {
    return domain.empty() || domain == "all" || domain == tag;
  }
};

std::string_view get_attribute(const char** attributes, std::string_view name) {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (name == pair[0]) return pair[1];
  }
  return "";
}

class GraphmlReader {
 public:
  GraphmlReader(const Lines& lines, ParsedGraph& parsed) : lines_(lines), parsed_(parsed) {}

  void read() {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* tag, const char** attributes) {
          run_callback(self, [&](GraphmlReader& reader) { reader.start_element(tag, attributes); });
        },
        [](void* self, const char* /*tag*/) {
          run_callback(self, [](GraphmlReader& reader) { reader.end_element(); });
        });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      run_callback(self, [&](GraphmlReader& reader) {
        if (reader.text_ != nullptr) reader.text_->append(text, size);
      });
    });
    std::string_view text = lines_.rest();
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    const XML_Status status =
        XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), 1);
    if (exception_) std::rethrow_exception(exception_);
    if (status != XML_STATUS_OK) fail(XML_ErrorString(XML_GetErrorCode(parser_.get())));
    if (graph_count_ == 0) fail("this is not GraphML: there is no <graph> element");
    parsed_.vertex_count = length(parsed_.names);
    vertex_weights_.finish();
    edge_weights_.finish();
  }

 private:
  /// Exceptions must not propagate through Expat, which is C.
  template <class Callback>
  static void run_callback(void* self, Callback callback) {
    auto& reader = *static_cast<GraphmlReader*>(self);
    try {
      if (!reader.exception_) callback(reader);
    } catch (...) {
      reader.exception_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError("{}, line {}: {}", lines_.path(), XML_GetCurrentLineNumber(parser_.get()),
                     cause);
  }

  int read_vertex(const char** attributes, std::string_view name) {
    const std::string_view id = get_attribute(attributes, name);
    if (id.empty()) fail(std::format("an element lacks its '{}'", name));
    const int index = names_.number(id);
    if (index == max_vertices) fail(std::format("over {} vertices", max_vertices));
    return index;
  }

  void start_key(const char** attributes) {
    const std::string id(get_attribute(attributes, "id"));
    if (graph_count_ > 0 && (parsed_.used.edges || parsed_.used.vertices)) {
      fail(std::format("the key '{}' must be declared before the <graph>", make_excerpt(id)));
    }
    const std::string name = to_lower(get_attribute(attributes, "attr.name"));
    const bool use_id = name.empty() || (to_lower(id) == "weight" && !is_weight_title(name));
    const std::string domain(get_attribute(attributes, "for"));
    open_key_ = &keys_.emplace(id, Key{use_id ? id : name, domain})->second;
  }

  /// Starts a <node> or an <edge>. Some exporters write weights as XML attributes.
  void start_graph_element(std::string_view tag, const char** attributes) {
    element_tag_ = tag;
    if (tag == "node") {
      vertex_ = read_vertex(attributes, "id");
    } else {
      parsed_.edges.push_back(
          {read_vertex(attributes, "source"), read_vertex(attributes, "target")});
    }
    attributes_.clear();
    for (const char** pair = attributes; *pair != nullptr; pair += 2) {
      const std::string_view name = pair[0];
      const bool is_structural = name == "id" || name == "directed" || name.starts_with("source") ||
                                 name.starts_with("target") || name.starts_with("parse.");
      if (!is_structural) attributes_.emplace_back(name, pair[1]);
    }
  }

  /// Exporters also use keys that are undeclared, or declared for the other kind of element.
  std::string get_key_name(const std::string& id) const {
    const Key* match = nullptr;
    for (auto [entry, end] = keys_.equal_range(id); entry != end; ++entry) {
      if (entry->second.applies_to(element_tag_)) return entry->second.name;
      match = &entry->second;
    }
    if (match == nullptr) return id;
    const bool used = element_tag_ == "node" ? parsed_.used.vertices : parsed_.used.edges;
    if (used && parse_number(trim(match->default_value))) {
      fail(
          std::format("the key '{}' has a default for <{}>, but is used in <{}>; correct its 'for'",
                      make_excerpt(id), make_excerpt(match->domain), element_tag_));
    }
    return match->name;
  }

  void start_element(std::string_view tag, const char** attributes) {
    constexpr int max_depth = 1000;
    if (++depth_ > max_depth) fail(std::format("elements are nested over {} deep", max_depth));
    // GraphML's elements have the root's namespace prefix, if it has one.
    if (depth_ == 1) prefix_ = tag.substr(0, tag.find(':') + 1);
    if (tag.starts_with(prefix_)) tag.remove_prefix(prefix_.size());
    if (depth_ == 1 && tag != "graphml") {
      fail(std::format("this is not GraphML, but XML with the root <{}>", make_excerpt(tag)));
    }
    if (tag == "hyperedge" || (tag == "graph" && ++graph_count_ > 1)) {
      fail("hyperedges, nested graphs and several graphs in a file are not supported");
    }
    if (text_ != nullptr) return;
    text_depth_ = depth_;
    if (tag == "key" && element_tag_.empty()) {
      start_key(attributes);
    } else if (depth_ == 3 && tag == "default" && open_key_ != nullptr) {
      text_ = &open_key_->default_value;
    } else if (depth_ == 3 && (tag == "node" || tag == "edge")) {
      start_graph_element(tag, attributes);
    } else if (depth_ == 4 && !element_tag_.empty() && tag != "desc") {
      const std::string id(tag == "data" ? get_attribute(attributes, "key") : tag);
      text_ = &attributes_.emplace_back(get_key_name(id), "").second;
    }
  }

  void end_element() {
    if (text_ != nullptr && depth_ == text_depth_) {
      std::ranges::replace(*text_, '\n', ' ');
      text_ = nullptr;
    }
    if (--depth_ == 1) open_key_ = nullptr;
    if (depth_ != 2 || element_tag_.empty()) return;
    for (const auto& [id, key] : keys_) {
      if (key.default_value.empty() || !key.applies_to(element_tag_)) continue;
      const auto overrides_default = [&](const auto& attribute) {
        return attribute.first == key.name && !trim(attribute.second).empty();
      };
      if (std::ranges::none_of(attributes_, overrides_default)) {
        attributes_.emplace_back(key.name, key.default_value);
      }
    }
    if (std::exchange(element_tag_, {}) == "edge") {
      parsed_.edges.back().weight = edge_weights_.read_weight(attributes_).value_or(1);
    } else if (const std::optional<double> weight = vertex_weights_.read_weight(attributes_)) {
      const std::optional<double> previous =
          std::exchange(parsed_.get_vertex_weight(vertex_), weight);
      if (previous && previous != weight) {
        fail(std::format("'{}' is listed with two weights", make_excerpt(parsed_.names[vertex_])));
      }
    }
  }

  const Lines& lines_;
  ParsedGraph& parsed_;
  NameTable names_{parsed_.names};
  WeightReader vertex_weights_{WeightReader::Element::vertex, lines_.path(), parsed_};
  WeightReader edge_weights_{WeightReader::Element::edge, lines_.path(), parsed_};
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::exception_ptr exception_;
  int depth_ = 0;
  int graph_count_ = 0;
  std::string prefix_;
  std::multimap<std::string, Key> keys_;  ///< By id, which vertices and edges may share.
  Key* open_key_ = nullptr;
  std::string element_tag_;      ///< "node" or "edge" inside such an element, otherwise empty.
  Attributes attributes_;        ///< Of that element.
  int vertex_ = 0;               ///< Of the open <node>.
  std::string* text_ = nullptr;  ///< Receives character data, also that of nested elements.
  int text_depth_ = 0;           ///< The depth of the element that set `text_`.
};

}  // namespace

void read_graphml(Lines& lines, ParsedGraph& parsed) { GraphmlReader(lines, parsed).read(); }

}  // namespace graft::formats
