#include "rules/books/items.h"

#include <fmt/format.h>

#include "proto/books.pb.h"
#include "proto/items.pb.h"
#include "rules/books/bookkeeping.h"
#include "rules/kinds.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {

void RefuseUnknownItem(std::string_view name, std::span<const std::string> known) {
  Refuse(fmt::format("No item is called \"{}\".", Shorten(name)),
         {Suggestion(name, known) + "Look at the list of them.", Try("items")}, Code::kUnknown,
         "item");
}

Item KnownItem(World& world, std::string_view name) {
  std::optional<Item> item = world.ItemNamed(name);
  if (!item) RefuseUnknownItem(name, {});
  return *std::move(item);
}

std::vector<pb::Transfer> ProceedsOf(World& world, const pb::MoveItem& sale, Day date,
                                     EntryNumber entry) {
  const Amount proceeds{sale.proceeds()};
  if (proceeds < Amount{}) {
    Refuse("A sale cannot bring in less than nothing.", "Give 0 or more.", Code::kRule, "amount");
  }
  const Subject seller = world.On(sale.from(), date);
  std::vector<pb::Transfer> transfers;
  for (const Taker& taker : seller.If<Session>() == nullptr
                                ? std::vector{Taker{.id = seller.id, .loot = proceeds}}
                                : ShareProceeds(world, seller, proceeds, date, entry)) {
    for (const auto& [tally, part] : {std::pair{kMoney, taker.loot}, {kXp, taker.xp}}) {
      if (part != Amount{}) transfers.push_back(MakeTransfer(tally, kWorld, taker.id, part));
    }
  }
  return transfers;
}

void MoveItem(Step& step, const Item& item, Id from, Id to, Amount count) {
  step.Move(ItemTally(item.name), from, to, count)->set_item(item.name);
}

namespace {

Amount CountOf(uint32_t count) {
  return Amount::Whole(InRange(count, 1, kMaxItemCount, "A count of items"));
}

Id Holder(Step& step, Id id) {
  const Subject& holder = step.Mention(id);
  if (!Holders::Include(holder.kind())) holder.RefuseAs("something that can hold items");
  return id;
}

pb::ItemChange& EmitFacts(Step& step, const std::string& name, const pb::ItemChange& facts) {
  if (facts.value() < 0 || Amount{facts.price()} < kNotForSale) {
    Refuse("A value or a price cannot be negative.", "Give 0 or more.");
  }
  CheckLength(facts.text(), kMaxNoteLength, "text");
  pb::ItemChange& change = *step.Emit(kWorld).mutable_items()->mutable_item_changed();
  change.set_item(name);
  if (facts.has_value()) change.set_value(facts.value());
  if (facts.has_price()) change.set_price(facts.price());
  if (facts.has_text()) change.set_text(facts.text());
  return change;
}

void AddItem(Step& step, const pb::AddItem& command) {
  CheckName(command.facts().item());
  const std::optional<Item> known = step.world().ItemNamed(command.facts().item());
  const Item item = known.value_or(Item{.name = Squeezed(command.facts().item())});
  EmitFacts(step, item.name, command.facts()).set_is_new(!known);
  if (command.to() == kWorld) return;
  MoveItem(step, item, kWorld, Holder(step, command.to()), CountOf(command.count()));
}

void SetItem(Step& step, const pb::ItemChange& command) {
  EmitFacts(step, KnownItem(step.world(), command.item()).name, command);
}

void GiveItem(Step& step, const pb::MoveItem& command) {
  if (command.from() == command.to()) {
    Refuse("Nobody can give to themselves.", "Name another holder.", Code::kRule, "to");
  }
  MoveItem(step, KnownItem(step.world(), command.item()), Holder(step, command.from()),
           Holder(step, command.to()), CountOf(command.count()));
}

void UseItem(Step& step, const pb::MoveItem& command) {
  MoveItem(step, KnownItem(step.world(), command.item()), Holder(step, command.from()), kWorld,
           CountOf(command.count()));
}

void BuyItem(Step& step, const pb::MoveItem& command) {
  const Item item = KnownItem(step.world(), command.item());
  if (!item.price) {
    Refuse(fmt::format("{} is not in the shop.", item.name),
           {"It needs a price first.", Try("item set", {{"item", item.name}})}, Code::kRule,
           "item");
  }
  const Amount count = CountOf(command.count());
  MoveItem(step, item, kWorld, Holder(step, command.to()), count);
  step.Move(kMoney, command.to(), kWorld, CheckedProduct(*item.price, count.units()));
}

void SellItem(Step& step, const pb::MoveItem& command) {
  UseItem(step, command);
  if (step.Latest(command.from()).If<Session>() != nullptr) step.Read(command.from());
  for (const pb::Transfer& part : ProceedsOf(step.world(), command, step.date(), step.entry())) {
    step.Move(part.tally(), kWorld, part.to(), {part.amount()});
  }
}

void SealItem(Step& step, const pb::ItemSecret& command) {
  CheckName(command.item());
  CheckNote(command.truly());
  *step.Emit(kWorld).mutable_items()->mutable_item_sealed() = command;
}

void IdentifyItem(Step& step, const pb::ItemChange& command) {
  const Item item = KnownItem(step.world(), command.item());
  const Remedy describe("To say more about it, change its text.",
                        Try("item set", {{"item", item.name}}));
  if (!item.truly.empty()) {
    Refuse(fmt::format("{} is identified already.", item.name), describe, Code::kRule, "item");
  }
  if (item.revealed.empty()) {
    Refuse(fmt::format("No secret was sealed when {} was found.", item.name), describe, Code::kRule,
           "item");
  }
  pb::ItemChange& change = EmitFacts(step, item.name, command);
  change.set_truly(item.revealed);
  change.set_sealed_in(item.sealed_in());
}

}  // namespace

constexpr CommandKind<pb::AddItem> kAddItemCommand{AddItem, "item"};
constexpr CommandKind<pb::ItemChange> kSetItemCommand{SetItem, "item"};
constexpr CommandKind<pb::MoveItem> kGiveItemCommand{GiveItem, "item"};
constexpr CommandKind<pb::MoveItem> kUseItemCommand{UseItem, "item"};
constexpr CommandKind<pb::MoveItem> kBuyItemCommand{BuyItem, "item"};
constexpr CommandKind<pb::MoveItem> kSellItemCommand{SellItem, "sale"};
constexpr CommandKind<pb::ItemSecret> kSealItemCommand{SealItem, "item", Timing::kDated,
                                                       Sealing::kMust};
constexpr CommandKind<pb::ItemChange> kIdentifyItemCommand{IdentifyItem, "item"};

constexpr EventKind<pb::ItemChange> kItemChangedEvent{kNoChange, kNoDice};
constexpr EventKind<pb::ItemSecret> kItemSealedEvent{kNoChange, kNoDice};

}  // namespace muster
