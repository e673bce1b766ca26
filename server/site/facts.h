// Answers for a published site, with each fact stored once. docs/app.md has the format.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "rules/types.h"

namespace muster {

// Writes the answers to one command as numbered scripts, since a page on disk can load nothing
// else.
class Facts {
 public:
  Facts(std::filesystem::path folder, std::string command)
      : folder_(std::move(folder)), command_(std::move(command)) {}

  // Begins the next question. They come in the rising order of the `number` that each is about.
  void Ask(int64_t number, const std::string& rest = "");
  // Its answer from that day on, or with none its answer now. These come in order.
  void Add(std::optional<Day> from, const nlohmann::json& answer);
  // Returns the first number in each script.
  std::vector<int64_t> Finish();

 private:
  using Cells = std::vector<size_t>;

  size_t PlaceOf(const nlohmann::json& value);
  void Save();

  std::filesystem::path folder_;
  std::string command_;
  std::vector<int64_t> firsts_;

  // Of the script in hand.
  std::map<std::string, size_t> places_;
  std::string values_;
  nlohmann::json questions_;
  size_t cells_stored_ = 0;

  // Of the question in hand.
  int64_t number_ = 0;
  std::string question_;
  std::map<std::string, Cells> latest_;
};

void SaveSiteFile(const std::filesystem::path& file, std::string_view contents);

}  // namespace muster
