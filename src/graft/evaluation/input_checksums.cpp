#include "graft/evaluation/input_checksums.hpp"

#include <filesystem>

#include "graft/base/file_backup.hpp"
#include "graft/base/files.hpp"
#include "graft/base/fingerprint.hpp"
#include "graft/base/text.hpp"
#include "graft/policies/shipped.hpp"

namespace graft {

InputChecksums::InputChecksums(const Problem& problem, const ReadOptions& options)
    : problem_(problem) {
  if (!options.format.empty()) options_text_ += " format=" + options.format;
  if (!options.columns.empty()) options_text_ += " columns=" + join(options.columns, ",");
  if (options.unweighted) options_text_ += " unweighted";
  for (const std::string& definition : options.definitions)
    options_text_ += " -D " + compute_crc64(definition);
}

const std::string& InputChecksums::hash_instance_file(const std::string& path) {
  std::string& checksum = instance_files_[path];
  if (!checksum.empty() || !std::filesystem::is_regular_file(path)) return checksum;
  checksum = compute_crc64(read_file(path));
  // The name of a MiniZinc problem is the path of its model.
  if (detect_file_kind(problem_.name()) == FileKind::minizinc)
    checksum = compute_crc64(checksum + read_file(problem_.name()));
  return checksum;
}

TrialInputs InputChecksums::identify_instance(const Instance& instance, const std::string& path) {
  constexpr int max_cities_as_text = 1000;  // Their text may be a matrix of all distances.
  TrialInputs inputs;
  if (!path.empty()) inputs.instance = hash_instance_file(path) + options_text_;
  const bool too_large = !path.empty() && instance.facts.form->on_complete_graph() &&
                         instance.facts.vertices > max_cities_as_text;
  inputs.fingerprint =
      too_large ? compute_crc64(inputs.instance) : compute_fingerprint(instance.text());
  return inputs;
}

const std::string& InputChecksums::hash_brancher(const std::string& name) {
  std::string& checksum = branchers_[name];
  if (!checksum.empty()) return checksum;
  if (is_brancher_name(name)) {
    std::string content = name;
    for (const Objective objective : {Objective::quality, Objective::proof}) {
      const std::optional<Policy> shipped = problem_.policy(objective);
      if (shipped && name == "learned") content += shipped->tensors().bytes();
    }
    if (name == "learned" && problem_.takes_general_policy())
      content += get_general_policy().tensors().bytes();
    checksum = compute_crc64(content);
  } else if (std::filesystem::is_regular_file(name)) {
    checksum = compute_crc64(read_file(name));
  }
  return checksum;
}

bool InputChecksums::has_changed_files(const Trial& trial) {
  const std::string& brancher = hash_brancher(trial.brancher);
  return (!brancher.empty() && brancher != trial.inputs.brancher) ||
         (!trial.inputs.instance.empty() &&
          !trial.inputs.instance.starts_with(hash_instance_file(trial.instance)));
}

}  // namespace graft
