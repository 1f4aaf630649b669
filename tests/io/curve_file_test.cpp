#include "io/curve_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/flow_curve_file.hpp"
#include "io/trace_file.hpp"
#include "support/support.hpp"

namespace sheetlab::io {
namespace {
using ::testing::DoubleEq;
using testing::error_of;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// Twelve rows in which {0} counts up and {1} is its square.
std::string rows(const std::string& pattern) {
  std::string text;
  for (int i = 0; i < 12; ++i) {
    text += fmt::format(fmt::runtime(pattern), i, i * i) + "\n";
  }
  return text;
}

void expect_tests(const std::string& text, std::size_t count, const CurveColumns& columns = {}) {
  SCOPED_TRACE(text);
  const auto curves = read_curves({"c.csv", text}, columns);
  ASSERT_EQ(curves.size(), count);
  for (const auto& curve : curves) {
    ASSERT_EQ(curve.force_n.size(), 12);
    EXPECT_NEAR(curve.depth_um.back(), 11.0, 1e-9);
    EXPECT_NEAR(curve.force_n.back(), 121.0, 1e-9);
  }
}

std::string curve_error(const std::string& text, const CurveColumns& columns = {}) {
  return error_of([&] { static_cast<void>(read_curves({"c.csv", text}, columns)); });
}

TEST(CurveFile, ReadsAnyOrderLanguageUnitAndSign) {
  expect_tests("depth [um],force [N]\n" + rows("{0},{1}"), 1);
  expect_tests("Load (kN),Displacement (mm)\n" + rows("-{1}e-3,-{0}e-3"), 1);
  expect_tests("PRÜFZEIT;Standardkraft;Eindringtiefe\ns;N;µm\n" + rows("{0};{1},0;{0},0"), 1);
}

TEST(CurveFile, SeparatesTests) {
  const std::string test = "depth [um],force [N]\n" + rows("{0},{1}");
  expect_tests("Specimen,1\n" + test + "Specimen,2\n" + test, 2);
  expect_tests("test,depth [um],force [N]\n" + rows("a,{0},{1}") + rows("b,{0},{1}"), 2);
  expect_tests("time [s],depth [um],force [N]\n" + rows("{0},{0},{1}") + rows("{0},{0},{1}"), 2);
  expect_tests("h [um],F [N],h [um],F [N]\n" + rows("{0},{1},{0},{1}"), 2);
}

TEST(CurveFile, TakesTheUsersColumnsAndUnits) {
  expect_tests(rows("{0} {1}"), 1, {.force_column = "2", .depth_column = "1", .force_unit = "N", .depth_unit = "um"});
  expect_tests("A [um],B [N]\n" + rows("{0},{1}"), 1, {.force_column = "2", .depth_column = "1"});
  expect_tests("Kanal A;Kanal B [N]\n" + rows("{0};{1}"), 1,
               {.force_column = "kanal b", .depth_column = "Kanal A", .depth_unit = "um"});
}

TEST(CurveFile, NeverGuesses) {
  EXPECT_THAT(curve_error("depth,force [N]\n" + rows("{0},{1}")),
              HasSubstr("c.csv:1: the depth column 'depth' has no unit"));
  EXPECT_THAT(curve_error("h [um],F [N]\n" + rows("{0},{1}"), {.force_unit = "kN"}), HasSubstr("is in N, but"));
  EXPECT_THAT(curve_error(rows("{0},{1}")), HasSubstr("no line names the columns"));
  EXPECT_THAT(curve_error("h [um],F [N]\n" + rows("{0},{1}") + "pause\n" + rows("{0},{1}")),
              HasSubstr("c.csv:14: 'pause'"));
  EXPECT_THAT(curve_error("Number of Points = 20\nh [um],F [N]\n" + rows("{0},{1}")), HasSubstr("announces 20 points"));
}

TEST(CurveFile, ReadsRealIndenterExports) {
  SKIP_WITHOUT_REFERENCE_DATA();
  struct Expected {
    const char* name;
    std::size_t tests, rows;
    double peak_force_n, depth_at_peak_um, greatest_depth_um;
  };
  for (const Expected& expected : {Expected{"fischerscope.txt", 10, 1200, 299.995e-3, 1.53517, 1.53835},
                                   Expected{"hysitron.txt", 1, 5304, 3000.027e-6, 0.158523, 0.159745},
                                   Expected{"hysitron.hld", 1, 1068, 50213.71e-6, 0.568333, 0.568333}}) {
    const auto curves = read_curves(read_file(testing::reference_data() / "real/indenter-exports" / expected.name));
    ASSERT_EQ(curves.size(), expected.tests) << expected.name;
    const auto& first = curves.front();
    const auto peak = std::ranges::max_element(first.force_n);
    EXPECT_EQ(first.time_s.size(), expected.rows);
    EXPECT_NEAR(*peak, expected.peak_force_n, 1e-6 * *peak);
    EXPECT_NEAR(first.depth_um[peak - first.force_n.begin()], expected.depth_at_peak_um, 1e-6);
    EXPECT_NEAR(std::ranges::max(first.depth_um), expected.greatest_depth_um, 1e-6);
  }
}

TEST(TraceFile, ReadsEitherDirectionAndSkipsGaps) {
  const auto trace = read_trace({"p.csv", "Z (nm);X (mm)\n" + rows("{1};-{0}") + ";-12\n"});
  ASSERT_EQ(trace.x_um.size(), 12);
  EXPECT_DOUBLE_EQ(trace.x_um.front(), -11000.0);
  EXPECT_DOUBLE_EQ(trace.height_um.front(), 0.121);
}

TEST(TraceFile, MeasuresAlongAnObliqueLine) {
  EXPECT_NEAR(read_trace({"p.csv", "x [um],y [um],z [um]\n" + rows("{0},{0},{1}")}).x_um.back(), 15.556, 1e-3);
}

TEST(TraceFile, RefusesAPositionThatTurnsBack) {
  const File file{"p.csv", "radius [um],height [um]\n" + rows("{0},{1}") + "3,4\n"};
  EXPECT_THAT(error_of([&] { static_cast<void>(read_trace(file)); }), HasSubstr("p.csv:14: the position turns back"));
}

TEST(FlowCurveFile, ReadsJsonAndTables) {
  for (const char* text :
       {R"({"schema": "sheetlab.flow-curve/1", "flow_curve": {"plastic_strain": [0, 0.1], "stress_mpa": [300, 500]}})",
        R"({"schema": "sheetlab.flow-curve/1", "plastic_strain": [0, 0.1], "stress_mpa": [300, 500]})",
        "plastic strain,stress [MPa],low [MPa]\n0,300,\n0.1,500,\n",
        "Stress (GPa);Plastic strain (%)\n0,3;0\n0,5;10\n"}) {
    const auto curve = read_flow_curve({"f", text});
    EXPECT_THAT((std::vector{curve.stress_mpa(0.05), curve.stress_mpa(2.0)}), Pointwise(DoubleEq(), {400.0, 500.0}));
  }
}

TEST(FlowCurveFile, NamesWhatIsWrong) {
  const auto error_in = [](const std::string& text) {
    return error_of([&] { static_cast<void>(read_flow_curve({"f", text})); });
  };
  const std::string header = "plastic strain,stress [MPa]\n";
  EXPECT_THAT(error_in(header + "0.01,300\n"), HasSubstr("f:2: the curve starts at"));
  EXPECT_THAT(error_in(header + "0,300\n0,400\n"), HasSubstr("f:3: the plastic strain does not rise"));
  EXPECT_THAT(error_in(header + "0,300\n20,400\n"), HasSubstr("f:3: a plastic strain of 20 looks like per cent"));
  EXPECT_THAT(error_in(header + "0,0\n0.1,400\n"), HasSubstr("f:2: 0 MPa"));
  EXPECT_THAT(error_in(R"({"schema": "sheetlab.flc/1"})"), HasSubstr("no flow curve"));
  EXPECT_THAT(error_in("{\n\"schema\": "), HasSubstr("f:2: the JSON is cut off"));
}

}  // namespace
}  // namespace sheetlab::io
