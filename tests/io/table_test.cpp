#include "io/table.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/random.hpp"
#include "support/support.hpp"

namespace sheetlab::io {
namespace {
using ::testing::ElementsAre;
using testing::error_of;
using ::testing::HasSubstr;
using ::testing::IsNan;

TableFormat force_and_depth() {
  return {.is_header = [](const Table& table) { return table.has("force") && table.has("depth"); },
          .expected = "force and depth",
          .text_columns = "zone"};
}

Table read(const std::string& text) { return read_table({"t.csv", text}, force_and_depth()); }
std::string error_in(const std::string& text) {
  return error_of([&] { static_cast<void>(read(text)); });
}

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) {
    bytes += {letter, '\0'};
  }
  return bytes;
}

TEST(Table, ReadsTheSameValuesHoweverTheFileIsSaved) {
  for (const std::string& text : std::vector<std::string>{
           "force [N],depth [um]\n1.5,-2\n3,4.25\n", "force [N],depth [um]\r\n1.5,-2\r\n3,4.25",
           "force [N],depth [um]\r1.5,-2\r3,4.25\r", "force [N],depth [um]\n-,-\n1.5,-2\n3,4.25\n",
           "\ufeffForce (N);DEPTH (µm)\n1,5;-2\n3;4,25\n", "depth / \xb5m\tforce in N\n-2\t1,5\n4,25\t3\n",
           "Force and depth of run 7\n\nforce_kn,depth_mm,\n1.5e-3,-2E-003,\n,,\n0.003,0.00425,\n\n",
           "\"force\",\"depth\"\n\"(N)\",\"(um)\"\n\"1,5\",\"-2\"\n\"3\",\"4,25\"\n",
           "# force [N]   depth [um]\n  +1.5   −2\n# paused\n  3\t4.25  \n",
           "force [N] | depth [um] | remark\n1.5 | -2 | fine\n3 | 4.25 | \n",
           "\"force\n[N]\";\"depth\r\nin um\";zone\n1,5;-2;\"two\n\nlines\"\n3;4,25;5\" tip\n",
           as_utf16("force [N],depth [um]\n1.5,-2\n3,4.25\n")}) {
    SCOPED_TRACE(text);
    const Table table = read(text);
    EXPECT_THAT(table.values_in(*table.find("force"), "N"), ::testing::Pointwise(::testing::DoubleEq(), {1.5, 3.0}));
    EXPECT_THAT(table.values_in(*table.find("depth"), "um"), ::testing::Pointwise(::testing::DoubleEq(), {-2.0, 4.25}));
  }
}

TEST(Table, ReadsThousandsMarksOnlyWhereTheyAreUnambiguous) {
  for (const char* row : {"0.5;1,234,050.5", "0,5;1.234.050,5", "0,5;1\u00a0234\u00a0050,5", "0.5;1'234'050.5"}) {
    EXPECT_THAT(read(fmt::format("force;depth\n{}\n", row)).columns[1].values, ElementsAre(1234050.5)) << row;
  }
  EXPECT_THAT(error_in("force;depth\n1;2\n3;17.05.2026\n"), HasSubstr("t.csv:3: '17.05.2026'"));
  EXPECT_THAT(error_in("force;depth\n1;1.050\n3;1.050,5\n"), HasSubstr("ambiguous"));
}

TEST(Table, KeepsLinesNotesGapsAndTexts) {
  const Table table = read("Operator: AB\nforce,depth,zone\n1,,\"weld, \"\"top\"\"\"\n\nn/a,2,base\n3,4\n");
  EXPECT_EQ(table.notes.at(0).text, "Operator: AB");
  EXPECT_EQ(table.header_line, 2);
  EXPECT_THAT(table.lines, ElementsAre(3, 5, 6));
  EXPECT_THAT(table.columns[0].values, ElementsAre(1.0, IsNan(), 3.0));
  EXPECT_THAT(table.columns[1].values, ElementsAre(IsNan(), 2.0, 4.0));
  EXPECT_THAT(table.columns[2].texts, ElementsAre("weld, \"top\"", "base", ""));
}

TEST(Table, ChoosesAmongNamesakesByUnit) {
  const Table table = read("Depth (V)\tDepth (nm)\tForce 1\tForce\n1\t2\t3\t4\n");
  EXPECT_EQ(table.find("depth", "um"), &table.columns[1]);
  EXPECT_EQ(table.columns[2].name, "force_1");
  EXPECT_THAT(error_of([&] { static_cast<void>(table.find("depth", "N")); }), HasSubstr("several columns"));
  EXPECT_THAT(error_of([&] { static_cast<void>(table.values_in(table.columns[3], "N")); }), HasSubstr("has no unit"));
}

TEST(Table, NamesTheLineAtFault) {
  EXPECT_THAT(error_in("a,b\n1,2\n"), HasSubstr("t.csv:1: no line names the columns"));
  EXPECT_THAT(error_in("force,depth\n"), HasSubstr("t.csv:1: no rows"));
  EXPECT_THAT(error_in("force,depth\n1,2\n3"), HasSubstr("t.csv:3: the row has 1 values"));
  EXPECT_THAT(error_in("force,depth\n1,2\n3,5,4,5\n"), HasSubstr("t.csv:3: the row has 4 values"));
  EXPECT_THAT(error_in("force,depth\n1,2\n3,4x\n"), HasSubstr("t.csv:3: '4x' in column 2 is not a number"));
  EXPECT_THAT(error_in("force,depth\n1,2\n3,inf\n"), HasSubstr("t.csv:3: 'inf'"));
  EXPECT_THAT(error_in("force,depth\n1,2\n#DIV/0!,4\n"), HasSubstr("t.csv:3: '#DIV/0!'"));
  EXPECT_THAT(error_in("force,depth\n1,2\npaused\n3,4\n"), HasSubstr("t.csv:3: 'paused' stands among"));
  EXPECT_THAT(error_in("force;depth\n1.5;2\n1,234;4\n"), HasSubstr("t.csv:3: '1,234' is ambiguous"));
  EXPECT_THAT(error_in("force depth\n1.5 2\n3-4\n5 6\n"), HasSubstr("t.csv:3:"));
  EXPECT_THAT(error_in("force,depth\n1,2\nforce,depth\n3,4\n"), HasSubstr("t.csv:3: a second table"));
}

TEST(Table, KeepsALastRowThatHasOnlyItsWords) {
  EXPECT_THAT(read("force,depth,zone\n1,2,a\n,,b\nEnd of the export,,\n").find("zone")->texts, ElementsAre("a", "b"));
}

TEST(Table, NoticesACutWithinTheLastNumber) {
  std::string text = "force,depth\n";
  for (int i = 0; i < 20; ++i) {
    text += fmt::format("{},{:.3f}\n", i, 1.234 * i);
  }
  EXPECT_EQ(read(text.substr(0, text.size() - 1)).rows(), 20);
  EXPECT_THAT(error_in(text.substr(0, text.size() - 2)), HasSubstr("t.csv:21: the file ends within"));
}

TEST(Table, NamesBareNumbersFromTheLinesAbove) {
  const Table bare = read_table({"t.txt", "1,5 2,5\n3 4\n"}, {});
  EXPECT_THAT(bare.columns[1].values, ElementsAre(2.5, 4.0));
  const Table named = read_table({"t.txt", "A title\nA;B\nN;um\n1;2\n"}, {});
  EXPECT_EQ(named.columns[1].title, "B");
  EXPECT_EQ(named.columns[1].unit, "um");
}

// Quotes force the general way through a row, so this compares it with the fast one.
TEST(Table, ReadsPlainAndQuotedRowsAlike) {
  Random random(1);
  for (const char separator : {',', ';', '\t', ' '}) {
    std::string plain = fmt::format("force{}depth\n", separator);
    std::string quoted = plain;
    for (int row = 0; row < 8000; ++row) {
      const std::string a =
          fmt::format("{:.{}g}", random.normal() * random.log_uniform(1e-9, 1e9), 1 + random.index(17));
      const std::string b = fmt::format("{:.{}f}", random.normal(), random.index(6));
      plain += fmt::format("{}{}{}\n", a, separator, b);
      quoted += fmt::format("\"{}\"{}\"{}\"\n", a, separator, b);
    }
    const Table fast = read(plain);
    const Table general = read(quoted);
    ASSERT_EQ(fast.rows(), 8000);
    EXPECT_EQ(fast.columns[0].values, general.columns[0].values);
    EXPECT_EQ(fast.columns[1].values, general.columns[1].values);
  }
}

}  // namespace
}  // namespace sheetlab::io
