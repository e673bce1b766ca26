#include "ledger/staging.h"

#include <ranges>

namespace muster {

Staging::Changes::iterator Staging::Edit(std::string_view key, size_t value_size) {
  const size_t size = changes_.size();
  // Entries come in order, and so need no search.
  const auto change = changes_.try_emplace(changes_.end(), std::string(key));
  const bool is_new = changes_.size() > size;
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
