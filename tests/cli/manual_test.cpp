// The manual against the programs and the code.

#include <filesystem>
#include <format>
#include <map>
#include <regex>

#include "graft/base/text.hpp"
#include "support/shell.hpp"

namespace graft::test {
namespace {

/// The example with smaller time limits.
std::string shorten_limits(std::string command) {
  command =
      std::regex_replace(command, std::regex("--minutes \\S+"), "--updates 20 --validation 5");
  return std::regex_replace(command, std::regex("--time-limit \\S+"), "--time-limit 0.02");
}

/// Makes the directory look like a checkout that is built already.
void install_run_script(const TemporaryDirectory& directory) {
  directory.file("run",
                 "#!/bin/sh\n[ $1 = minizinc ] && shift && exec minizinc --solver graft \"$@\"\n"
                 "exec graft \"$@\"\n");
  run_successfully(directory, "chmod +x run && ln -s $SOURCE/instances $SOURCE/models .");
}

}  // namespace

TEST_CASE("the commands in the manual run") {
  for (const char* page : {"README", "docs/usage", "docs/training", "docs/analysis"}) {
    const TemporaryDirectory directory;
    install_run_script(directory);
    const std::string text = read_file(std::format("{}/{}.md", GRAFT_SOURCE, page));
    int commands = 0;
    for (Lines lines(page, text); lines.next();) {
      const std::string line(lines.line());
      const bool example = line.starts_with("    ./run ") || line.starts_with("    models/");
      if (!example || line.ends_with("./run test")) continue;
      run_successfully(directory, shorten_limits(line));
      ++commands;
    }
    CHECK_MESSAGE(commands > 1, page);
  }
}

TEST_CASE("the tutorial leads from a model and its files to a policy in use") {
  const TemporaryDirectory directory;
  install_run_script(directory);
  const std::string text = read_file(GRAFT_SOURCE "/docs/tutorial.md");
  std::string printed;
  bool in_output = false;
  for (Lines lines("tutorial", text); lines.next();) {
    std::string line(lines.line());
    in_output = in_output != line.starts_with("```");
    if (in_output || !line.starts_with("    ")) continue;
    // Unlike shorten_limits(), this still trains the whole search.
    line = std::regex_replace(line, std::regex("--minutes \\S+"), "--minutes 0.1");
    line = std::regex_replace(line, std::regex("--time-limit \\S+"), "--time-limit 0.05");
    const ProcessResult run = run_successfully(directory, line);
    printed += run.out + run.err;
  }
  for (const char* sign : {"done:", "as-written", "----------"})
    CHECK_MESSAGE(printed.find(sign) != std::string::npos, sign);
}

TEST_CASE("every link between the pages of the manual leads to a page and a heading") {
  const std::filesystem::path source(GRAFT_SOURCE);
  std::vector<std::filesystem::path> pages{source / "README.md", source / "CHANGELOG.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  const std::regex link(R"(\]\(([^):#]*)(?:#([^)]*))?\))");
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_file(page);
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      INFO(page.string(), ": ", found->str());
      const std::filesystem::path target =
          found->length(1) == 0 ? page : page.parent_path() / found->str(1);
      REQUIRE(std::filesystem::exists(target));
      if (found->length(2) == 0) continue;
      std::string headings = to_lower(read_file(target));
      std::erase_if(headings, [](char c) {
        return std::string_view("'`,?()").find(c) != std::string_view::npos;
      });
      std::ranges::replace(headings, ' ', '-');
      CHECK(headings.find("#-" + found->str(2) + '\n') != std::string::npos);
    }
  }
}

TEST_CASE("each command's help has an example that runs") {
  const TemporaryDirectory directory;
  run_successfully(directory, "cp $SOURCE/instances/random-90.dimacs graph.dimacs");
  for (const char* command :
       {"solve", "train", "compare", "merge", "generate", "embed", "explain", "curves"}) {
    const std::string help =
        run_successfully(directory, std::format("graft {} --help", command)).out;
    const std::size_t example = help.find(std::format("Example: graft {} ", command));
    REQUIRE(example != std::string::npos);
    run_successfully(directory, shorten_limits(help.substr(example + 9)));
  }
}

TEST_CASE("each part includes only parts in lower rows of the architecture's table") {
  std::map<std::string, int> rows;
  const std::string page = read_file(GRAFT_SOURCE "/docs/architecture.md");
  const std::regex row(R"(\| (\d+) \| `(\S+)/` \|)");
  for (std::sregex_iterator found(page.begin(), page.end(), row), end; found != end; ++found) {
    rows[(*found)[2]] = std::stoi((*found)[1]);
  }
  const ProcessResult includes = run_successfully(
      TemporaryDirectory(),
      "cd $SOURCE && grep -rE '^#include \"\\w+/' src/*/*/ src/apps models | sed -E '"
      "s|^(src/graft/\\w+\\|src/apps\\|models)/.*\"(graft/\\w+\\|\\w+)/.*|\\1 \\2|; "
      "s| graft/| src/graft/|; s| \\w+$| models|' | sort -u");
  int checked = 0;
  for (Lines lines("includes", includes.out); lines.next(); ++checked) {
    const std::string user(lines.words().at(0));
    const std::string used(lines.words().at(1));
    INFO(user, " includes ", used);
    CHECK((user == used || rows.at(used) < rows.at(user)));
  }
  CHECK(checked > 30);
  CHECK(run_successfully(TemporaryDirectory(),
                         "cd $SOURCE && grep -rlE '#include <(torch|ATen)' src models")
            .out == "src/graft/training/modules/torch.hpp\n");
}

}  // namespace graft::test
