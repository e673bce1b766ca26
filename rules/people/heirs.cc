// What the dead leave.
#include <fmt/format.h>

#include "proto/people.pb.h"
#include "rules/books/items.h"
#include "rules/kinds.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

void Inherit(Step& step, const pb::Inherit& command) {
  const Id dead = command.character();
  const Id heir = command.heir();
  if (!step.Change<Character>(dead).dead()) {
    Refuse(fmt::format("{} is alive.", step.NameOf(dead)), "Record their death first.");
  }
  if (heir == dead || step.Glimpse(heir).As<Character>().dead()) {
    Refuse(fmt::format("{} is dead, and cannot inherit.", step.NameOf(heir)),
           "Name a living character.", Code::kRule, "heir");
  }
  constexpr Amount kAll = Amount::Whole(100);
  const Amount rate{command.tax()};
  if (rate < Amount{} || rate > kAll) {
    Refuse("A tax is from 0 to 100 per cent.", "Give such as 10.", Code::kRule, "tax");
  }

  // The heir has the odd coin.
  const std::vector<Amount> parts =
      ShareOut(step.OutlookOf({dead, kMoney}).lowest, std::array{kAll - rate, rate},
               SharingBy(step.rules(), 0).coin, 0);
  step.Emit(dead).mutable_character()->set_heir(heir);
  step.Move(kMoney, dead, heir, parts[0]);
  step.Move(kMoney, dead, kWorld, parts[1]);
  for (const std::string& tally : step.world().TalliesOf(dead, ItemTally(""))) {
    const Amount count = step.OutlookOf({dead, tally}).lowest;
    if (count > Amount{}) MoveItem(step, KnownItem(step.world(), ItemOf(tally)), dead, heir, count);
  }
}

}  // namespace

constexpr CommandKind<pb::Inherit> kInheritCommand{Inherit, "character"};

}  // namespace muster
