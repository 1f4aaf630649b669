#include "io/table_fields.hpp"

#include <algorithm>

#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr auto npos = std::string_view::npos;

std::size_t closing_quote(std::string_view quoted) {
  std::size_t place = quoted.find('"', 1);
  while (place != npos && quoted.substr(place).starts_with("\"\"")) {
    place = quoted.find('"', place + 2);
  }
  return place;
}

bool is_bracketed(std::string_view text) {
  return (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
}

std::string_view without_brackets(std::string_view text) {
  return is_bracketed(text) ? trim(text.substr(1, text.size() - 2)) : text;
}

std::string joined_words(std::string_view text) {
  std::string name;
  for (const char letter : unicode_lower_case(text)) {
    if (std::string_view(" \t_-.:#/,").find(letter) == npos) {
      name += letter;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

}  // namespace

Column parse_title(std::string title) {
  title = with_plain_spaces(title);
  std::ranges::replace_if(
      title, [](char letter) { return letter == '\r' || letter == '\n'; }, ' ');
  std::string_view name = trim(title);
  std::string_view unit;
  if (const std::size_t open = name.find_last_of("[("); open != npos && is_bracketed(name.substr(open))) {
    unit = without_brackets(name.substr(open));
    name = name.substr(0, open);
  } else {
    for (std::size_t cut = name.find_first_of(" _/,"); cut != npos; cut = name.find_first_of(" _/,", cut + 1)) {
      // "Strain 1" is a channel's number, and "strain / 1" a unit.
      const bool is_number = trim(name.substr(cut + 1)) == "1" && name[cut] != '/';
      if (cut > 0 && !is_number && is_unit(name.substr(cut + 1))) {
        unit = trim(name.substr(cut + 1));
        name = trim(name.substr(0, cut));
        name.remove_suffix(lower_case(name).ends_with(" in") ? 3 : 0);
        break;
      }
    }
  }
  return {.title = title, .name = joined_words(name), .unit = std::string(unit)};
}

std::optional<std::string_view> next_record(LineReader& lines) {
  constexpr std::size_t longest_record = 10'000;
  constexpr std::size_t longest_cell = 500;
  const auto is_border = [](char letter) { return std::string_view(",;\t|\r\n").find(letter) != npos; };
  const std::string_view all = lines.rest();
  std::optional<std::string_view> record = lines.next();
  for (std::size_t open = 0; record && open < longest_record && (open = record->find('"', open)) != npos; ++open) {
    const std::size_t length =
        open == 0 || is_border(all[open - 1]) ? closing_quote(all.substr(open, longest_cell)) : npos;
    if (length != npos && (open + length + 1 == all.size() || is_border(all[open + length + 1]))) {
      for (open += length; record->size() <= open;) {
        const std::string_view more = lines.next().value();
        record = {all.data(), more.end()};
      }
    }
  }
  return record;
}

void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  const bool by_space = separator == ' ';
  const auto is_padding = [&](char letter) { return letter == ' ' || (by_space && letter == '\t'); };
  line = by_space ? trim(line) : line;
  while (true) {
    while (!line.empty() && is_padding(line.front())) {
      line.remove_prefix(1);
    }
    const std::size_t quote = line.starts_with('"') ? closing_quote(line) : npos;
    std::size_t end = quote == npos ? 0 : quote;
    while (end < line.size() && line[end] != separator && !(by_space && line[end] == '\t')) {
      ++end;
    }
    fields.push_back(trim(quote == npos ? line.substr(0, end) : line.substr(1, quote - 1)));
    if (end == line.size()) {
      return;
    }
    line.remove_prefix(end + 1);
  }
}

bool means_missing(std::string_view field) {
  return field.empty() || is_one_of(lower_case(field), "nan -nan na n/a #n/a #nv null none - -- --- *** bad");
}

std::optional<std::string> without_thousands_marks(std::string_view field) {
  std::string number(field);
  for (const std::string_view mark : {",", ".", "'", " ", "\u00a0", "\u202f"}) {
    const std::size_t first = number.find(mark);
    if (first == 0 || first > 4 || first != number.find_first_not_of("+-0123456789")) {
      continue;
    }
    std::size_t place = first;
    for (; number.compare(place, mark.size(), mark) == 0; place += 3) {
      number.erase(place, mark.size());
      if (std::min(number.find_first_not_of("0123456789", place), number.size()) != place + 3) {
        return std::nullopt;
      }
    }
    return number;
  }
  return std::nullopt;
}

std::string field_text(std::string_view field) {
  std::string text;
  for (std::size_t i = 0; i < field.size(); i += field.substr(i).starts_with("\"\"") ? 2 : 1) {
    text += field[i];
  }
  return text;
}

std::vector<Column> parse_header(std::string_view line, char separator) {
  std::vector<std::string_view> fields;
  split_fields(line.starts_with('#') ? line.substr(1) : line, separator, fields);
  std::vector<Column> columns;
  for (const std::string_view field : fields) {
    if (separator == ' ' && is_bracketed(field) && !columns.empty()) {
      columns.back() = parse_title(columns.back().title + " " + std::string(field));
    } else {
      columns.push_back(parse_title(field_text(field)));
    }
  }
  while (!columns.empty() && columns.back().title.empty()) {
    columns.pop_back();
  }
  return columns;
}

bool take_unit_row(const std::vector<std::string_view>& fields, std::vector<Column>& columns) {
  const bool has_number = std::ranges::any_of(fields, [](auto field) { return field != "1" && parse_number(field); });
  const bool has_unit = std::ranges::any_of(
      fields, [](auto field) { return field != "1" && field != "-" && is_unit(without_brackets(field)); });
  const bool is_dashes = std::ranges::all_of(fields, [](auto field) { return without_brackets(field) == "-"; });
  if (has_number || !(has_unit || is_dashes)) {
    return false;
  }
  for (std::size_t i = 0; i < std::min(fields.size(), columns.size()); ++i) {
    if (!fields[i].empty() && (columns[i].unit.empty() || without_brackets(fields[i]) != "-")) {
      columns[i].unit = without_brackets(fields[i]);
    }
  }
  return true;
}

}  // namespace sheetlab::io
