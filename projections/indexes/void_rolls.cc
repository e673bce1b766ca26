#include "projections/indexes/void_rolls.h"

#include <algorithm>
#include <set>

#include "projections/entries/rolls.h"
#include "rules/text.h"

namespace muster {

std::vector<std::string> VoidRolls::Prefixes(const pb::Entry& entry) const {
  const pb::Body& body = entry.body();
  if (RollCount(body) == 0) return {};
  const std::string kind = Key(Index::kVoidRolls, body.command().kind_case());
  std::vector<std::string> prefixes;
  for (const Id id : SubjectsOf(body)) {
    const auto [name, is_new] = names_.try_emplace(id);
    if (is_new) name->second = Fold(FirstName(history_.Read(id)));
    prefixes.push_back(kind + 's' + name->second + '\0');
  }
  if (prefixes.empty()) prefixes.push_back(kind + 'a' + Fold(entry.author()) + '\0');
  return prefixes;
}

void VoidRolls::Set(const pb::Entry& entry, bool is_void) {
  for (const std::string& prefix : Prefixes(entry)) {
    const std::string key = prefix + BigEndian(entry.number());
    if (is_void) {
      derived_.Put(Store::kDerived, key, "");
    } else {
      derived_.Delete(Store::kDerived, key);
    }
  }
}

std::vector<EntryNumber> VoidRolls::ReplacedBy(const pb::Entry& entry) const {
  std::set<EntryNumber> replaced;
  // A roll that was brought back replaces those that were tried while it was void.
  const EntryNumber since = history_.LiveSince(entry.number());
  for (const std::string& prefix : Prefixes(entry)) {
    derived_.Scan(Store::kDerived, prefix, "", [&](auto key, auto) {
      const auto number = ReadBigEndian<EntryNumber>(key);
      if (number < since && number != entry.number()) replaced.insert(number);
      return number < since;
    });
  }
  return {replaced.begin(), replaced.end()};
}

}  // namespace muster
