#include "graft/training/load_module.hpp"

#include <dlfcn.h>
#include <filesystem>
#include <format>
#include <vector>

#include "graft/base/version.hpp"

namespace graft {
namespace {

namespace fs = std::filesystem;

/// Where the dynamic linker looks for the dependencies of the program or shared library that holds
/// this code. dlopen() could search these itself, but it uses its caller's run path, and under a
/// sanitizer the caller is the sanitizer's library.
std::vector<fs::path> list_library_directories() {
  Dl_info symbol{};
  void* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&list_library_directories), &symbol, &object, RTLD_DL_LINKMAP);
  Dl_serinfo size{};
  if (object == nullptr || dlinfo(object, RTLD_DI_SERINFOSIZE, &size) != 0) return {};
  // The list of directories and their names follow the first element, which must hold the size.
  std::vector<Dl_serinfo> list((size.dls_size / sizeof(Dl_serinfo)) + 1, size);
  if (dlinfo(object, RTLD_DI_SERINFO, list.data()) != 0) return {};
  const Dl_serpath* entries = list.front().dls_serpath;
  std::vector<fs::path> directories;
  directories.reserve(size.dls_cnt);
  for (unsigned int i = 0; i < size.dls_cnt; ++i) directories.emplace_back(entries[i].dls_name);
  return directories;
}

}  // namespace

void* load_module(const char* name, const char* symbol, const char* dependency) {
  const std::string file_name = std::format("graft-{}-{}.so", name, version());
  std::error_code ignored;
  std::vector<fs::path> directories = list_library_directories();
  directories.push_back(fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
                        "lib/graft");
  for (const fs::path& directory : directories) {
    const fs::path file = directory / file_name;
    if (!fs::exists(file, ignored)) continue;
    // Open MPI loads plug-ins of its own, which expect its symbols to be global.
    void* handle = dlopen(file.c_str(), RTLD_LAZY | RTLD_GLOBAL);
    if (void* address = handle != nullptr ? dlsym(handle, symbol) : nullptr) return address;
    throw std::runtime_error(
        std::format("cannot load {} ({}). It needs {}: install that, or build graft again with the "
                    "one you have",
                    file.string(), dlerror(), dependency));
  }
  throw MissingModule(std::format(
      "graft's module {} is neither in this program's run path nor in {}. Install {}, and build "
      "graft {} again with -DGRAFT_TRAINER=ON; if the module has only moved, add its directory to "
      "LD_LIBRARY_PATH",
      file_name, directories.back().string(), dependency, version()));
}

}  // namespace graft
