#pragma once

#include "indentation/weld/weld.hpp"
#include "io/json.hpp"
#include "report/page.hpp"

/// A weld as JSON, CSV and text.
namespace sheetlab::report {

/// The keys of the schema sheetlab.weld/1.
[[nodiscard]] Json weld_json(const indentation::weld::Weld& weld);

/// A zone's pooled curve as a flow-curve result. It carries the weld's warnings, since it travels on its own.
[[nodiscard]] Json zone_flow_json(const indentation::weld::Weld& weld, const indentation::IndentResult& pooled,
                                  std::size_t zone);

/// A path without ending that is safe and unique whatever the zone's name: "zones/2-softened-haz".
[[nodiscard]] std::string zone_stem(const indentation::weld::Weld& weld, std::size_t zone);

[[nodiscard]] std::string indents_csv(const indentation::weld::Weld& weld);
[[nodiscard]] std::string zones_csv(const indentation::weld::Weld& weld);

/// What the weld's places measure: "x [mm]".
[[nodiscard]] std::string place_label(const indentation::weld::Layout& layout);
[[nodiscard]] TextTable zones_table(const indentation::weld::Weld& weld);
[[nodiscard]] TextTable indents_table(const indentation::weld::Weld& weld);
[[nodiscard]] std::string weld_headline(const indentation::weld::Weld& weld);
[[nodiscard]] std::string weld_summary(const indentation::weld::Weld& weld);

}  // namespace sheetlab::report
