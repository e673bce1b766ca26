#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "proto/failure.h"
#include "rules/armies/orders.h"
#include "rules/books/bookkeeping.h"
#include "rules/kinds.h"
#include "rules/people/people_edits.h"
#include "rules/skirmish/fighting.h"
#include "rules/text.h"

namespace muster {
namespace {

// A number that a ruling can set.
struct SettableNumber {
  std::string name;
  int64_t now;
  int low;
  int high;
  std::function<void(int)> set;
};

// Lists the numbers of whatever a ruling is about.
class SettableNumbers {
 public:
  SettableNumbers(Step& step, const pb::Ruling& ruling)
      : step_(step), ruling_(ruling), id_(ruling.subject()) {}

  std::vector<SettableNumber> operator()(const Character& character) const {
    return {{"level", character.level, 0, kMaxLevel,
             [*this](int to) { Emit().mutable_character()->set_level(to); }},
            {"cha", character.charisma, step_.version().least_charisma(),
             step_.version().most_charisma(),
             [*this](int to) { Emit().mutable_character()->set_charisma(to); }},
            {"ap", character.ap, 0, kMaxActionPoints,
             [*this](int to) { Emit().mutable_character()->set_ap(to); }}};
  }

  std::vector<SettableNumber> operator()(const Place& place) const {
    return {{"beds", place.beds.value_or(0), 0, kMaxFighters,
             [*this](int to) { Emit().mutable_place()->set_beds(to); }}};
  }

  std::vector<SettableNumber> operator()(const Army& army) const {
    ChangeArmy(step_, id_);
    if (ruling_.soldier() != 0) return Of(SoldierOf(step_.Change(id_), ruling_.soldier()));
    const Leadership leadership = ReadLeadership(step_, army);
    const int morale = ArmyMorale(leadership, Leader::kNobody, 0, step_.rules()).total();
    const int earned = EarnedMorale(leadership.general_level, step_.rules());
    return {{"morale", morale, 0, kMaxArmyMorale,
             [=, *this](int to) { Emit().mutable_army()->set_morale_modifier(to - earned); }},
            {"morale-bonus", army.morale_modifier, -kMaxModifier, kMaxModifier,
             [*this](int to) { Emit().mutable_army()->set_morale_modifier(to); }},
            {"rerolls", army.rerolls, 0, kMaxModifier,
             [*this](int to) { Emit().mutable_army()->set_rerolls(to); }},
            {"size", army.size(), army.size(), kMaxFighters, [&army, *this](int to) {
               Enlist(step_, id_, step_.NameOf(id_), army.joined, {}, to - army.size());
             }}};
  }

  std::vector<SettableNumber> operator()(const Battle& battle) const {
    step_.ChangeOpen<Battle>(id_);
    if (ruling_.has_group()) return Of(StandingGroup(battle, ruling_.group()));
    return {{"front", battle.front, 0, kMaxFighters,
             [*this](int to) { Emit().mutable_battle()->set_front(to); }},
            {"no-room", battle.no_room ? 1 : 0, 0, 1,
             [*this](int to) { Emit().mutable_battle()->set_no_room(to != 0); }}};
  }

  std::vector<SettableNumber> operator()(const Unit& unit) const {
    // Each bounds the other, at the value that this ruling leaves it with.
    const auto ruled = [&](std::string_view name, int now) {
      const auto field = std::ranges::find(ruling_.fields(), name, &pb::Ruling::Field::name);
      return field == ruling_.fields().end()
                 ? now
                 : static_cast<int>(std::clamp<int64_t>(field->value() / 100, 0, kVeteran));
    };
    return {{"tier", unit.tier, 0, ruled("max", unit.max),
             [*this](int to) { Emit().mutable_unit()->set_tier(to); }},
            {"max", unit.max, std::max(kGreen, ruled("tier", unit.tier)), kVeteran,
             [*this](int to) { Emit().mutable_unit()->set_max(to); }},
            {"ap", unit.ap, 0, kMaxActionPoints,
             [*this](int to) { Emit().mutable_unit()->set_ap(to); }}};
  }

  std::vector<SettableNumber> operator()(const auto& /*other*/) const { return {}; }

 private:
  std::vector<SettableNumber> Of(const Soldier& soldier) const {
    const auto change = [*this]() -> pb::SoldierChange& {
      pb::SoldierChange& event = *Emit().mutable_soldier();
      event.set_soldier(ruling_.soldier());
      return event;
    };
    return {{"level", soldier.level, 0, kMaxLevel,
             [=, *this](int to) {
               const std::array numbers = {ruling_.soldier()};
               CheckNotFighting(step_, id_, numbers, "change level");
               CheckNotTraining(step_, id_, numbers, "change level by a ruling");
               change().set_level(to);
             }},
            {"kills", soldier.kills, 0, kMaxRows, [=](int to) { change().set_kills(to); }}};
  }

  std::vector<SettableNumber> Of(const Group& group) const {
    const auto change = [&group, *this]() -> pb::GroupChange& {
      pb::GroupChange& event = *Emit().mutable_group();
      event.set_group(ruling_.group());
      event.set_name(group.name);
      return event;
    };
    if (group.army != kWorld) {
      Refuse(fmt::format("{} takes its numbers from its army.", group.name),
             {"Make the ruling on the army, or give the group the tactic `bonus N` or "
              "`morale-bonus N`.",
              Try("battle order", {{"battle", step_.NameOf(id_)}, {"group", group.name}})});
    }
    return {
        {"morale", group.morale.value_or(12), 0, 12, [=](int to) { change().set_morale(to); }},
        {"level", group.InLine(0).level, 0, kMaxLevel, [=](int to) { change().set_level(to); }}};
  }

  pb::Event& Emit() const { return step_.Emit(id_); }

  Step& step_;
  const pb::Ruling& ruling_;
  Id id_;
};

void EmitRuled(Step& step, Id id, const std::string& field, Amount from, Amount to) {
  pb::Ruled& ruled = *step.Emit(id).mutable_ruled();
  ruled.set_field(field);
  ruled.set_from(FormatAmount(from));
  ruled.set_to(FormatAmount(to));
}

// Sets a number or, failing that, a tally. A tally that is new to the subject is more likely a
// slip.
void RuleOn(Step& step, const pb::Ruling& ruling, const std::vector<SettableNumber>& numbers,
            const pb::Ruling::Field& field) {
  const Amount value{field.value()};
  std::vector<std::string> names;
  for (const SettableNumber& number : numbers) {
    names.push_back(number.name);
    if (number.name != field.name()) continue;
    if (value.hundredths % 100 != 0) {
      Refuse(number.name + " is a whole number.", "Leave out the fraction.");
    }
    const int to = InRange(value.hundredths / 100, number.low, number.high, "Here " + number.name);
    EmitRuled(step, ruling.subject(), number.name, Amount::Whole(number.now), value);
    return number.set(to);
  }
  const Account account{ruling.subject(), field.name()};
  const Amount balance = step.OutlookOf(account).in_the_end;
  const bool whole_subject = ruling.soldier() == 0 && !ruling.has_group();
  if (whole_subject && (balance != Amount{} || field.name() == kMoney || field.name() == kXp)) {
    EmitRuled(step, ruling.subject(), field.name(), balance, value);
    return SetBalance(step, account, value);
  }
  if (whole_subject) names.emplace_back("any tally that it holds");
  Refuse(fmt::format("There is no number called \"{}\" here.", Shorten(field.name())),
         fmt::format("{}This ruling can set {}.", Suggestion(field.name(), names),
                     Listed(names, "or")));
}

// The referee's last word: sets numbers of a subject, a soldier or a group in a battle.
void Rule(Step& step, const pb::Ruling& ruling) {
  CheckNote(ruling.reason());
  const Subject& subject = step.Change(ruling.subject());
  if (ruling.soldier() != 0) subject.As<Army>();
  const std::vector<SettableNumber> numbers =
      std::visit(SettableNumbers(step, ruling), subject.details);
  std::set<std::string> seen;
  for (const pb::Ruling::Field& field : ruling.fields()) {
    if (!seen.insert(field.name()).second) {
      Refuse(fmt::format("The ruling sets {} twice.", field.name()), "Give each number once.");
    }
    RuleOn(step, ruling, numbers, field);
  }
}

void NoteRuling(Subject& subject, const pb::Ruled& /*ruled*/, const Stamp& stamp) {
  if (subject.rulings.empty() || subject.rulings.back() != stamp.entry) {
    subject.rulings.push_back(stamp.entry);
  }
}

}  // namespace

constexpr CommandKind<pb::Ruling> kRulingCommand{Rule, "ruling"};
constexpr EventKind<pb::Ruled> kRuledEvent{NoteRuling, kNoDice};

}  // namespace muster
