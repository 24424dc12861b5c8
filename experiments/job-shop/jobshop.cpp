// An ordinary Gecode model of the job shop. The three lines that name graft give it every command;
// docs/own-model.md explains them.
//
// A file is in the OR-Library's format: the numbers of jobs and of machines, and then a line for
// each job with the machine (from 0) and the duration of each of its steps.

#include <fstream>
#include <gecode/minimodel.hh>
#include <graft/graft.hpp>
#include <stdexcept>

namespace {

class JobShop : public Gecode::IntMinimizeSpace {
 public:
  explicit JobShop(const std::string& path) {
    std::ifstream file(path);
    const auto read = [&](const std::string& what, int low, int high) {
      int value = 0;
      if (file >> value && value >= low && value <= high) return value;
      throw std::runtime_error("expected " + what + " from " + std::to_string(low) + " to " +
                               std::to_string(high));
    };
    const int jobs = read("a number of jobs", 1, 1000);
    machines_ = read("a number of machines", 1, 100);
    Gecode::IntArgs machine;
    Gecode::IntArgs duration;
    int horizon = 0;
    for (int step = 0; step < jobs * machines_; ++step) {
      machine << read("a machine", 0, machines_ - 1);
      duration << read("a duration", 1, 10'000);
      horizon += duration[step];
    }

    start_ = Gecode::IntVarArray(*this, jobs * machines_, 0, horizon);
    Gecode::IntVarArgs ends;
    std::vector<Gecode::IntVarArgs> starts_on(machines_);
    std::vector<Gecode::IntArgs> durations_on(machines_);
    for (int step = 0; step < start_.size(); ++step) {
      if ((step + 1) % machines_ == 0) {
        ends << Gecode::expr(*this, start_[step] + duration[step]);
      } else {
        Gecode::rel(*this, start_[step] + duration[step] <= start_[step + 1]);
      }
      starts_on[machine[step]] << start_[step];
      durations_on[machine[step]] << duration[step];
    }
    for (int m = 0; m < machines_; ++m) Gecode::unary(*this, starts_on[m], durations_on[m]);
    makespan_ = Gecode::expr(*this, Gecode::max(ends));

    graft::branch(*this, start_);
    Gecode::branch(*this, start_, Gecode::INT_VAR_MIN_MIN(), Gecode::INT_VAL_MIN());
  }

  JobShop(JobShop& other) : IntMinimizeSpace(other), machines_(other.machines_) {
    start_.update(*this, other.start_);
    makespan_.update(*this, other.makespan_);
  }
  Gecode::Space* copy() override { return new JobShop(*this); }
  Gecode::IntVar cost() const override { return makespan_; }

  /// Prints a line for each job, with the times at which its steps start.
  void print(std::ostream& out) const {
    for (int step = 0; step < start_.size(); ++step) {
      out << start_[step] << ((step + 1) % machines_ == 0 ? '\n' : ' ');
    }
  }

 private:
  int machines_ = 0;
  Gecode::IntVarArray start_;
  Gecode::IntVar makespan_;
};

}  // namespace

int main(int argc, char** argv) { return graft::main<JobShop>(argc, argv); }
