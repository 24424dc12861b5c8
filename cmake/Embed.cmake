# Script: writes OUTPUT, a source file whose graft::FUNCTION() lists the FILES (separated by "|").
# Each is named by its folder and its name without the extension, as "cover/quality".

string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(path IN LISTS files)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(SIZE ${path} size)
  string(REGEX REPLACE "^.*/([^/]*/[^/]*)\\.[^./]*$" "\\1" name ${path})
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include <span>
#include <vector>

#include \"graft/base/embedded.hpp\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

namespace graft {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static const std::vector<EmbeddedFile> files{
${entries}  };
  return files;
}
}
")
