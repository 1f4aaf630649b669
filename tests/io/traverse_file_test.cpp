#include "io/traverse_file.hpp"

#include "support/support.hpp"

namespace sheetlab::io {
namespace {

using ::testing::HasSubstr;

std::string fault_in(const std::string& text) {
  return testing::error_of([&] { (void)read_traverse({"weld.csv", text}); });
}

TEST(TraverseFile, ReadsEveryColumnInItsUnit) {
  const auto rows = read_traverse({"lab/weld.csv",
                                   "Weld 7\r\nX [um];y_mm;File;test;force [kN];zone;hardness [HR30N]\r\n"
                                   "1500;0,5;curves\\a b.csv;2;0,12; HAZ ;62,5\r\n-200;1;b.csv;;;;\r\n"});
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_DOUBLE_EQ(rows[0].x_mm, 1.5);
  EXPECT_DOUBLE_EQ(rows[0].y_mm, 0.5);
  EXPECT_EQ(rows[0].file, "lab/curves/a b.csv");
  EXPECT_EQ(rows[0].test, 2);
  EXPECT_DOUBLE_EQ(rows[0].force_n, 120.0);
  EXPECT_EQ(rows[0].zone, "HAZ");
  EXPECT_EQ(rows[0].hardness, "62,5HR30N");
  EXPECT_EQ(rows[1].test, 0);
  EXPECT_EQ(rows[1].force_n, 0.0);
  EXPECT_EQ(rows[1].line, 4);
}

TEST(TraverseFile, TakesEmptyColumnsAsNotGiven) {
  EXPECT_EQ(read_traverse({"weld.csv", "x_mm,y_mm,file,test,force_n,zone\n1,,a.csv,,,\n"}).at(0).y_mm, 0.0);
}

TEST(TraverseFile, NamesTheLineAtFault) {
  EXPECT_THAT(fault_in("x,file\n1,a.csv\n"), HasSubstr("unit"));
  EXPECT_THAT(fault_in("x_mm,y_mm,file\n1,0,a.csv\n2,,b.csv\n"), HasSubstr("weld.csv:3: the position is missing"));
  EXPECT_THAT(fault_in("x_mm,file,test\n1,a.csv,0\n"), HasSubstr("weld.csv:2: the test"));
  EXPECT_THAT(fault_in("x_mm,file,force_n\n1,a.csv,60 N\n"), HasSubstr("weld.csv:2: '60 N' in the column"));
  EXPECT_THAT(fault_in("force [N],depth [um]\n1,2\n"), HasSubstr("--pitch"));
}

}  // namespace
}  // namespace sheetlab::io
