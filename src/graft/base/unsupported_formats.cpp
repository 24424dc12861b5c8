#include "graft/base/unsupported_formats.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "graft/base/files.hpp"
#include "graft/base/text.hpp"

namespace graft {
namespace {

struct UnsupportedFormat {
  std::string_view name;
  std::string_view extensions;  ///< Each between spaces.
  /// Prefixes of its first non-comment line, in lower case and without white space.
  std::array<std::string_view, 4> signatures = {};
};

constexpr std::array unsupported_formats{
    UnsupportedFormat{
        "a Pajek network", " paj pajek ", {"*vertices", "*network", "*edges", "*arcs"}},
    UnsupportedFormat{"a GML graph", " gml ", {"graph[", "creator\""}},
    UnsupportedFormat{"a GEXF graph", " gexf "},
    UnsupportedFormat{"a GDF graph", " gdf ", {"nodedef>"}},
    UnsupportedFormat{"a LEDA graph", " gw lgr leda ", {"leda.graph"}},
    UnsupportedFormat{"a UCINET DL network", " dl ", {"dln="}},
    UnsupportedFormat{"a Netdraw VNA network", " vna ", {"*nodedata", "*tiedata"}},
    UnsupportedFormat{"a Tulip graph", " tlp ", {"(tlp"}},
    UnsupportedFormat{"a SteinLib instance", " stp ", {"33d32945"}},
    UnsupportedFormat{"a graph6 or sparse6 graph", " g6 s6 d6 graph6 ", {">>graph6", ">>sparse6"}},
    UnsupportedFormat{"a Cytoscape SIF network", " sif "},
    UnsupportedFormat{"a Trivial Graph Format file", " tgf "},
    UnsupportedFormat{"an LGL graph", " lgl "},
    UnsupportedFormat{"an adjacency list", " adjlist adj "},
    UnsupportedFormat{"a hypergraph", " hgr "},
    UnsupportedFormat{"a CNF formula", " cnf wcnf "},
    UnsupportedFormat{"a Harwell-Boeing matrix", " rb hb rua rsa "},
    UnsupportedFormat{"JSON", " json geojson jsonl cyjs ", {"{\"", "[{", "[[", "[\""}},
    UnsupportedFormat{"a GPX or KML map", " gpx kml kmz "},
    UnsupportedFormat{"a spreadsheet", " xlsx xls ods "},
    UnsupportedFormat{"an archive", " zip tar tgz bz2 xz zst 7z "},
    UnsupportedFormat{"binary data",
                      " mat npy npz parquet feather pkl pickle gpickle rds rdata shp "},
};

}  // namespace

void reject_unsupported_format(const std::string& path, std::string_view text,
                               std::string_view advice) {
  constexpr std::size_t prefix_bytes = 4096;
  text = text.substr(0, std::min(prefix_bytes, text.find('\0')));
  Lines lines(path, text);
  lines.next_nonblank("#%");
  std::string prefix = to_lower(lines.line()) + to_lower(lines.rest());
  std::erase_if(prefix, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  // networkx marks its adjacency lists, under any name, with a time stamp on their second line.
  const bool has_timestamp = text.starts_with('#') && text.find("\n# GMT ") == text.find('\n') &&
                             text.find('\n') < text.size();
  const std::string extension = std::format(" {} ", has_timestamp ? "adjlist" : extension_of(path));
  for (const UnsupportedFormat& format : unsupported_formats) {
    const auto matches = [&](std::string_view signature) {
      return !signature.empty() && prefix.starts_with(signature);
    };
    if (format.extensions.find(extension) != std::string_view::npos ||
        std::ranges::any_of(format.signatures, matches)) {
      throw InputError(
          "{} is {}, which graft does not read; {}, or give --format if it is one of those", path,
          format.name, advice);
    }
  }
}

}  // namespace graft
