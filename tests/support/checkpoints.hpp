#pragma once

#include "graft/base/files.hpp"
#include "graft/training/checkpoint.hpp"
#include "support/hostile.hpp"

namespace graft::test {

/// A checkpoint of format version 1, which every later release must open.
inline constexpr const char* released_checkpoint = GRAFT_SOURCE "/tests/train/version-1.checkpoint";

/// The options of the run that wrote it.
inline TrainOptions make_released_run_options(const std::string& output) {
  TrainOptions options;
  options.family = "er:n=30,p=0.2";
  options.algorithm = Algorithm::rollout;
  options.output = output;
  return options;
}

/// Writes changed copies of it to `output` + ".checkpoint", and loads them.
inline Target make_checkpoint_target(const std::string& output) {
  return {
      "checkpoint", "seconds 1.5\nupdates 7\nlearner.steps 3\nepisodes 2\nrounds 0\n",
      [output, file = TensorFile::parse(read_file(released_checkpoint))](std::string_view text) {
        write_file(output + ".checkpoint", with_metadata(file, text));
        TrainingState::load(make_released_run_options(output));
      }};
}

}  // namespace graft::test
