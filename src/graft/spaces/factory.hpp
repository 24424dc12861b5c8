#pragma once

#include <cstdint>
#include <functional>
#include <gecode/kernel.hh>
#include <iosfwd>
#include <memory>
#include <string>
#include <type_traits>

namespace graft {

/// Makes a user's spaces. Any function converts to it that returns a new space, as a pointer or a
/// std::unique_ptr, given either the path of an instance file or a seed to draw an instance from.
/// If that class has `print(std::ostream&) const`, solutions are printed with it.
struct Factory {
  template <class Make>
    requires(!std::is_same_v<Make, Factory> && (std::is_invocable_v<Make&, const std::string&> ||
                                                std::is_invocable_v<Make&, std::uint64_t>))
  Factory(Make make) {
    if constexpr (std::is_invocable_v<Make&, const std::string&>) {
      use(make, from_file);
    } else {
      use(make, from_seed);
    }
  }

  /// One of these two is set.
  std::function<std::unique_ptr<Gecode::Space>(const std::string& path)> from_file;
  std::function<std::unique_ptr<Gecode::Space>(const std::uint64_t& seed)> from_seed;
  std::function<void(const Gecode::Space&, std::ostream&)> print;

 private:
  template <class Make, class Argument>
  void use(Make make, std::function<std::unique_ptr<Gecode::Space>(const Argument&)>& slot) {
    using Made = std::remove_reference_t<decltype(*make(std::declval<const Argument&>()))>;
    slot = [make](const Argument& argument) mutable {
      return std::unique_ptr<Gecode::Space>(make(argument));
    };
    if constexpr (requires(const Made& space, std::ostream& out) { space.print(out); }) {
      print = [](const Gecode::Space& space, std::ostream& out) {
        static_cast<const Made&>(space).print(out);
      };
    }
  }
};

}  // namespace graft
