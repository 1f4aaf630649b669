#include "io/height_map_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/support.hpp"

namespace sheetlab::io {
namespace {
using measurement::HeightMap;
using ::testing::HasSubstr;

File sample(const std::string& name) { return read_file(testing::source_dir() / "tests/io/files" / name); }

void expect_sample_scan(const File& file, const HeightMapOptions& options = {}) {
  SCOPED_TRACE(file.path);
  const HeightMap map = read_height_map(file, options);
  EXPECT_EQ(map.columns, 3);
  EXPECT_NEAR(map.pitch_x_um, 2.0, 1e-9);
  EXPECT_NEAR(map.pitch_y_um, 3.0, 1e-9);
  EXPECT_NEAR(map.level_um, -1.0, 1e-6);
  EXPECT_THAT(map.height_um,
              ::testing::Pointwise(::testing::NanSensitiveFloatNear(1e-5F), std::vector<float>{0, 3, 4, 5, NAN, 7}));
}

std::string error_in(const std::string& text, const HeightMapOptions& options = {}) {
  return testing::error_of([&] { static_cast<void>(read_height_map({"m", text}, options)); });
}

TEST(HeightMapFile, ReadsTheSameScanFromEveryFormat) {
  for (const char* name : {"integers.x3p", "list.x3p", "binary.sdf", "odd-width.al3d"}) {
    expect_sample_scan(sample(name));
  }
  expect_sample_scan({"ascii.sdf", to_sdf(read_height_map(sample("binary.sdf")))});
  expect_sample_scan({"bare.xyz", "0 0 -1\n2 0 2\n4 0 3\n0 3 4\n4 3 6\n"}, {.unit = "um"});
  expect_sample_scan({"named.csv",
                      "Scan 7\nZ [nm];X [mm];Y [mm]\n6000;1,004;0,003\n-1000;1;0\n2000;1,002;0\n"
                      "3000;1,004;0\n4000;1;0,003\n***;1,002;0,003\n"});
}

TEST(HeightMapFile, ReadsAMatrixWithOrWithoutCoordinates) {
  std::string plain;
  std::string framed;
  for (int row = -1; row < 4; ++row) {
    std::string cells;
    for (int column = 0; column < 20; ++column) {
      cells += fmt::format(",{}", row < 0 ? column : 100 * row + column * column);
    }
    plain += row < 0 ? "Heights\n" : cells.substr(1) + "\n";
    framed += (row < 0 ? "" : std::to_string(row)) + cells + "\n";
  }
  for (const std::string& text : {plain, framed}) {
    EXPECT_TRUE(has_height_text({"m", text}));
    const HeightMap map = read_height_map({"m", text}, {.pitch_um = 1.5, .unit = "nm"});
    EXPECT_EQ(map.columns * 100 + map.rows, 2004);
    EXPECT_FLOAT_EQ(map.at(3, 2), 0.209F);
  }
  EXPECT_THAT(error_in(plain), HasSubstr("--map-pitch"));
}

TEST(HeightMapFile, NamesWhatIsWrong) {
  EXPECT_THAT(error_in("0 0 1\n1 0 1\n0 1 1\n1 1 1\n"), HasSubstr("--map-unit"));
  EXPECT_THAT(error_in("0 0 1\n1 0 1\n2 0 1\n", {.unit = "um"}), HasSubstr("regular grid"));
  EXPECT_THAT(error_in("aISO-9.0\n"), HasSubstr("m:1: this version"));
  const std::string header = "aISO-1.0\nXscale = 1\nYscale = 1\nZscale = 1\n";
  EXPECT_THAT(error_in(header + "NumPoints = 2\nNumProfiles = 1\n*\n1 x\n*\n"), HasSubstr("m:8: 'x' is not a height"));
  EXPECT_THAT(error_in(header + "NumPoints = 60000\nNumProfiles = 60000\n*\n"), HasSubstr("100 million"));
}

TEST(HeightMapFile, ReadsRealScans) {
  SKIP_WITHOUT_REFERENCE_DATA();
  struct Expected {
    const char* name;
    int columns, rows, invalid;
    double pitch_x_um, pitch_y_um, rms_um, first_um;
  };
  for (const Expected& expected : {Expected{"al3d-1.al3d", 200, 296, 0, 0.438027, 0.438027, 7.688266, 76358.15},
                                   Expected{"x3p-2.x3p", 650, 650, 0, 0.1276565, 0.3145821, 0.07728033, 0.06579781},
                                   Expected{"sdf-1.sdf", 7, 4, 0, 1, 1, 0.01360290, 1},
                                   Expected{"sample-land.x3p", 918, 256, 25292, 2.58, 2.58, 34.33427, -54.21108},
                                   Expected{"pyramid.x3p", 5, 5, 0, 1e6, 1e6, 2.262742e6, 2e6}}) {
    SCOPED_TRACE(expected.name);
    const HeightMap map = read_height_map(read_file(testing::reference_data() / "real/height-maps" / expected.name));
    EXPECT_EQ(map.columns, expected.columns);
    EXPECT_EQ(map.rows, expected.rows);
    EXPECT_EQ(map.count_invalid(), expected.invalid);
    EXPECT_NEAR(map.pitch_x_um / expected.pitch_x_um, 1.0, 1e-6);
    EXPECT_NEAR(map.pitch_y_um / expected.pitch_y_um, 1.0, 1e-6);
    EXPECT_NEAR(map.rms_um() / expected.rms_um, 1.0, 1e-6);
    EXPECT_NEAR((map.level_um + map.at(0, 0)) / expected.first_um, 1.0, 1e-6);
  }
}

}  // namespace
}  // namespace sheetlab::io
