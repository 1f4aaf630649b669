#include "io/dic_stage_file.hpp"

#include <cmath>

#include "io/limit_curve_file.hpp"
#include "support/support.hpp"

namespace sheetlab::io {
namespace {

using ::testing::HasSubstr;

File stage(const std::string& unit, const std::string& strains, const std::string& notes = "") {
  return {"stage_7.csv", notes + "index_x;index_y;x [mm];y [mm];z [um];major strain" + unit + ";minor strain" + unit +
                             ";thickness reduction" + unit + "\n3;4;1,5;2;500;" + strains + "\n"};
}

void expect_half_and_fifth(const DicStageFile& read) {
  ASSERT_EQ(read.stage.facets.size(), 1U);
  EXPECT_NEAR(read.stage.facets[0].major, std::log(1.5), 1e-5);
  EXPECT_NEAR(read.stage.facets[0].minor, std::log(1.2), 1e-5);
}

TEST(DicStageFile, EveryStrainMeasureGivesTheSameTrueStrain) {
  expect_half_and_fifth(read_dic_stage(stage(" [log]", "0,405465;0,182322;0,587787")));
  expect_half_and_fifth(read_dic_stage(stage(" [%]", "50;20;44,444")));
  expect_half_and_fifth(read_dic_stage(stage(" [%]", "40,5465;18,2322;58,7787")));
  expect_half_and_fifth(read_dic_stage(stage(" [%]", "62,5;22;"), StrainMeasure::green));
}

TEST(DicStageFile, NeverGuessesTheMeasureInSilence) {
  for (const char* unit : {"", " [%]"}) {
    EXPECT_EQ(read_dic_stage(stage(unit, "0,5;0,2;")).stage.strains, measurement::DicStage::Strains::unnamed);
  }
  EXPECT_THAT(testing::error_of([] { (void)read_dic_stage(stage(" [log]", "50;20;70")); }), HasSubstr("per cent"));
  EXPECT_THROW((void)read_dic_stage(stage(" [log]", "0,4;0,1;0,5"), StrainMeasure::green), InputError);
  EXPECT_THROW((void)read_dic_stage(stage(" [log]", "0,1;0,4;0,5")), InputError);
}

TEST(DicStageFile, ReadsNotesAsASpreadsheetSavesThem) {
  const auto read =
      read_dic_stage(stage(" [log]", "0,4;0,1;0,5", "# Stage: 12;;;\n\"# Time: 1500,5 ms\";;\n# Thickness: 1,2 mm\n"))
          .stage;
  EXPECT_EQ(read.stage, 12);
  EXPECT_NEAR(read.time_s.value_or(0.0), 1.5005, 1e-9);
  EXPECT_EQ(read.thickness_mm, 1.2);
  EXPECT_EQ(read.facets.at(0).position_mm, (std::array{1.5F, 2.0F, 0.5F}));
  EXPECT_THAT(testing::error_of([] { (void)read_dic_stage(stage(" [log]", "0,4;0,1;0,5", "# Time: soon\n")); }),
              HasSubstr("stage_7.csv:1"));
}

TEST(DicStageFile, NamesUnitsWithinTheCells) {
  const File file{"1.csv", "index_x,index_y,x [mm],y [mm],z [mm],major [log],minor [log]\n0,0,1 mm,2 mm,3 mm,0.1,0\n"};
  EXPECT_THAT(testing::error_of([&] { static_cast<void>(read_dic_stage(file)); }),
              ::testing::HasSubstr(":2: '1 mm' in the column 'x [mm]'"));
}

TEST(DicStageFile, TellsVic3dsPixelsFromItsLengthsInAnyCase) {
  const auto facet =
      read_dic_stage({"1.csv", "X,Y,x,y,z,u,v,w,sigma\n62,900,1.5,2.5,0,0,0,0,0.01\n"}).stage.facets.at(0);
  EXPECT_EQ(facet.column, 62);
  EXPECT_EQ(facet.position_mm[0], 1.5F);
}

TEST(DicStageFile, ALimitCurveMayLackNoStrain) {
  const File file{"flc.csv", "minor [log],major [log]\n-0.1,0.3\n,0.2\n0.1,0.3\n"};
  EXPECT_THAT(testing::error_of([&] { static_cast<void>(read_limit_curve(file)); }),
              ::testing::HasSubstr(":3: the row lacks"));
}

TEST(DicStageFile, ReadsWhatItWrites) {
  const measurement::DicStage written{5, 0.25, 0.8, {{1, 2, {-3.125F, 0.0F, 20.5F}, 0.31234F, -0.00002F}}};
  const auto read = read_dic_stage({"a.csv", dic_stage_text(written)}).stage;
  EXPECT_EQ(read.time_s, written.time_s);
  EXPECT_EQ(read.facets.at(0).major, written.facets[0].major);
  EXPECT_EQ(read.facets.at(0).minor, written.facets[0].minor);
}

}  // namespace
}  // namespace sheetlab::io
