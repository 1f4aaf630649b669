#include "api/sheet_request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/option_range.hpp"

namespace sheetlab::api {

std::optional<material::SheetMetal> SheetRequest::metal_of(const io::StoredFlow& stored) const {
  return metal.empty() ? material::likely_metal(stored.flow.modulus_mpa, stored.flow.rm_mpa.value)
                       : material::metal_named(metal);
}

std::optional<material::RValues> SheetRequest::r_values_of(const io::StoredFlow& stored,
                                                           std::vector<std::string>& warnings) const {
  if (!r_values.empty()) {
    require_range("the number of r-values", static_cast<double>(r_values.size()), 3.0, 3.0);
    std::ranges::for_each(r_values, [](double r) { require_range("an r-value", r, 0.2, 5.0); });
    return {{r_values[0], r_values[1], r_values[2]}};
  }
  if (const double r = stored.r_value.value_or(0.0); r >= 0.2 && r <= 5.0) {
    warnings.push_back(
        fmt::format("the tensile test's r-value of {:.2f} is taken for all directions; --r-values gives all three", r));
    return {{r, r, r}};
  }
  return std::nullopt;
}

}  // namespace sheetlab::api
