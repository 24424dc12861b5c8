#pragma once

#include <boost/core/noinit_adaptor.hpp>
#include <vector>

namespace graft {

/// A vector whose resize() leaves new elements uninitialised, for scratch space in hot loops.
template <class T>
using Buffer = std::vector<T, boost::noinit_adaptor<std::allocator<T>>>;

/// The size of a container as the `int` that Gecode and our graphs index with.
template <class Container>
int length(const Container& container) {
  return static_cast<int>(container.size());
}

}  // namespace graft
