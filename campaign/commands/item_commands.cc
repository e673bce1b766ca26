#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/awards.h"
#include "campaign/commands/topics.h"
#include "campaign/proofs/sealed.h"
#include "projections/views/inventory.h"
#include "proto/entry.pb.h"
#include "rules/books/items.h"
#include "rules/text.h"

namespace muster {
namespace {

struct HolderParam : SubjectParam<> {
  HolderParam(Params* command, std::string_view its_synopsis, std::string_view its_help)
      : SubjectParam(command, its_synopsis, its_help) {
    kinds = Holders::kBits;
  }
};

struct CountParam : NumberParam {
  explicit CountParam(Params* command)
      : NumberParam(command, "[--count N]", "How many; 1 if not given", "A count of items", 1,
                    kMaxItemCount) {}
  int In(Call& call) const { return call.Maybe(*this).value_or(1); }
};

struct ItemFacts {
  Params* command;
  AmountParam value{command, "[--value AMOUNT]", "What one is worth"};
  AmountParam price{command, "[--price AMOUNT]",
                    "Puts it in the shop at that price; `none` takes it out", "none"};
  TextParam text{command, "[--text TEXT]", "What anyone can see of it"};

  bool Any(Call& call) const { return call.HasAny({value, price, text}); }

  pb::ItemChange For(Call& call, const std::string& item) const {
    pb::ItemChange facts;
    facts.set_item(item);
    if (call.Has(value)) facts.set_value(call.AmountOf(value, kMoney).hundredths);
    if (call.Has(text)) facts.set_text(call[text]);
    if (call.Says(price, "none")) {
      facts.set_price(kNotForSale.hundredths);
    } else if (call.Has(price)) {
      facts.set_price(call.AmountOf(price, kMoney).hundredths);
      if (facts.price() < 0) {
        Refuse("A price cannot be negative.", "Give 0 or more.", Code::kRule, price.Key());
      }
    }
    return facts;
  }
};

struct OfItem : Params {
  ItemParam item{this, "ITEM", "The item"};
};

struct ItemAdd : Params {
  NameParam item{this, "ITEM", "The item. A name that is known adds more of it"};
  HolderParam to{this, "[--to HOLDER]", "Who has it. What a game session holds is its haul"};
  CountParam count{this};
  ItemFacts facts{this};
  TextParam truly{this, shared::kTruly.synopsis,
                  "What it really is. That is sealed until `muster item identify`"};

  void Run(Call& call) const {
    if (call.Has(count) && !call.Has(to)) {
      Misused("A count needs someone to hold them.", "Name the holder.", to.Key());
    }
    if (const std::optional<Item> known = call.books().ItemNamed(call[item])) {
      if (call.Has(truly)) {
        Refuse(fmt::format("{} is known already, and a secret can be sealed only with a new item.",
                           known->name),
               "Give this one a name of its own.", Code::kNameTaken, item.Key());
      }
      if (!call.Has(to) && !facts.Any(call)) {
        Refuse(fmt::format("{} is known already.", known->name),
               "To add more of it, name the holder.", Code::kRule, to.Key());
      }
    }

    pb::Command command;
    pb::AddItem& add = *command.mutable_items()->mutable_add_item();
    *add.mutable_facts() = facts.For(call, call[item]);
    add.set_to(call[to]);
    add.set_count(count.In(call));
    const Day date = DateOf(call.Write(command, add.to()));
    if (!call.Has(truly)) return;

    Draft secret{.date = date, .secrecy = Secrecy::kSealed};
    secret.command.mutable_items()->mutable_seal_item()->set_item(Squeezed(call[item]));
    secret.command.mutable_items()->mutable_seal_item()->set_truly(call[truly]);
    call.Write(secret);
  }
};

struct ItemSet : OfItem {
  ItemFacts facts{this};

  void Run(Call& call) const {
    call.NeedAny({facts.value, facts.price, facts.text});
    pb::Command command;
    *command.mutable_items()->mutable_set_item() = facts.For(call, call[item].name);
    call.Write(command);
  }
};

pb::MoveItem Moving(const Item& item, Id from, Id to, int count) {
  pb::MoveItem move;
  move.set_item(item.name);
  move.set_from(from);
  move.set_to(to);
  move.set_count(count);
  return move;
}

struct ItemGive : OfItem {
  HolderParam from{this, "FROM", "Who has it"};
  HolderParam to{this, "TO", "Who gets it"};
  CountParam count{this};

  void Run(Call& call) const {
    pb::Command command;
    *command.mutable_items()->mutable_give_item() =
        Moving(call[item], call[from], call[to], count.In(call));
    call.Write(command, call[from]);
  }
};

struct ItemUse : OfItem {
  HolderParam holder{this, "HOLDER", "Who has it"};
  CountParam count{this};

  void Run(Call& call) const {
    const Item used = call[item];
    pb::Command command;
    *command.mutable_items()->mutable_use_item() =
        Moving(used, call[holder], kWorld, count.In(call));
    call.Write(command, call[holder]);
    call.report().Say("That leaves {}.",
                      call.view().Balance({call[holder], ItemTally(used.name)}).units());
  }
};

struct ItemBuy : OfItem {
  HolderParam holder{this, "HOLDER", "Who buys it"};
  CountParam count{this};

  void Run(Call& call) const {
    pb::Command command;
    *command.mutable_items()->mutable_buy_item() =
        Moving(call[item], kWorld, call[holder], count.In(call));
    call.Write(command, call[holder]);
    SayWhatIsLeft(call, {call[holder], kMoney});
  }
};

struct ItemSell : OfItem {
  HolderParam holder{this, "HOLDER", "Who has it"};
  AmountParam amount{this, "AMOUNT", "What they fetch, in all"};
  CountParam count{this};

  void Run(Call& call) const {
    Draft draft{.may_wait = !call.Has(shared::kOn)};
    pb::MoveItem& sale = *draft.command.mutable_items()->mutable_sell_item();
    sale = Moving(call[item], call[holder], kWorld, count.In(call));
    sale.set_proceeds(call.AmountOf(amount, kMoney).hundredths);
    draft.date = DateForProceeds(call, sale.from());
    SayLevelsDue(call, call.Write(draft));
  }
};

struct ItemIdentify : OfItem {
  ItemFacts facts{this};

  void Run(Call& call) const {
    const Item known = call[item];
    if (call.dry_run() && !call.view().sees_sealed()) {
      Refuse("Markdown is for chat, so it never shows what is still a secret.",
             "Preview it in another form.", Code::kNotAllowed);
    }
    View referees(call.books(), {}, /*sees_sealed=*/true);
    if (SealedTruthOf(referees, known)) {
      call.Write({.command = RevealCommand(call.books().history(), known.sealed_in()), .note = ""});
    }

    // It is not identified before it was found.
    Draft draft{.date = call.DateFor(kWorld)};
    if (known.found_in != 0) {
      const Day found = DateOf(call.books().history().Read(known.found_in));
      if (call.Has(shared::kOn) && draft.date < found) {
        Refuse(fmt::format("{} is not found until {}.", known.name,
                           call.reckoning().calendar.Format(found)),
               "Give a later date.", Code::kTooEarly, shared::kOn.Key());
      }
      draft.date = std::max(*draft.date, found);
    }
    *draft.command.mutable_items()->mutable_identify_item() = facts.For(call, known.name);
    call.Write(draft);
  }
};

struct ItemShow : OfItem {
  SwitchParam truth{this, shared::kTrue.synopsis, "With what it really is, for the referee"};
  SwitchParam all{this, shared::kAll.synopsis, "Show every row"};

  void Run(Query& query) const {
    query.CheckMayShowTruth();
    ShowItem(query.view(), query[item], query[truth], query.preview(), query.report());
  }
};

struct Inventory : Params {
  HolderParam holder{this, "[NAME]", "The holder; otherwise everyone"};
  SwitchParam all{this, shared::kAll.synopsis, "Show every row"};

  void Run(Query& query) const {
    if (query.Has(holder)) return ShowInventory(query.view(), query[holder], query.report());
    ShowEveryInventory(query.view(), query.preview() * 2, query.report());
  }
};

template <bool OnlyShop>
struct ListKindsOfItem : Params {
  TextParam search{this, "[--search TEXT]", "Only those with this in their names"};
  SwitchParam all{this, shared::kAll.synopsis, "Show every row"};

  void Run(Query& query) const {
    ShowCatalogue(query.view(),
                  {.only_shop = OnlyShop, .search = query[search], .most = query.preview() * 2},
                  query.report());
  }
};

}  // namespace

Topic ItemsTopic() {
  return {
      "Items",
      {
          Row<ItemAdd>(
              "item add", kRefereePlays, "Add an item, or more of one",
              R"(item add "Jade idol" --to "Session 12" --value 500 --truly "It is cursed")",
              "With no holder it only describes the item, or puts it in the shop."),
          Row<ItemSet>("item set", kRefereePlays, "Change an item's value, price or text",
                       "item set Torch --price 0.2"),
          Row<ItemGive>("item give", kOwnerPlays, "Hand an item over",
                        "item give Torch Aldric Mira --count 2"),
          Row<ItemUse>("item use", kOwnerPlays, "Use an item up", "item use Torch Mira"),
          Row<ItemBuy>("item buy", kOwnerPlays, "Buy from the shop",
                       "item buy Torch Mira --count 10",
                       "The shop never runs out, and the money leaves play."),
          Row<ItemSell>(
              "item sell", kRefereePlays, "Sell an item",
              R"(item sell "Jade idol" "Session 12" 450)",
              "What a game session's haul fetches goes to those who came back from it, by "
              "their shares then. The share of someone who has died goes to their heir, or else to "
              "the others."),
          Row<ItemIdentify>("item identify", {.needs = Access::kPlay, .players = Access::kNever},
                            "Reveal what an item really is", R"(item identify "Jade idol")",
                            "Its secret was sealed when it was found, so it cannot have changed. "
                            "No undo seals it again."),
          Row<ItemShow>("item show", kAnyoneViews,
                        "Show an item, and whose hands it has passed through", "item show Torch"),
          Row<Inventory>("inventory", kAnyoneViews, "List what someone holds, and its value",
                         "inventory Mira"),
          Row<ListKindsOfItem<false>>("items", kAnyoneViews, "List the kinds of item",
                                      "items --search potion"),
          Row<ListKindsOfItem<true>>("shop", kAnyoneViews, "List what can be bought", "shop"),
      }};
}

}  // namespace muster
