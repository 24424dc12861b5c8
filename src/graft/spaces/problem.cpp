#include <sys/mman.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <format>
#include <system_error>

#include "graft/base/files.hpp"
#include "graft/brancher/attachment.hpp"
#include "graft/encodings/general.hpp"
#include "graft/search/space_instance.hpp"
#include "graft/spaces/refinements.hpp"

namespace graft {
namespace {

/// An anonymous in-memory file, for a constructor that takes a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text) : descriptor_(memfd_create("instance", MFD_CLOEXEC)) {
    if (write(descriptor_, text.data(), text.size()) == std::ssize(text)) return;
    const int error = errno;
    close(descriptor_);
    throw std::system_error(error, std::generic_category(), "cannot keep a generated instance");
  }
  ~MemoryFile() { close(descriptor_); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  std::string path() const { return std::format("/proc/self/fd/{}", descriptor_); }

 private:
  int descriptor_;
};

/// A user's constructor may use static data, as Gecode's examples do, so only one runs at a time.
template <class Make>
SubproblemPtr construct(const Make& make, const std::string& source) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  try {
    std::unique_ptr<Gecode::Space> space = make();
    if (!space) throw InputError("the factory made no space");
    return adopt(std::move(space));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError("{}: {}", source, error.what());
  }
}

class UserInstance : public SpaceInstance {
 public:
  UserInstance(Source source, std::shared_ptr<const Refinements> refinements)
      : SpaceInstance(std::move(source)), refinements_(std::move(refinements)) {
    facts.uses_general_search = !refinements_->neighbourhoods;
  }

  std::optional<double> objective_of(const CostedSolution& found) const override {
    if (!found.space) throw std::logic_error("the neighbourhoods keep no solved space");
    if (refinements_->check && !refinements_->check(*found.space)) return std::nullopt;
    return SpaceInstance::objective_of(found);
  }

  std::unique_ptr<Neighbourhoods> neighbourhoods(const ModelOptions& options) const override {
    return refinements_->neighbourhoods ? refinements_->neighbourhoods(root(options))
                                        : SpaceInstance::neighbourhoods(options);
  }

 private:
  std::shared_ptr<const Refinements> refinements_;
};

class UserProblem : public Problem {
 public:
  UserProblem(Factory factory, Refinements refinements, std::string name)
      : factory_(std::move(factory)),
        refinements_(std::make_shared<const Refinements>(std::move(refinements))),
        name_(std::move(name)) {}

  std::string name() const override { return name_; }
  std::string extension() const override {
    return refinements_->extension.empty() ? "txt" : refinements_->extension;
  }
  bool reads(const std::string& path) const override {
    return refinements_->extension.empty() || path.ends_with("." + refinements_->extension);
  }
  bool has_own_search() const override { return get_declarations()->has_own_branchers; }

  bool uses_general_search() const override { return !refinements_->neighbourhoods; }
  bool takes_general_policy() const override {
    return uses_general_search() && !refinements_->rule && !refinements_->encoding;
  }

  std::unique_ptr<Instance> read_with(const std::string& path,
                                      const ReadOptions& options) const override {
    if (options.unweighted)
      throw InputError("{} reads its files itself, and takes no --unweighted", name_);
    return Problem::read_with(path, options);
  }
  std::unique_ptr<Instance> read(const std::string& path,
                                 const std::string& format) const override {
    if (!format.empty())
      throw InputError("{} reads its files itself, and takes no --format", name_);
    if (factory_.from_seed) return make_from_seed(parse_seed(path));
    // A constructor that cannot open its file often builds an empty model. But some take a size or
    // the name of built-in data, which is a plain word.
    const bool is_file =
        std::filesystem::exists(path) || path.find_first_of("./") != std::string::npos;
    const auto make = [path, from_file = factory_.from_file] { return from_file(path); };
    if (std::filesystem::is_other(path)) return make_from_text(read_file(path), path);
    return instance(make, path, is_file ? read_file(path) : path);
  }

  std::unique_ptr<Instance> generate(const std::string& family, Random& random) const override {
    if (factory_.from_seed)
      return make_from_seed(random.draw_index(std::numeric_limits<int>::max()));
    if (!refinements_->generate)
      throw InputError("{} has no generator; give it instance files", name_);
    return make_from_text(refinements_->generate(family, random), family);
  }

  Encoding encoding(Objective /*objective*/) const override {
    return refinements_->encoding ? *refinements_->encoding
                                  : general_encoding(get_declarations()->feature_names);
  }
  Encoding encoding_for(const Policy& policy) const override {
    Encoding preferred = encoding(policy.objective);
    return preferred.schema.name == policy.schema.name ? preferred
                                                       : resolve_encoding(policy.schema);
  }
  Scorer rule(Objective /*objective*/) const override {
    return refinements_->rule ? refinements_->rule : make_general_rule();
  }
  std::optional<Policy> policy(Objective objective) const override {
    const std::shared_ptr<const Policy> named = get_declarations()->policy;
    return named && named->objective == objective ? std::optional(*named) : std::nullopt;
  }

 private:
  std::shared_ptr<const ModelDeclarations> get_declarations() const {
    if (std::shared_ptr<const ModelDeclarations> declared = declarations_) return declared;
    return std::make_shared<ModelDeclarations>(ModelDeclarations{{}, nullptr, true});
  }

  /// The argument is the seed itself, or a file that holds it, as `generate` writes them.
  std::uint64_t parse_seed(const std::string& argument) const {
    const std::string text = std::filesystem::exists(argument) ? read_file(argument) : argument;
    const char* end = text.data() + (text.find_last_not_of("\r\n ") + 1);
    std::uint64_t seed = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, seed);
    if (error == std::errc() && stop == end) return seed;
    throw InputError(
        "{} draws its instances from seeds, and '{}' is neither a whole number nor a file that "
        "holds one",
        name_, argument);
  }

  std::unique_ptr<Instance> make_from_seed(std::uint64_t seed) const {
    return instance([seed, from_seed = factory_.from_seed] { return from_seed(seed); },
                    std::format("seed {}", seed), std::format("{}\n", seed));
  }

  /// For an instance that has no file, or only a pipe, which cannot be read for every run.
  std::unique_ptr<Instance> make_from_text(const std::string& text,
                                           const std::string& source) const {
    return instance(
        [text, from_file = factory_.from_file] { return from_file(MemoryFile(text).path()); },
        source, text);
  }

  template <class Make>
  std::unique_ptr<Instance> instance(const Make& make, const std::string& source,
                                     std::string text) const {
    const auto build = [make, source] { return construct(make, source); };
    auto made = std::make_unique<UserInstance>(
        SpaceInstance::Source{build, factory_.print, std::move(text)}, refinements_);
    std::shared_ptr<const ModelDeclarations> unset;
    declarations_.compare_exchange_strong(unset, made->get_declarations());
    return made;
  }

  Factory factory_;
  std::shared_ptr<const Refinements> refinements_;
  std::string name_;
  /// Only a constructed space reveals these, so the first instance that has them sets them, once.
  mutable std::atomic<std::shared_ptr<const ModelDeclarations>> declarations_;
};

}  // namespace

std::shared_ptr<const Problem> problem_of(Factory factory, Refinements refinements,
                                          std::string name) {
  return std::make_shared<UserProblem>(std::move(factory), std::move(refinements), std::move(name));
}

}  // namespace graft
