#include <fmt/format.h>

#include <map>

#include "core/strings.hpp"
#include "io/binary.hpp"
#include "io/scans/formats.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
using measurement::HeightMap;
namespace {

/// As in "aISO-1.0", in lower case.
std::string signature_of(const File& file) {
  return lower_case(trim(decode_text({.bytes = file.bytes.substr(0, 32)})).substr(0, 8));
}

double checked_scale_um(const File& file, double scale_m) {
  if (!(scale_m > 0.0 && std::isfinite(scale_m))) {
    fail_as_damaged(file, "it states no valid Zscale");
  }
  return scale_m * um_per_m;
}

template <class Number>
void add_binary(const File& file, std::size_t offset, double scale_um, HeightMapBuilder& builder) {
  const char* data = bytes_at(file, offset, builder.size() * sizeof(Number)).data();
  for (std::size_t i = 0; i < builder.size(); ++i) {
    const auto value = number_at<Number>(data + i * sizeof(Number));
    builder.add(value == std::numeric_limits<Number>::lowest() ? no_height : value * scale_um);
  }
}

/// Version 2.0 widens the two counts to 32 bits.
template <class Count>
HeightMap read_binary(const File& file) {
  constexpr std::size_t counts = 42;
  constexpr std::size_t scales = counts + 2 * sizeof(Count);
  constexpr std::size_t flags = scales + 4 * sizeof(double);
  constexpr std::size_t data = flags + 3;
  HeightMapBuilder builder(file, {.columns = static_cast<double>(number_at<Count>(file, counts)),
                                  .rows = static_cast<double>(number_at<Count>(file, counts + sizeof(Count))),
                                  .pitch_x_um = number_at<double>(file, scales) * um_per_m,
                                  .pitch_y_um = number_at<double>(file, scales + 8) * um_per_m});
  const double scale_um = checked_scale_um(file, number_at<double>(file, scales + 16));
  const int type = number_at<std::uint8_t>(file, flags + 1);
  if (number_at<std::uint8_t>(file, flags) != 0 || type < 5 || type > 7) {
    throw InputError({.file = file.path,
                      .problem = fmt::format("the SDF data are compressed, or of an unknown type ({})", type),
                      .cure = "export ASCII SDF or X3P"});
  }
  const auto add = type == 5 ? add_binary<std::int16_t> : type == 6 ? add_binary<std::int32_t> : add_binary<double>;
  add(file, data, scale_um, builder);
  return std::move(builder).finish();
}

void add_line(const File& file, std::string_view text, long line, double scale_um, HeightMapBuilder& builder) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  for (const char* end = text.begin(); end != text.end();) {
    const char* start = std::find_if_not(end, text.end(), is_space);
    end = std::find_if(start, text.end(), is_space);
    const std::string_view word(start, end);
    if (const auto value = parse_number(word)) {
      builder.add(*value * scale_um);
    } else if (is_one_of(lower_case(word), "bad nan")) {
      builder.add(no_height);
    } else if (!word.empty()) {
      throw InputError({.file = file.path,
                        .line = line,
                        .problem = fmt::format("'{}' is not a height", word.substr(0, 40)),
                        .cure = "write a number or BAD"});
    }
  }
}

HeightMap read_ascii(const File& file) {
  const std::string text = decode_text(file);
  LineReader lines(text);
  std::map<std::string, double> header;
  for (auto line = lines.next(); line && trim(*line) != "*"; line = lines.next()) {
    if (const std::size_t equals = line->find('='); equals != std::string_view::npos) {
      header[lower_case(trim(line->substr(0, equals)))] = parse_number(line->substr(equals + 1)).value_or(0.0);
    }
  }
  HeightMapBuilder builder(
      file, {header["numpoints"], header["numprofiles"], header["xscale"] * um_per_m, header["yscale"] * um_per_m});
  const double scale_um = checked_scale_um(file, header["zscale"]);
  while (const auto line = lines.next()) {
    const std::size_t star = line->find('*');
    add_line(file, line->substr(0, star), lines.line(), scale_um, builder);
    if (star != std::string_view::npos) {
      return std::move(builder).finish();
    }
  }
  throw InputError({.file = file.path,
                    .line = lines.line(),
                    .problem = "the file is cut off: no * ends the heights",
                    .cure = "export or copy it again"});
}

}  // namespace

bool is_sdf(const File& file) { return is_one_of(signature_of(file).substr(0, 5), "aiso- biso- abcr- bbcr-"); }

HeightMap read_sdf(const File& file) {
  const std::string signature = signature_of(file);
  if (is_one_of(signature, "aiso-1.0 aiso-2.0 abcr-1.0")) {
    return read_ascii(file);
  }
  if (is_one_of(signature, "biso-1.0 biso-2.0 bbcr-1.0")) {
    return signature == "biso-2.0" ? read_binary<std::uint32_t>(file) : read_binary<std::uint16_t>(file);
  }
  throw InputError(
      {.file = file.path, .line = 1, .problem = "this version of SDF is unknown", .cure = "export ISO-1.0 or X3P"});
}

std::string to_sdf(const HeightMap& map) {
  // A fixed date keeps the same input giving the same bytes.
  std::string text = fmt::format(
      "aISO-1.0\nManufacID = sheetlab\nCreateDate = 010120000000\nModDate = 010120000000\nNumPoints = {}\n"
      "NumProfiles = {}\nXscale = {:.9E}\nYscale = {:.9E}\nZscale = 1.0E-9\nZresolution = 1.0E-9\nCompression = 0\n"
      "DataType = 6\nCheckType = 0\n*\n",
      map.columns, map.rows, map.pitch_x_um / um_per_m, map.pitch_y_um / um_per_m);
  for (std::size_t i = 0; i < map.height_um.size(); ++i) {
    const double height_nm = 1e3 * (map.level_um + map.height_um[i]);
    text += std::isnan(height_nm) ? "BAD" : fmt::format_int(std::llround(height_nm)).c_str();
    text += (i + 1) % map.columns == 0 ? '\n' : ' ';
  }
  return text + "*\n*\n";
}

}  // namespace sheetlab::io
