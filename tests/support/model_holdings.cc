// The model's checks of coins and items, from what each command says and never from the rules.
#include <fmt/core.h>

#include "proto/entry.pb.h"
#include "rules/text.h"
#include "tests/support/model.h"

namespace muster {
namespace {

// What an entry brings into play, less what it takes out.
Balances Made(const pb::Entry& entry) {
  Balances made;
  for (const pb::Event& event : entry.body().events()) {
    const pb::Transfer& transfer = event.transfer();
    if (transfer.tally() != kMoney && !IsItemTally(transfer.tally())) continue;
    if (transfer.from() == kWorld) made[transfer.tally()] += {transfer.amount()};
    if (transfer.to() == kWorld) made[transfer.tally()] += {-transfer.amount()};
  }
  return made;
}

Amount Posted(const pb::Entry& entry, const Account& account) {
  Amount sum;
  ForEachPosting(entry.body(), [&](const Account& other, Amount amount) {
    if (other == account) sum += amount;
  });
  return sum;
}

// `price` is the shop's when the entry was written.
Balances SaidOfItems(const pb::ItemsCommand& command,
                     const std::function<Amount(const std::string&)>& price) {
  const auto of = [](const pb::MoveItem& move, int sign, Amount money) {
    return Balances{{ItemTally(move.item()), Amount::Whole(move.count()) * sign}, {kMoney, money}};
  };
  if (const pb::AddItem& add = command.add_item(); add.to() != kWorld) {
    return {{ItemTally(add.facts().item()), Amount::Whole(add.count())}};
  }
  if (command.has_use_item()) return of(command.use_item(), -1, {});
  if (command.has_sell_item()) return of(command.sell_item(), -1, {command.sell_item().proceeds()});
  if (const pb::MoveItem& buy = command.buy_item(); command.has_buy_item()) {
    return of(buy, 1, -price(buy.item()) * buy.count());
  }
  return {};
}

// Whether what is paid and what is owed make up the whole.
bool DebtAddsUp(const pb::Entry& entry) {
  const pb::BetweenCommand& command = entry.body().command().between();
  if (const pb::Repay& repay = command.repay(); command.has_repay()) {
    const Amount fall{-repay.amount()};
    return Posted(entry, {repay.debtor(), repay.tally()}) == fall &&
           Posted(entry, {repay.debtor(), DebtTally(repay.tally())}) == fall;
  }
  const pb::Charge& charge = command.charge();
  const Amount paid = charge.from() == kWorld ? Amount{charge.amount()}
                                              : -Posted(entry, {charge.from(), charge.tally()});
  return paid + Posted(entry, {charge.from(), DebtTally(charge.tally())}) ==
             Amount{charge.amount()} &&
         (charge.to() == kWorld || Posted(entry, {charge.to(), charge.tally()}) == paid);
}

// The tax is within a coin of its rate, and no item goes astray.
bool EstateAddsUp(const pb::Entry& entry, Balances made) {
  const pb::Inherit& inherit = entry.body().command().people().inherit();
  const int64_t estate = -Posted(entry, {inherit.character(), kMoney}).hundredths;
  const int64_t tax = -std::exchange(made[kMoney], {}).hundredths;
  return std::abs(tax - (estate * inherit.tax() / 10'000)) <= 10 &&
         std::ranges::all_of(made, [](const auto& one) { return one.second == Amount{}; });
}

}  // namespace

std::string Model::CheckHoldings() const {
  std::map<Id, Amount> loot;
  for (const pb::Entry& entry : live_) {
    const pb::Command& command = entry.body().command();
    Balances made = Made(entry);
    if (command.has_close_session()) loot[command.close_session().session()] += made[kMoney];
    if (command.people().has_reshare()) loot[command.people().reshare().session()] += made[kMoney];

    bool holds = true;
    if (command.between().has_charge() || command.between().has_repay()) {
      holds = DebtAddsUp(entry);
    } else if (command.people().has_inherit()) {
      holds = EstateAddsUp(entry, made);
    } else if (command.between().has_downtime()) {
      holds = made[kMoney] == Amount{-command.between().downtime().cost()};
    } else if (command.has_items()) {
      const auto price = [&](const std::string& item) {
        return prices_.at({entry.number(), Fold(item)});
      };
      for (const auto& [tally, amount] : SaidOfItems(command.items(), price)) {
        made[tally] += -amount;
      }
      holds = std::ranges::all_of(made, [](const auto& one) { return one.second == Amount{}; });
    } else {
      holds = std::ranges::none_of(made, [](const auto& one) { return IsItemTally(one.first); });
    }
    if (!holds) return fmt::format("entry {} makes or loses what it does not say", entry.number());
  }

  for (const auto& [id, subject] : At(kLastDay).subjects) {
    const auto* session = subject.If<Session>();
    if (session != nullptr && session->sharing.loot != loot[id]) {
      return subject.name + " has not paid out its loot";
    }
  }
  return "";
}

std::map<std::string, Item> Model::ItemsIn(std::span<const pb::Entry> entries, Day at) {
  std::map<std::string, Item> items;
  for (const pb::Entry& entry : entries) {
    if (DateOf(entry) > at) continue;
    for (const pb::Event& event : entry.body().events()) {
      const pb::ItemChange& change = event.items().item_changed();
      const std::string& name = event.has_transfer() ? event.transfer().item() : change.item();
      if (name.empty()) continue;
      Item& item = items[Fold(name)];
      item.name = name;
      if (change.has_value()) item.value = Amount{change.value()};
      if (change.has_price()) {
        item.price = change.price() < 0 ? std::nullopt : std::optional(Amount{change.price()});
      }
      if (change.has_truly()) item.truly = change.truly();
    }
  }
  return items;
}

std::string Model::CompareItems(Day at) const {
  const std::map<std::string, Item> items = ItemsIn(live_, at);
  const Catalogue& catalogue = campaign_.books().catalogue();
  const auto facts = [](const Item& item) {
    return std::tie(item.name, item.value, item.price, item.truly);
  };
  for (const std::string& name : catalogue.Names()) {
    const std::optional<Item> found = catalogue.Find(name, {.at = at, .as_of = as_of_});
    if (found.has_value() != items.contains(name) ||
        (found && facts(*found) != facts(items.at(name)))) {
      return fmt::format("the item {} differs", name);
    }
  }
  return "";
}

}  // namespace muster
