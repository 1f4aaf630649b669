#include "io/plain_rows.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/random.hpp"
#include "io/table.hpp"
#include "support/support.hpp"

namespace sheetlab::io {
namespace {

const TableFormat three_columns{.is_header = [](const Table& table) { return table.has("a") && table.has("c"); }};

std::string random_number(Random& random) {
  const double value = random.normal() * std::pow(10.0, random.uniform(-4.0, 8.0));
  const std::size_t decimals = random.index(9);
  const std::size_t style = random.index(20);
  return style == 0   ? fmt::format("{:.{}e}", value, decimals)
         : style == 1 ? fmt::format(".{}", random.index(1000))
         : style == 2 ? fmt::format("{:.0f}.", value)
                      : fmt::format("{:.{}f}", value, decimals);
}

TEST(PlainRows, GiveTheCLibrarysDoublesOnEveryProcessor) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [separator, mark, end] :
         {std::tuple{",", '.', "\n"}, {";", ',', "\r\n"}, {"  \t", '.', " \n"}, {" | ", ',', "|\r"}}) {
      Random random(1);
      std::string text = fmt::format("a{0}b{0}c{1}", separator, end);
      std::vector<double> expected;
      for (int i = 1; i <= 6000; ++i) {
        std::string number = random_number(random);
        expected.push_back(std::stod(number));
        std::ranges::replace(number, '.', mark);
        text += number + (i % 3 == 0 ? end : separator);
      }
      const Table table = read_table({"t.csv", text}, three_columns);
      ASSERT_EQ(table.lines.back(), 2001);
      for (std::size_t i = 0; i < expected.size(); ++i) {
        ASSERT_EQ(std::bit_cast<std::uint64_t>(table.columns[i % 3].values[i / 3]),
                  std::bit_cast<std::uint64_t>(expected[i]))
            << expected[i] << " on " << hwy::TargetName(target);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PlainRows, StopBeforeAnyOtherLine) {
  std::string sound;
  for (int i = 0; i < 20; ++i) {
    sound += "1.5,,-3\n";
  }
  for (const char* other : {"1,2", "1,2,3,4", ",,", "", "1,-,3", "1,.,3", "1,2..5,3", "1,2-,3", "1,2x,3", "1,1e999,3",
                            "1,2 2,3", "1,:,3", "1,\xb5,3"}) {
    Fields fields;
    const PlainRows read = read_plain_rows(fmt::format("{0}{1}\n{0}", sound, other), {3, ',', '.'}, 100, fields);
    EXPECT_EQ(read.rows, 20) << other;
    EXPECT_EQ(read.bytes, sound.size()) << other;
  }
}

}  // namespace
}  // namespace sheetlab::io
