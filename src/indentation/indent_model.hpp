#pragma once

#include <map>
#include <optional>
#include <string>

#include "indentation/bayes/surrogate.hpp"
#include "indentation/paper/image_network.hpp"
#include "indentation/paper/paper_network.hpp"
#include "io/files.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// What `train indent` makes and `indent --model` takes.
struct IndentModel {
  std::string name;  ///< The file, for messages.
  std::string sha256;
  /// The rig that it was trained for. A general surrogate has none, and knows its own range.
  std::optional<measurement::Rig> rig;
  std::map<std::string, PaperNetwork> networks;  ///< By the kind of evidence: "curve", "profile".
  std::optional<Surrogate> surrogate;
  std::map<std::string, ImageNetwork> image_networks;  ///< By the kind of image: "colour-map", "photo".
  std::string images_sha256;                           ///< Set where those come from a second file.

  [[nodiscard]] const Surrogate& surrogate_or_refuse() const;
};

/// `training` records how the model was made and how well it does.
[[nodiscard]] std::string encode_model(const IndentModel& model, const Json& training);
[[nodiscard]] IndentModel decode_model(const io::File& file);

/// A model built into the program. NAME-images, if there is one, supplies its image networks.
[[nodiscard]] IndentModel shipped_indent_model(const std::string& name);

}  // namespace sheetlab::indentation
