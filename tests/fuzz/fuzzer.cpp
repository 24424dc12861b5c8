// The entry points for libFuzzer. An input's first byte picks the target.

#include <filesystem>
#include <format>

#include "support/checkpoints.hpp"

namespace {

const std::vector<graft::test::Target>& targets() {
  static const auto all = [] {
    auto list = graft::test::list_fuzz_targets();
    list.push_back(graft::test::make_checkpoint_target("fuzzed"));
    return list;
  }();
  return all;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  std::filesystem::create_directories("corpus");
  for (int i = 0; i < graft::length(targets()); ++i) {
    graft::write_file(std::format("corpus/sample-{}", i),
                      static_cast<char>(i) + targets()[i].sample);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    if (size == 0) return -1;
    targets()[static_cast<unsigned char>(bytes[0]) % targets().size()].feed({bytes + 1, size - 1});
  } catch (const graft::InputError&) {
    return 0;
  }
  return 0;
}
