// The module that calls MPI. No other code includes it.

#include <mpi.h>

#include <array>
#include <string_view>

#include "graft/training/communicator.hpp"

namespace graft {
namespace {

class MpiWorld : public Communicator {
 public:
  MpiWorld() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  int get_rank() const override { return rank_; }
  int get_size() const override { return size_; }

  std::string get_library_version() const override {
    std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
    int length = 0;
    MPI_Get_library_version(version.data(), &length);
    const std::string_view text = version.data();
    return std::string(text.substr(0, text.find_first_of(",\n")));
  }

  void start_sum(std::span<double> values) override {
    MPI_Iallreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE,
                   MPI_SUM, MPI_COMM_WORLD, &request_);
  }

  bool test_sum() override {
    int done = 0;
    MPI_Test(&request_, &done, MPI_STATUS_IGNORE);
    return done != 0;
  }

  void finalize() override { MPI_Finalize(); }

 private:
  MPI_Request request_ = MPI_REQUEST_NULL;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

Communicator* graft_new_communicator() { return new MpiWorld; }

}  // namespace graft
