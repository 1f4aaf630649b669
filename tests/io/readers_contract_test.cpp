#include <fmt/core.h>

#include "io/curve_file.hpp"
#include "io/file_kind.hpp"
#include "io/flow_curve_file.hpp"
#include "io/height_map_file.hpp"
#include "io/image_file.hpp"
#include "io/tensile_file.hpp"
#include "io/trace_file.hpp"
#include "support/support.hpp"
#include "support/tensile_exports.hpp"

namespace sheetlab::io {
namespace {

struct Sample {
  File file;
  FileKind kind;
  /// A plain table that is cut between two rows is a sound, shorter table. Only its user can tell.
  bool is_plain_table = false;
};

void read_as(FileKind kind, const File& file) {
  switch (kind) {
    case FileKind::curve:
      return static_cast<void>(read_curves(file));
    case FileKind::profile:
      return static_cast<void>(read_trace(file));
    case FileKind::height_map:
      return static_cast<void>(read_height_map(file));
    case FileKind::photo:
      return static_cast<void>(read_image(file));
    case FileKind::tensile:
      return static_cast<void>(read_tensile_test(file));
    default:
      return static_cast<void>(read_flow_curve(file));
  }
}

/// {0} counts up, and {1} and {2} run over a grid.
std::string rows(const std::string& pattern) {
  std::string text;
  for (int i = 0; i < 100; ++i) {
    text += fmt::format(fmt::runtime(pattern), i * 0.0125, i % 10, i / 10) + "\n";
  }
  return text;
}

std::vector<Sample> samples() {
  using enum FileKind;
  const std::string fischerscope_test =
      "A.hap   26.05.2020  15:17:54\nHM 1\nhmax\t[um]\t1.2\nF\th\tt\n" + rows("{0:.4f}\t{0:.4f}\t{0:.4f}");
  std::vector<Sample> all{
      {{"curve.csv", "depth [um],force [N]\n" + rows("{0:.4f},{0:.4f}")}, curve, true},
      {{"hysitron.txt", "Number of Points = 100\nDepth (nm)\tLoad (uN)\n" + rows("{0:.4f}\t{0:.4f}")}, curve},
      {{"fischerscope.txt", "A.hap\tName of the application\n" + fischerscope_test}, curve, true},
      {{"profile.csv", "x [um],z [um]\n" + rows("{0:.4f},{0:.4f}")}, profile, true},
      {{"scan.xyz", "x [um] y [um] z [um]\n" + rows("{1} {2} {0:.4f}")}, height_map, true},
      {{"flow.csv", "plastic strain,stress [MPa]\n" + rows("{0:.4f},30{0:.4f}")}, flow_curve, true},
      {{"flow.json", R"({"schema": "sheetlab.flow-curve/1", "plastic_strain": [0], "stress_mpa": [300]})"}, flow_curve},
      {{"test.tra", testing::zwick_tra(testing::pull(material::Swift{800.0, 0.004, 0.18}))}, tensile, true}};
  for (const auto& entry : std::filesystem::directory_iterator(testing::source_dir() / "tests/io/files")) {
    const std::string type = entry.path().extension();
    if (!type.empty() && type != ".py") {
      all.push_back({read_file(entry), type == ".x3p" || type == ".sdf" || type == ".al3d" ? height_map : photo});
    }
  }
  all.push_back(
      {{"ascii.sdf",
        to_sdf({.columns = 400, .rows = 1, .pitch_x_um = 1, .pitch_y_um = 1, .height_um = std::vector(400, 1.0F)})},
       height_map});
  return all;
}

TEST(EveryReader, IsFoundByContent) {
  for (const Sample& sample : samples()) {
    EXPECT_EQ(name_of(recognise({"nameless", sample.file.bytes})), name_of(sample.kind)) << sample.file.path;
    EXPECT_NO_THROW(read_as(sample.kind, sample.file)) << sample.file.path;
  }
  EXPECT_EQ(recognise({"notes.txt", "Dear colleague,\nplease see below.\n"}), FileKind::unknown);
}

TEST(EveryReader, RefusesACutOffFile) {
  for (const Sample& sample : samples()) {
    const std::string& bytes = sample.file.bytes;
    for (std::size_t percent = 1; percent < 90; percent += 4) {
      std::size_t size = bytes.size() * percent / 100;
      if (sample.is_plain_table) {
        if (percent < 20) {
          continue;  // Too few rows to show how many decimals are usual.
        }
        size = bytes.find_last_not_of("\r\n", bytes.find('\n', size)) - percent % 5;
      }
      const std::string error = testing::error_of([&] {
        read_as(sample.kind, {sample.file.path, bytes.substr(0, size)});
      });
      EXPECT_THAT(error, ::testing::StartsWith(sample.file.path.string())) << size << " of " << bytes.size();
    }
  }
}

TEST(EveryReader, RefusesEveryOtherKind) {
  const std::vector<Sample> all = samples();
  for (const Sample& sample : all) {
    for (const FileKind kind :
         {FileKind::curve, FileKind::height_map, FileKind::photo, FileKind::tensile, FileKind::flow_curve}) {
      if (kind != sample.kind) {
        EXPECT_THROW(read_as(kind, sample.file), InputError) << sample.file.path << " as " << name_of(kind);
      }
    }
  }
}

}  // namespace
}  // namespace sheetlab::io
