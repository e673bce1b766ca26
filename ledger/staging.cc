#include "ledger/staging.h"

#include <ranges>

namespace muster {

Staging::Changes::iterator Staging::Edit(std::string_view key, size_t value_size) {
  const auto [change, is_new] = changes_.try_emplace(std::string(key));
  if (journal_) journal_->emplace_back(key, is_new ? std::nullopt : std::optional(change->second));
  bytes_ += key.size() + value_size;
  return change;
}

void Staging::Retract(std::string_view key) {
  const auto change = Edit(key, 0);
  if (change->second.value && !change->second.retracts) {
    changes_.erase(change);  // It was never stored.
  } else {
    change->second = {.value = std::nullopt, .retracts = true};
  }
}

void Staging::Mark() {
  journal_.reset();
  if (!changes_.empty()) journal_.emplace();
}

void Staging::RollBack() {
  if (!journal_) return Clear();
  for (auto& [key, before] : *journal_ | std::views::reverse) {
    if (before) {
      changes_[key] = *std::move(before);
    } else {
      changes_.erase(key);
    }
  }
  Mark();
}

void Staging::Clear() {
  changes_.clear();
  bytes_ = 0;
  journal_.reset();
}

}  // namespace muster
