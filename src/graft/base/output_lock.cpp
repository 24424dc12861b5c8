#include "graft/base/output_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <format>
#include <system_error>

#include "graft/base/error.hpp"

namespace graft {
namespace {

bool still_named(int descriptor, const std::string& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

OutputLock::OutputLock(const std::string& path) {
  namespace fs = std::filesystem;
  if (fs::is_other(path)) return;
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  lock_path_ = target.parent_path() / std::format(".{}.lock", target.filename().string());
  while (true) {
    descriptor_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw InputError("cannot write {}: {}", lock_path_, std::generic_category().message(errno));
    }
    const bool taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // The last holder may have removed the lock's file after we opened it.
    if (!taken && still_named(descriptor_, lock_path_)) return;
    close(descriptor_);
    if (taken) {
      throw InputError("another run is writing {}; wait until it ends, or choose another file",
                       path);
    }
  }
}

OutputLock::~OutputLock() {
  if (descriptor_ < 0) return;
  unlink(lock_path_.c_str());
  close(descriptor_);
}

}  // namespace graft
