#pragma once

#include <string>

/// A checksum stops a fuzzer at the door, and weights drown its changes. So these wrap its input in sound files.
namespace sheetlab::fuzz {

/// Up to three parts between form feeds become main.xml, the heights and the valid points.
[[nodiscard]] std::string as_x3p(const std::string& parts);

/// From JSON in which {"floats": N} stands for N weights; empty for other text.
[[nodiscard]] std::string as_model(const std::string& outline);

}  // namespace sheetlab::fuzz
