#include "projections/indexes/catalogue.h"

#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

// Each fact is filed by itself, so that reading it passes over no entry that left it alone.
enum class Fact : char {
  kFound = 'f',
  kIdentity = 'i',
  kName = 'n',  // By every entry that names the item.
  kPrice = 'p',
  kSecret = 's',
  kText = 't',
  kValue = 'v',
};

std::string FactKey(Fact fact) { return Key(Index::kItemFacts) + static_cast<char>(fact); }
std::string FactKey(Fact fact, std::string_view item) { return NamedKey(FactKey(fact), item); }

}  // namespace

void Catalogue::Absorb(const pb::Entry& entry) {
  for (const pb::Event& event : entry.body().events()) {
    if (const std::string& item = event.transfer().item(); !item.empty()) {
      filing_.File(FactKey(Fact::kName, item), entry, item);
    }
    if (event.items().has_item_changed()) AbsorbChange(entry, event.items().item_changed());
    if (const pb::ItemSecret& secret = event.items().item_sealed(); !secret.item().empty()) {
      filing_.File(FactKey(Fact::kSecret, secret.item()), entry, secret.truly());
    }
  }
}

void Catalogue::AbsorbChange(const pb::Entry& entry, const pb::ItemChange& change) {
  const auto file = [&](bool given, Fact fact, std::string_view value) {
    if (given) filing_.File(FactKey(fact, change.item()), entry, value);
  };
  file(true, Fact::kName, change.item());
  file(change.is_new(), Fact::kFound, "");
  file(change.has_value(), Fact::kValue, BigEndian(change.value()));
  file(change.has_price(), Fact::kPrice, BigEndian(change.price()));
  file(change.has_text(), Fact::kText, change.text());
  file(change.has_truly(), Fact::kIdentity, change.truly());
  if (change.is_new()) derived_.Put(Store::kDerived, Key(Index::kItems) + Fold(change.item()), "");
}

std::optional<Item> Catalogue::Find(std::string_view name, const Moment& moment) const {
  const auto latest = [&](Fact fact) { return filing_.Latest(FactKey(fact, name), moment); };
  const auto text = [&](Fact fact) {
    auto slip = latest(fact);
    return slip ? std::move(slip->second) : "";
  };
  const auto amount = [&](Fact fact) {
    const std::string stored = text(fact);
    const Amount value{ReadBigEndian<int64_t>(stored)};
    return stored.empty() || value < Amount{} ? std::nullopt : std::optional(value);
  };
  Item item{.name = text(Fact::kName)};
  if (item.name.empty()) return std::nullopt;
  item.value = amount(Fact::kValue);
  item.price = amount(Fact::kPrice);
  item.text = text(Fact::kText);
  // If the first of them was taken back and others stand, those still have its secret.
  const auto found = latest(Fact::kFound);
  item.found_in =
      found ? found->first : filing_.LastFiled(FactKey(Fact::kFound, name), moment.as_of);
  // An item is identified only after its secret is revealed.
  if (const auto secret = latest(Fact::kSecret)) {
    if (secret->first == item.sealed_in()) item.revealed = secret->second;
    item.truly = text(Fact::kIdentity);
  }
  return item;
}

std::vector<EntryNumber> Catalogue::EntriesOf(std::string_view name, const Moment& moment,
                                              size_t most) const {
  return filing_.Entries(FactKey(Fact::kName, name), moment, most);
}

std::vector<std::string> Catalogue::Names() const {
  std::vector<std::string> names;
  derived_.Scan(Store::kDerived, Key(Index::kItems), "", [&](std::string_view name, auto) {
    names.emplace_back(name);
    return true;
  });
  return names;
}

std::vector<std::string> Catalogue::PricedNames(const Moment& moment) const {
  std::vector<std::string> names;
  filing_.Scan(FactKey(Fact::kPrice), moment, [&](const Filing::Slip& slip) {
    const std::string_view name = slip.key.substr(0, slip.key.size() - 1);
    if (names.empty() || names.back() != name) names.emplace_back(name);
    return true;
  });
  return names;
}

}  // namespace muster
