#include <fmt/format.h>

#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {

void TellItemChanged(Teller& teller, const pb::ItemChange& change) {
  const Lexicon& words = teller.words();
  const Cell item = Cell::Item(change.item());
  if (change.has_truly()) {
    teller.Say("{} is identified: {}", item, change.truly());
    teller.Detail("That was sealed in entry {}, when it was found.",
                  Cell::Link(change.sealed_in()));
  }

  std::vector<std::string> facts;
  if (change.has_value()) {
    facts.push_back("worth " + words.Money({change.value()}).text() + " each");
  }
  if (change.has_price()) {
    facts.push_back(change.price() < 0 ? "no longer in the shop"
                                       : "in the shop at " + words.Money({change.price()}).text());
  }
  const bool alone = teller.entry().body().events_size() == 1 && !change.has_truly();
  if (facts.empty() && alone) facts.emplace_back(change.is_new() ? "a new item" : "described anew");
  if (!facts.empty()) teller.Say("{}: {}.", item, Listed(facts));
  if (!change.text().empty()) teller.Detail("{}", change.text());
}

void TellItemSealed(Teller& teller, const pb::ItemSecret& secret) {
  teller.Say("The truth about {}: {}", Cell::Item(secret.item()), secret.truly());
}

void TellItemMoved(Teller& teller, const pb::Transfer& transfer) {
  const Lexicon& words = teller.words();
  const pb::ItemsCommand& command = teller.command().items();
  const Cell count = FormatAmount({transfer.amount()});
  const Cell item = Cell::Item(transfer.item());
  const Cell from = words.Name(transfer.from());
  const Cell to = words.Name(transfer.to());
  if (command.has_sell_item()) {
    return teller.Say("{} sells {} × {} for {}.", from, count, item,
                      words.Money({command.sell_item().proceeds()}));
  }
  if (command.has_buy_item()) {
    const pb::Transfer& last = teller.entry().body().events().rbegin()->transfer();
    return teller.Say("{} buys {} × {} for {}.", to, count, item,
                      words.Money({last.tally() == kMoney ? last.amount() : 0}));
  }
  if (transfer.from() == kWorld) return teller.Say("{} gains {} × {}.", to, count, item);
  if (transfer.to() == kWorld) return teller.Say("{} uses up {} × {}.", from, count, item);
  teller.Say("{} {} {} × {} to {}.", from, command.has_give_item() ? "gives" : "leaves", count,
             item, to);
}

}  // namespace muster
