// load_plugin LIBRARY ARGUMENT...: runs main() of a shared library. Like an interpreter that loads
// a binding, this program links neither graft nor Gecode.

#include <dlfcn.h>

#include <print>

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  void* library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  void* function = library != nullptr ? dlsym(library, "main") : nullptr;
  if (function == nullptr) {
    std::println(stderr, "{}", dlerror());
    return 1;
  }
  return reinterpret_cast<int (*)(int, char**)>(function)(argc - 1, argv + 1);
}
