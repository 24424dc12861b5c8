#include "graft/explain/probes.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <format>
#include <numeric>

namespace graft {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// From -0.5 to 0.5, with a mean of 0; ties share theirs.
VectorXd compute_centred_ranks(std::vector<double> values) {
  for (double& value : values) value = static_cast<float>(value);  // Rounding errors break no tie.
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  VectorXd ranks(values.size());
  for (int i = 0; i < length(values); ++i) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), values[i]);
    ranks[i] =
        static_cast<double>((first - sorted.begin()) - (sorted.end() - last)) / 2 / length(values);
  }
  return ranks;
}

/// One of the three descriptions of a sample's vertices.
struct ProbeInput {
  Embedding ProbeSample::* embedding;
  std::vector<float> Embedding::Row::* part;

  const std::vector<float>& of(const ProbeSample& sample, int row) const {
    return (sample.*embedding).rows[row].*part;
  }
};

MatrixXd centre_columns(const Embedding& embedding, std::vector<float> Embedding::Row::* part) {
  MatrixXd matrix(embedding.rows.size(), (embedding.rows[0].*part).size());
  for (int r = 0; r < matrix.rows(); ++r) {
    for (int c = 0; c < matrix.cols(); ++c) matrix(r, c) = (embedding.rows[r].*part)[c];
  }
  return matrix.rowwise() - matrix.colwise().mean();
}

VectorXd get_target_ranks(const ProbeSample& sample, int property) {
  std::vector<double> values;
  values.reserve(sample.trained.rows.size());
  for (const Embedding::Row& row : sample.trained.rows) {
    values.push_back(sample.properties[property][row.vertex]);
  }
  return compute_centred_ranks(values);
}

std::string format_r_squared(const std::vector<ProbeSample>& fitted,
                             const std::vector<ProbeSample>& held_out, const ProbeInput& input,
                             int property) {
  if (fitted.empty()) return "-";
  const int columns = length(input.of(fitted[0], 0));
  MatrixXd squares = MatrixXd::Zero(columns, columns);
  VectorXd products = VectorXd::Zero(columns);
  for (const ProbeSample& sample : fitted) {
    const MatrixXd x = centre_columns(sample.*input.embedding, input.part);
    squares += x.transpose() * x;
    products += x.transpose() * get_target_ranks(sample, property);
  }
  squares.diagonal().array() = 1e-6 + (1.0001 * squares.diagonal().array());
  const VectorXd weights = squares.ldlt().solve(products);
  double errors = 0;
  double total = 0;
  for (const ProbeSample& sample : held_out) {
    const VectorXd y = get_target_ranks(sample, property);
    errors += (centre_columns(sample.*input.embedding, input.part) * weights - y).squaredNorm();
    total += y.squaredNorm();
  }
  return total > 0 ? std::format("{:.2f}", 1 - (errors / total)) : "-";
}

std::string format_distance_correlation(const std::vector<ProbeSample>& held_out,
                                        const ProbeInput& input, int property) {
  constexpr int pairs = 2000;
  double sum = 0;
  int graphs = 0;
  for (const ProbeSample& sample : held_out) {
    const VectorXd y = get_target_ranks(sample, property);
    const int count = length(y);
    Random random(1, Stream::search);
    std::vector<double> distances;
    std::vector<double> differences;
    for (int pair = 0; pair < pairs && count > 1; ++pair) {
      const int a = random.draw_index(count);
      const int b = (a + random.draw_integer(1, count - 1)) % count;
      distances.push_back(distance(input.of(sample, a), input.of(sample, b)));
      differences.push_back(std::abs(y[a] - y[b]));
    }
    const VectorXd u = compute_centred_ranks(distances);
    const VectorXd v = compute_centred_ranks(differences);
    if (u.norm() * v.norm() == 0) continue;
    sum += u.dot(v) / (u.norm() * v.norm());
    ++graphs;
  }
  return graphs > 0 ? std::format("{:.2f}", sum / graphs) : "-";
}

}  // namespace

Grid probe(const std::vector<ProbeSample>& fitted, const std::vector<ProbeSample>& held_out) {
  const std::array inputs{ProbeInput{&ProbeSample::trained, &Embedding::Row::values},
                          ProbeInput{&ProbeSample::untrained, &Embedding::Row::values},
                          ProbeInput{&ProbeSample::trained, &Embedding::Row::inputs}};
  Grid grid{
      {"property", "R2: policy", "untrained", "inputs", "distance: policy", "untrained", "inputs"},
      {}};
  for (int property = 0; property < length(property_names); ++property) {
    std::vector<std::string>& row = grid.rows.emplace_back();
    row.emplace_back(property_names[property]);
    for (const ProbeInput& input : inputs)
      row.push_back(format_r_squared(fitted, held_out, input, property));
    for (const ProbeInput& input : inputs)
      row.push_back(format_distance_correlation(held_out, input, property));
  }
  return grid;
}

std::vector<Place> project_to_principal_plane(const Embedding& embedding) {
  std::vector<Place> places;
  if (embedding.rows.empty()) return places;
  const MatrixXd x = centre_columns(embedding, &Embedding::Row::values);
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(x.transpose() * x);
  const MatrixXd projected = x * solver.eigenvectors().rightCols(2);
  for (int r = 0; r < projected.rows(); ++r) places.push_back({projected(r, 1), projected(r, 0)});
  return places;
}

}  // namespace graft
