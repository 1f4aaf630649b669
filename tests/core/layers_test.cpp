#include <fstream>
#include <map>
#include <sstream>

#include "support/support.hpp"

namespace sheetlab::testing {

TEST(Layers, IncludeOnlyThoseBelowThem) {
  std::map<std::string, std::size_t> rank;
  std::istringstream names(layer_names());
  for (std::string name; names >> name;) {
    rank.emplace(name, rank.size());
  }
  int includes = 0;
  const auto sources = source_dir() / "src";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sources)) {
    const std::string layer = *entry.path().lexically_relative(sources).begin();
    ASSERT_TRUE(rank.contains(layer)) << entry.path() << " is in no layer";
    std::ifstream file(entry.path());
    int number = 0;
    for (std::string line; entry.is_regular_file() && std::getline(file, line);) {
      ++number;
      if (!line.starts_with("#include") || line.find('/') == std::string::npos) {
        continue;
      }
      const std::size_t start = line.find_first_of("\"<") + 1;
      const std::string folder = line.substr(start, line.find('/') - start);
      const bool is_upward = folder == ".." || (rank.contains(folder) && rank[folder] > rank[layer]);
      EXPECT_FALSE(is_upward) << entry.path().string() << ":" << number << ": " << line;
      ++includes;
    }
  }
  EXPECT_GT(includes, 20);
}

}  // namespace sheetlab::testing
