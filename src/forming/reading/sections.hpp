#pragma once

#include <filesystem>
#include <vector>

#include "io/dic_stage_file.hpp"

namespace sheetlab::forming {

struct StageOfFile {
  std::filesystem::path path;
  io::DicStageFile content;
};

/// Joins the files of parallel sections, one series a section and strain, into stages with a column for each section
/// and evenly spaced rows. The files are in order of stage. Throws InputError.
[[nodiscard]] std::vector<StageOfFile> join_sections(const std::vector<StageOfFile>& files);

}  // namespace sheetlab::forming
