// A Gecode model that knows nothing of graft but one line: it colours a wheel, whose hub may not
// take the first colour. Prints "colours: 4".

#include <boost/graph/adjacency_list.hpp>
#include <gecode/search.hh>
#include <graft/branch/branch.hpp>
#include <iostream>

#ifdef AS_SCRIPT
#include <gecode/driver.hh>
using Base = Gecode::Script;
using Settings = Gecode::Options;
#else
using Settings = const char*;
struct Base : Gecode::Space {
  explicit Base(Settings /*name*/) {}
  virtual void print(std::ostream& out) const = 0;
};
#endif

class Wheel : public Base {
 public:
  explicit Wheel(const Settings& settings)
      : Base(settings), x_(*this, spokes + 1, 1, spokes), used_(*this, 1, spokes) {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph;
    for (int v = 0; v < spokes; ++v) {
      for (const int u : {(v + 1) % spokes, spokes}) {
        add_edge(u, v, graph);
        Gecode::rel(*this, x_[u], Gecode::IRT_NQ, x_[v]);
      }
    }
    Gecode::rel(*this, x_[spokes], Gecode::IRT_NQ, 1);
    Gecode::max(*this, x_, used_);

    Gecode::branch(*this, x_[0], Gecode::INT_VAL_MIN());
    graft::branch(*this, x_, graph, graft::shipped_policy("coloring", graft::Objective::quality));
  }
  Wheel(Wheel& other) : Base(other) {
    x_.update(*this, other.x_);
    used_.update(*this, other.used_);
  }
  Gecode::Space* copy() override { return new Wheel(*this); }
  void constrain(const Gecode::Space& best) override {
    Gecode::rel(*this, used_, Gecode::IRT_LE, static_cast<const Wheel&>(best).used_.val());
  }
  void print(std::ostream& out) const override { out << "colours: " << used_ << '\n'; }

 private:
  static constexpr int spokes = 9;
  Gecode::IntVarArray x_;
  Gecode::IntVar used_;
};

int main() try {
  Settings settings("wheel");
#ifdef WITH_DRIVER
  settings.solutions(0);
  Gecode::Script::run<Wheel, Gecode::BAB, Settings>(settings);
#else
  Wheel root(settings);
  Gecode::BAB<Wheel> engine(&root);
  while (const std::unique_ptr<Wheel> better{engine.next()}) better->print(std::cout);
#endif
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
