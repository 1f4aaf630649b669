#include "io/file_kind.hpp"

#include <algorithm>
#include <array>

#include "io/curve_file.hpp"
#include "io/dic_stage_file.hpp"
#include "io/flow_curve_file.hpp"
#include "io/height_map_file.hpp"
#include "io/image_file.hpp"
#include "io/point_histories.hpp"
#include "io/tensile_file.hpp"
#include "io/trace_file.hpp"

namespace sheetlab::io {
namespace {

struct Sign {
  FileKind kind;
  std::string_view name;
  bool (*is_shown_by)(const File&);
};

// The more telling signs come first: a tensile test also has a force and a travel, and a scan an x and a z.
constexpr std::array signs{Sign{FileKind::photo, "photo", has_image_signature},
                           Sign{FileKind::height_map, "height-map", has_scan_signature},
                           Sign{FileKind::dic_stage, "dic-stage", is_dic_stage},
                           Sign{FileKind::point_histories, "point-histories", has_point_histories},
                           Sign{FileKind::flow_curve, "flow-curve", has_flow_curve},
                           Sign{FileKind::tensile, "tensile", has_tensile_test},
                           Sign{FileKind::curve, "curve", has_curves},
                           Sign{FileKind::height_map, "height-map", has_height_text},
                           Sign{FileKind::profile, "profile", has_trace}};

}  // namespace

FileKind recognise(const File& file) {
  const auto* sign = std::ranges::find_if(signs, [&](const Sign& one) { return one.is_shown_by(file); });
  return sign == signs.end() ? FileKind::unknown : sign->kind;
}

std::string_view name_of(FileKind kind) {
  const auto* sign = std::ranges::find(signs, kind, &Sign::kind);
  return sign == signs.end() ? "unknown" : sign->name;
}

}  // namespace sheetlab::io
