#include "server/site/facts.h"

#include <fmt/core.h>

#include <fstream>
#include <ranges>

#include "ledger/crypto.h"
#include "proto/failure.h"
#include "server/gzip.h"

namespace muster {
namespace {

constexpr size_t kScriptBytes = size_t{512} << 10U;

// As JavaScript's splice takes it: where, how many to take out, and what to put in.
nlohmann::json Splice(const std::vector<size_t>& before, const std::vector<size_t>& after) {
  const auto start = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto old_end = before | std::views::drop(start) | std::views::reverse;
  const auto new_end = after | std::views::drop(start) | std::views::reverse;
  const auto kept = std::ranges::mismatch(old_end, new_end).in1 - old_end.begin();
  nlohmann::json splice = {start, std::ssize(old_end) - kept};
  for (auto cell = after.begin() + start; cell != after.end() - kept; ++cell) {
    splice.push_back(*cell);
  }
  return splice;
}

}  // namespace

void Facts::Ask(int64_t number, const std::string& rest) {
  if (number != number_ && values_.size() + (4 * cells_stored_) > kScriptBytes) Save();
  if (questions_.empty()) firsts_.push_back(number);
  number_ = number;
  question_ = fmt::format("{}{}", number, rest);
  questions_[question_] = nlohmann::json::array();
  latest_.clear();
}

// An answer is taken apart into lists of cells: "KEY" is one value, and "KEY.COLUMN" a column
// of a table. Only what differs from the answer before is stored.
void Facts::Add(std::optional<Day> from, const nlohmann::json& answer) {
  std::map<std::string, Cells> lists;
  for (const auto& [name, cells] : latest_) lists[name];
  for (const auto& [key, value] : answer.items()) {
    if (!value.is_array() || value.empty() || !value.front().is_object() || key == "text") {
      lists[key] = {PlaceOf(value)};
      continue;
    }
    for (const nlohmann::json& row : value) {
      for (const auto& [column, cell] : row.items()) {
        lists[fmt::format("{}.{}", key, column)].push_back(PlaceOf(cell));
      }
    }
  }

  nlohmann::json changes;
  for (const auto& [name, cells] : lists) {
    if (cells == latest_[name]) continue;
    cells_stored_ += (changes[name] = Splice(latest_[name], cells)).size();
  }
  latest_ = std::move(lists);
  if (changes.empty()) return;
  questions_[question_].push_back(
      nlohmann::json::array({from ? nlohmann::json(from->number) : nullptr, changes}));
}

size_t Facts::PlaceOf(const nlohmann::json& value) {
  const auto [found, is_new] = places_.try_emplace(value.dump(), places_.size());
  if (is_new) values_.append(values_.empty() ? "" : ",").append(found->first);
  return found->second;
}

void Facts::Save() {
  const std::string name = fmt::format("{}-{}", command_, firsts_.size() - 1);
  const std::string facts =
      fmt::format(R"({{"values":[{}],"questions":{}}})", values_, questions_.dump());
  SaveSiteFile(folder_ / (name + ".js"),
               fmt::format(R"(musterFacts("{}","{}");)", name, Base64(Gzip(facts))));
  places_.clear();
  values_.clear();
  questions_ = {};
  cells_stored_ = 0;
}

std::vector<int64_t> Facts::Finish() {
  if (!questions_.empty()) Save();
  return firsts_;
}

void SaveSiteFile(const std::filesystem::path& file, std::string_view contents) {
  std::ofstream out(file, std::ios::binary);
  if (!(out << contents).flush()) {
    Refuse(fmt::format("{} could not be written.", file.string()),
           "Check that the disk has room, and publish again.");
  }
}

}  // namespace muster
