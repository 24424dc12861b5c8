#include "graft/base/file_backup.hpp"
#include "graft/base/tables/table.hpp"
#include "support/support.hpp"

namespace graft::test {

TEST_CASE("a file is replaced whole, and leaves no temporary file behind") {
  const TemporaryDirectory directory;
  const std::string path = directory.file("a", "old");
  write_file(path, "new");
  CHECK(read_file(path) == "new");
  CHECK(std::distance(std::filesystem::directory_iterator(directory.path()), {}) == 1);
}

TEST_CASE("a name that ends in .gz is written compressed, and its backup stays readable") {
  const TemporaryDirectory directory;
  const std::string text = "instance,brancher,status,limited\n" + std::string(10'000, 'x');
  const std::string path = directory.file("r.csv.gz", text);
  CHECK(std::filesystem::file_size(path) < 200);
  CHECK(read_file(path) == text);
  CHECK(detect_file_kind(path) == FileKind::results);
  CHECK(read_file(back_up_file(path).value()) == text);
}

TEST_CASE("paths that cannot be read or written are refused by name") {
  const TemporaryDirectory directory;
  check_refused([&] { read_file(directory / "missing"); }, "No such file");
  check_refused([&] { read_file(directory.path()); }, "is a directory");
  const std::string truncated = directory.file("a.gz", "plain text");
  std::filesystem::resize_file(truncated, 15);
  check_refused([&] { read_file(truncated); }, "a.gz: unexpected end of file");
  check_refused([&] { require_writable(directory / "no/such"); }, "cannot write");
  CHECK_THROWS(write_file("/dev/full", "text"));
}

TEST_CASE("text stays text in a spreadsheet") {
  CHECK(escape_csv_field("plain") == "plain");
  CHECK(escape_csv_field("-3") == "-3");
  CHECK(escape_csv_field("a,\"b\"") == R"("a,""b""")");
  CHECK(escape_csv_field("=1+1") == "\"'=1+1\"");
}

}  // namespace graft::test
