#include "projections/views/inventory.h"

#include <fmt/format.h>

#include "projections/views/log_view.h"
#include "proto/entry.pb.h"
#include "rules/books/items.h"
#include "rules/text.h"

namespace muster {
namespace {

std::optional<Item> FindItem(View& view, std::string_view name) {
  return view.books().catalogue().Find(name, view.moment());
}

Cell MoneyIfAny(View& view, std::optional<Amount> amount) {
  return amount ? view.lexicon().Money(*amount) : Cell::Nothing();
}

// A hoard that is worth more than any purse can hold is shown at that limit.
Amount WorthOf(const Item& item, Amount count) {
  const Amount each = item.value.value_or(Amount{});
  return each.hundredths > kMaxAmount.hundredths / count.units() ? kMaxAmount
                                                                 : each * count.units();
}

void SayIfCut(bool cut, Report& report) {
  if (cut) report.Say("These are the first by name. Add {} for the rest.", Cell::Command("--all"));
  report.Field("more", "", Cell::Truth(cut));
}

}  // namespace

std::vector<std::pair<Id, Amount>> HoldersOf(View& view, std::string_view item) {
  std::vector<std::pair<Id, Amount>> holders;
  const std::string tally = ItemTally(item);
  for (const Id id : view.books().tallies().HoldersOf(tally)) {
    const Amount count = view.Balance({id, tally});
    if (count > Amount{}) holders.emplace_back(id, count);
  }
  return holders;
}

Item ItemNamed(View& view, std::string_view name) {
  if (std::optional<Item> item = FindItem(view, name)) return *std::move(item);
  std::vector<std::string> known = view.books().catalogue().Names();
  std::erase(known, Fold(name));
  RefuseUnknownItem(name, known);
}

std::optional<std::string> SealedTruthOf(View& view, const Item& item) {
  const EntryNumber number = item.sealed_in();
  if (!view.sees_sealed() || number > view.last_entry() ||
      view.history().VoidedBy(number, view.moment().as_of)) {
    return std::nullopt;
  }
  const pb::Entry entry = view.Read(number);
  const pb::ItemSecret& secret = entry.body().command().items().seal_item();
  if (Fold(secret.item()) != Fold(item.name) || !view.IsSealed(entry)) return std::nullopt;
  return secret.truly();
}

Amount ListItems(View& view, const Balances& balances, const TableStyle& style, Report& report) {
  report.Table({"items", ""},
               {{"name", "Item"},
                {"count", "Count"},
                {"value", "Each"},
                {"total", "In all"},
                {"text", ""},
                {"truly", "Identified as"}},
               style);
  Amount total;
  for (const auto& [tally, count] : balances) {
    if (!IsItemTally(tally) || count <= Amount{}) continue;
    const Item item = FindItem(view, ItemOf(tally)).value();
    const Amount worth = WorthOf(item, count);
    total = std::min(total + worth, kMaxAmount);
    report.Row({Cell::Item(item.name), count.units(), MoneyIfAny(view, item.value),
                item.value ? view.lexicon().Money(worth) : Cell::Nothing(), item.text, item.truly});
  }
  return total;
}

void ShowInventory(View& view, Id holder, Report& report) {
  const Cell name = view.lexicon().Name(holder);
  const Balances balances = view.BalancesOf(holder);
  report.Heading("The {} of {}", view.Get(holder).If<Session>() == nullptr ? "inventory" : "haul",
                 name);
  report.Field("name", "", name);
  const Cell total = view.lexicon().Money(ListItems(view, balances, {.principal = true}, report));
  report.Field("total", "", total);
  const bool any = std::ranges::any_of(
      balances, [](const auto& one) { return IsItemTally(one.first) && one.second > Amount{}; });
  any ? report.Say("It is worth {} in all.", total) : report.Say("There is nothing in it.");
}

void ShowEveryInventory(View& view, int preview, Report& report) {
  report.Table({"items", ""},
               {{"name", "Item"}, {"holder", "Holder"}, {"count", "Count"}, {"value", "Each"}},
               {.principal = true});
  int rows = 0;
  bool cut = false;
  for (const std::string& name : view.books().catalogue().Names()) {
    const auto holders = HoldersOf(view, name);
    if (holders.empty()) continue;
    cut = preview > 0 && rows >= preview;
    if (cut) break;
    const Item item = FindItem(view, name).value();
    for (const auto& [holder, count] : holders) {
      report.Row({Cell::Item(item.name), view.lexicon().Name(holder), count.units(),
                  MoneyIfAny(view, item.value)});
      ++rows;
    }
  }
  if (rows == 0) report.Say("Nobody holds any item.");
  SayIfCut(cut, report);
}

void ShowCatalogue(View& view, const CatalogueFilter& filter, Report& report) {
  const Catalogue& catalogue = view.books().catalogue();
  const std::string search = Fold(filter.search);
  report.Table({"items", ""},
               {{"name", "Item"},
                {"price", "Price"},
                {"value", "Value"},
                {"text", "Description"},
                {"truly", "Identified as"}},
               {.principal = true});
  int rows = 0;
  bool cut = false;
  for (const std::string& name :
       filter.only_shop ? catalogue.PricedNames(view.moment()) : catalogue.Names()) {
    const std::optional<Item> item =
        name.find(search) == std::string::npos ? std::nullopt : FindItem(view, name);
    if (!item || (filter.only_shop && !item->price)) continue;
    cut = filter.most > 0 && rows == filter.most;
    if (cut) break;
    report.Row({Cell::Item(item->name), MoneyIfAny(view, item->price),
                MoneyIfAny(view, item->value), item->text, item->truly});
    ++rows;
  }
  if (rows == 0) {
    report.Say(filter.only_shop ? "The shop has nothing of the kind. An item with a price is in it."
                                : "There are no such items.");
  }
  SayIfCut(cut, report);
}

void ShowItem(View& view, const Item& item, bool truth, int preview, Report& report) {
  report.Heading("{}, an item", Cell::Item(item.name));
  report.Field("name", "", item.name);
  report.Field("kind", "", "item");
  report.Field("about", LabelIf(!item.text.empty(), "Description"), item.text);
  report.Field("value", LabelIf(item.value.has_value(), "Value"), MoneyIfAny(view, item.value));
  report.Field("price", LabelIf(item.price.has_value(), "In the shop"),
               MoneyIfAny(view, item.price));
  report.Field("truly", LabelIf(!item.truly.empty(), "Identified as"), item.truly);
  if (truth && item.truly.empty()) {
    const std::string secret = SealedTruthOf(view, item).value_or(item.revealed);
    report.Field("secret", LabelIf(!secret.empty(), "Not yet identified"), secret);
  }
  report.Table({"holders", ""}, {{"name", "Holder"}, {"count", "Count"}});
  for (const auto& [holder, count] : HoldersOf(view, item.name)) {
    report.Row({view.lexicon().Name(holder), count.units()});
  }
  const std::vector<EntryNumber> entries =
      view.books().catalogue().EntriesOf(item.name, view.moment(), preview);
  ListEntries(view, {"history", ""}, entries, {.principal = true}, report);
  if (preview > 0 && std::ssize(entries) == preview) {
    report.Say("These are the latest {}. Add {} for any before them.", preview,
               Cell::Command("--all"));
  }
}

}  // namespace muster
