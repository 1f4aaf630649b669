#pragma once

#include "forming/part_check.hpp"
#include "io/json.hpp"
#include "io/strain_table.hpp"

namespace sheetlab::report {

struct CheckReport {
  measurement::LimitCurve curve;
  io::StrainTable strains;
  double wanted_share = 0.0;
  forming::PartCheck check;
  std::vector<std::string> warnings;
};

[[nodiscard]] Json check_json(const CheckReport& report);
[[nodiscard]] std::string check_csv(const CheckReport& report);
[[nodiscard]] std::string check_summary(const CheckReport& report);
[[nodiscard]] std::string check_html(const CheckReport& report);

}  // namespace sheetlab::report
