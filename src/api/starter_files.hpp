#pragma once

#include "api/rig_request.hpp"

/// Files that get a new user going, from an installed copy too.
namespace sheetlab::api {

struct FolderRequest {
  CommonOptions common;
};

/// Simulated measurements of every kind, all of one DP1000 steel.
[[nodiscard]] Outcome write_examples(const FolderRequest& request);

/// The JSON Schemas of the results.
[[nodiscard]] Outcome write_schemas(const FolderRequest& request);

struct RigFileRequest {
  CommonOptions common;  ///< The output is the file, which must not exist yet.
  RigRequest rig{"paper"};
};

/// A preset as a commented rig file.
[[nodiscard]] Outcome write_rig(const RigFileRequest& request);

}  // namespace sheetlab::api
