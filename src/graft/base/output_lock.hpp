#pragma once

#include <string>

namespace graft {

/// Claims a file for one writer, for as long as the object or its process lives. The lock is on a
/// hidden file beside it, since the file itself gets replaced.
class OutputLock {
 public:
  /// Throws InputError if another writer holds the claim. Devices and pipes need none, and a file
  /// system without locks gives none.
  explicit OutputLock(const std::string& path);
  ~OutputLock();
  OutputLock(const OutputLock&) = delete;
  OutputLock& operator=(const OutputLock&) = delete;

 private:
  std::string lock_path_;
  int descriptor_ = -1;
};

}  // namespace graft
