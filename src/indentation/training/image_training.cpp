#include "indentation/training/image_training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/series.hpp"
#include "indentation/paper/image_clusters.hpp"
#include "learn/mann_whitney.hpp"

namespace sheetlab::indentation {
namespace {

using Parameters = std::array<double, 4>;
using Fold = std::set<Parameters>;

constexpr std::size_t fewest_materials = 5;
constexpr std::size_t most_materials_for_pairs = 40;

Parameters parameters_of(const LabelledView& image) {
  return {image.material.sigma0_mpa, image.material.r0_mpa, image.material.r_inf_mpa, image.material.b};
}

/// Whole materials are left out, because a second image of a trained material would flatter the network.
std::vector<Fold> draw_folds(const std::vector<Parameters>& materials, Random& random) {
  const std::size_t count = materials.size();
  const std::vector<std::size_t> order = random.permutation(count);
  const bool uses_pairs = count <= most_materials_for_pairs;
  const std::size_t size = uses_pairs ? 2 : count / 5;
  std::vector<Fold> folds(uses_pairs ? (count + 1) / 2 : 1);
  for (std::size_t i = 0; i < folds.size() * size; ++i) {
    folds[i / size].insert(materials[order[i % count]]);
  }
  return folds;
}

std::map<int, double> silhouettes_of(const std::vector<LabelledView>& images, const ImageFrame& frame) {
  const std::size_t count = std::min<std::size_t>(images.size(), 12);
  std::map<int, double> silhouettes;
  for (int clusters = 2; clusters <= 8; ++clusters) {
    std::vector<double> values(count);
    parallel_for(count, [&](std::size_t i) {
      values[i] = cluster_image(framed(images[i * images.size() / count].view, frame), clusters).silhouette;
    });
    silhouettes[clusters] = mean(values);
  }
  return silhouettes;
}

std::vector<double> neighbour_p_values(const std::vector<ImageClusters>& clustered) {
  std::vector<std::vector<double>> by_cluster(clustered.front().representatives.size());
  for (const ImageClusters& image : clustered) {
    for (std::size_t k = 0; k < by_cluster.size(); ++k) {
      by_cluster[k].push_back(image.representatives[k]);
    }
  }
  std::vector<double> p_values;
  for (std::size_t k = 1; k < by_cluster.size(); ++k) {
    p_values.push_back(learn::mann_whitney(by_cluster[k - 1], by_cluster[k]).p);
  }
  return p_values;
}

Eigen::MatrixXd range_of(const std::vector<std::vector<Trait>>& traits) {
  Eigen::MatrixXd range(2, traits.front().size());
  for (int k = 0; k < range.cols(); ++k) {
    const auto [least, greatest] = std::ranges::minmax(traits, {}, [&](const auto& row) { return row[k].value; });
    range.col(k) << least[k].value, greatest[k].value;
  }
  return range;
}

PaperNetwork train_without(const Fold& fold, const std::vector<LabelledView>& images,
                           const std::vector<ImageClusters>& clustered, std::uint64_t seed) {
  const auto is_kept = [&](const LabelledView& image) { return !fold.contains(parameters_of(image)); };
  const auto count = std::ranges::count_if(images, is_kept);
  learn::Samples samples{Eigen::MatrixXd(count, clustered.front().features.size()), Eigen::MatrixXd(count, 4)};
  for (std::size_t i = 0, row = 0; i < images.size(); ++i) {
    if (is_kept(images[i])) {
      samples.inputs.row(row) = clustered[i].features;
      samples.targets.row(row++) = Eigen::RowVector4d::Map(parameters_of(images[i]).data());
    }
  }
  Random random(seed);
  return PaperNetwork::train(samples, {}, images.front().view.kind == IndentView::Kind::photo ? 5 : 7, random);
}

}  // namespace

ImageTraining train_image_network(const std::vector<LabelledView>& images, const ImageTrainingOptions& options) {
  Fold materials;
  ImageTraining training;
  ImageNetwork& net = training.network;
  for (const LabelledView& image : images) {
    materials.insert(parameters_of(image));
    net.frame.widen_for(image.view);
  }
  if (materials.size() < fewest_materials) {
    throw InputError(
        {.problem = fmt::format("the {} images show only {} different materials",
                                images.empty() ? "usable" : name_of(images.front().view.kind), materials.size()),
         .cure = fmt::format("give at least {}", fewest_materials)});
  }
  training.materials = static_cast<int>(materials.size());
  training.silhouettes = silhouettes_of(images, net.frame);
  const auto best = std::ranges::max_element(training.silhouettes, {}, [](const auto& entry) { return entry.second; });
  net.clusters = options.clusters > 0 ? options.clusters : best->first;

  std::vector<ImageClusters> clustered(images.size());
  std::vector<std::vector<Trait>> traits(images.size());
  parallel_for(images.size(), [&](std::size_t i) {
    const FramedImage image = framed(images[i].view, net.frame);
    clustered[i] = cluster_image(image, net.clusters);
    traits[i] = traits_of(image);
  });
  training.neighbour_p_values = neighbour_p_values(clustered);
  net.trait_range = range_of(traits);
  net.images = static_cast<int>(images.size());

  Random random(options.seed, 1);
  std::vector<Fold> folds = draw_folds({materials.begin(), materials.end()}, random);
  training.validation = folds.size() > 1 ? fmt::format("two materials left out, {} times", folds.size())
                                         : fmt::format("{} materials left out", folds.front().size());
  folds.emplace_back();
  std::vector<PaperNetwork> networks(folds.size());
  parallel_for(folds.size(),
               [&](std::size_t k) { networks[k] = train_without(folds[k], images, clustered, options.seed); });
  net.network = networks.back();
  for (std::size_t i = 0; i < images.size(); ++i) {
    const auto fold = std::ranges::find_if(folds, [&](const Fold& f) { return f.contains(parameters_of(images[i])); });
    if (fold != folds.end()) {
      training.held_out.push_back(
          {images[i].view.source, images[i].material, networks[fold - folds.begin()].predict(clustered[i].features)});
    }
  }
  const auto count = static_cast<double>(training.held_out.size());
  for (const auto& [source, truth, found] : training.held_out) {
    net.sigma0_error_share += std::abs(found.sigma0_mpa / truth.sigma0_mpa - 1.0) / count;
    net.stress_error_share += stress_error(found, truth) / count;
  }
  return training;
}

}  // namespace sheetlab::indentation
