#include "projections/indexes/imported_rows.h"

#include <utility>

#include "projections/indexes/keys.h"

namespace muster {
namespace {

// An index from entries to entries.
std::map<EntryNumber, EntryNumber> ReadPairs(const Store& derived, Index index) {
  std::map<EntryNumber, EntryNumber> pairs;
  derived.Scan(Store::kDerived, Key(index), "", [&](std::string_view key, std::string_view value) {
    pairs.emplace_hint(pairs.end(), ReadBigEndian<EntryNumber>(key),
                       ReadBigEndian<EntryNumber>(value));
    return true;
  });
  return pairs;
}

}  // namespace

void ImportedRows::Absorb(const pb::Entry& entry) {
  const pb::Body& body = entry.body();
  if (entry.step() == 0) absorbing_ = 0;
  if (!body.import().empty()) absorbing_ = entry.number();
  if (absorbing_ != 0) {
    Imports()[absorbing_] = entry.number();
    if (unflushed_.empty() || unflushed_.back() != absorbing_) unflushed_.push_back(absorbing_);
  }
  if (!body.command().has_amend()) return;
  const EntryNumber amended = body.command().amend().entry();
  if (Wrote(amended) || derived_.Get(Store::kDerived, Key(Index::kCorrectedRows, amended))) {
    derived_.Put(Store::kDerived, Key(Index::kCorrectedRows, entry.number() + 1),
                 BigEndian(amended));
  }
}

bool ImportedRows::Wrote(EntryNumber entry) {
  const auto after = Imports().upper_bound(entry);
  return after != Imports().begin() && std::prev(after)->second >= entry;
}

std::map<EntryNumber, EntryNumber> ImportedRows::Corrections() const {
  return ReadPairs(derived_, Index::kCorrectedRows);
}

ImportedRows::Spans& ImportedRows::Imports() {
  if (!imports_) imports_ = ReadPairs(derived_, Index::kImports);
  return *imports_;
}

void ImportedRows::Flush() {
  for (const EntryNumber first : std::exchange(unflushed_, {})) {
    derived_.Put(Store::kDerived, Key(Index::kImports, first), BigEndian(Imports().at(first)));
  }
}

void ImportedRows::Forget() {
  imports_.reset();
  unflushed_.clear();
  absorbing_ = 0;
}

}  // namespace muster
