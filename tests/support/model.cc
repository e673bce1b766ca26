#include "tests/support/model.h"

#include <fmt/core.h>

#include <set>

#include "projections/indexes/snapshot.h"
#include "proto/entry.pb.h"
#include "rules/decide.h"
#include "rules/text.h"

namespace muster {
namespace {

std::string CheckClashes(const pb::Clashes& clashes) {
  std::set<std::pair<uint32_t, uint32_t>> seen;
  for (int row = 0; row < clashes.numbers_size(); ++row) {
    if (!seen.emplace(clashes.party(row), clashes.numbers(row)).second) {
      return "someone is in two clashes";
    }
  }
  return "";
}

// The heads that an event adds to an army's count of the living.
int HeadsGained(const pb::Event& event) {
  const auto soldiers = [](const pb::Soldiers& list) {
    return list.numbers_size() -
           static_cast<int>(std::ranges::count_if(list.numbers(), IsHireling));
  };
  const bool deserts =
      event.morale().cause() == pb::MoraleRoll::DESERTION && !event.morale().held();
  return soldiers(event.joined().soldiers()) - soldiers(event.left().soldiers()) -
         (deserts ? 1 : 0);
}

bool Has(const auto& ids, Id id) { return std::ranges::count(ids, id) > 0; }

bool IsBuiltOn(const pb::Entry& later, const pb::Entry& earlier) {
  if (later.number() <= earlier.number()) return false;
  return Has(later.body().mentions(), earlier.number()) ||
         std::ranges::any_of(earlier.body().uses(), [&](Id id) {
           return id != kCampaign &&
                  (Has(later.body().uses(), id) ||
                   (Has(later.body().reads(), id) && later.date() >= earlier.date()));
         });
}

// It may fall for want of money, or with a true strength.
bool MayFallOtherwise(const pb::Entry& entry) {
  return TraitsOf(entry.body().command()).word == "assault" ||
         std::ranges::any_of(entry.body().events(), [](const pb::Event& event) {
           return event.transfer().from() != kWorld;
         });
}

}  // namespace

Model::Model(Campaign& campaign, EntryNumber as_of) : campaign_(campaign), as_of_(as_of) {
  const Log& log = campaign.ledger().log();
  std::vector<pb::Entry> entries;
  std::set<EntryNumber> voided;
  const auto live = [&] {
    std::vector<pb::Entry> standing;
    std::ranges::copy_if(entries, std::back_inserter(standing),
                         [&](const pb::Entry& entry) { return !voided.contains(entry.number()); });
    return standing;
  };
  log.ForEach(1, std::min(as_of, log.size()), [&](EntryNumber number, std::string_view bytes) {
    const pb::Body body = entries.emplace_back(ParseEntry(bytes, number)).body();
    if (body.command().has_reveal()) {
      Unseal(entries.at(body.command().reveal().entry() - 1), body.command().reveal().body());
    }
    if (const std::string item = Fold(body.command().items().buy_item().item()); !item.empty()) {
      prices_[{number, item}] = ItemsIn(live(), kLastDay).at(item).price.value();
    }
    for (const pb::Event& event : body.events()) {
      for (const EntryNumber other : FromEntryList(event.voided())) voided.insert(other);
      for (const EntryNumber other : FromEntryList(event.revived())) voided.erase(other);
      if (event.has_created()) ever_.push_back(number);
    }
  });
  last_ = entries.back();
  live_ = live();
}

Model::State Model::At(Day date, EntryNumber before) const {
  State state;
  for (const pb::Entry& entry : live_) {
    if (DateOf(entry) > date || entry.number() >= before) continue;
    for (const Id id : entry.body().uses()) {
      state.subjects[id].id = id;
      Evolve(state.subjects[id], entry);
    }
    for (const pb::Event& event : entry.body().events()) {
      const pb::Transfer& transfer = event.transfer();
      if (transfer.from() != kWorld) {
        state.balances[{transfer.from(), transfer.tally()}] += {-transfer.amount()};
      }
      if (transfer.to() != kWorld) {
        state.balances[{transfer.to(), transfer.tally()}] += {transfer.amount()};
      }
    }
  }
  return state;
}

std::vector<Day> Model::Dates() const {
  std::set<Day> dates;
  for (const pb::Entry& entry : live_) {
    if (entry.has_date()) dates.insert(DateOf(entry));
  }
  return {dates.begin(), dates.end()};
}

std::string Model::CheckHistory() const {
  std::map<Id, Day> born;
  std::map<Id, Day> clocks;
  std::set<std::string> names;
  std::map<Account, Postings> postings;
  for (const pb::Entry& entry : live_) {
    if (!entry.body().events().empty() && entry.body().events(0).has_created()) {
      born[entry.number()] = clocks[entry.number()] = DateOf(entry);
      if (!names.insert(Fold(FirstName(entry))).second) {
        return fmt::format("entry {} repeats a name", entry.number());
      }
    }
    for (const Id id : SubjectsOf(entry.body())) {
      if (!born.contains(id) || born[id] > DateOf(entry)) {
        return fmt::format("entry {} names {}, which is not there", entry.number(), id);
      }
    }
    for (const Id id : entry.body().uses()) {
      if (std::exchange(clocks[id], DateOf(entry)) > DateOf(entry)) {
        return fmt::format("entry {} turns back a clock", entry.number());
      }
    }
    ForEachPosting(entry.body(), [&](const Account& account, Amount amount) {
      postings[account][DateOf(entry)] += amount;
    });
  }
  for (const auto& [account, by_date] : postings) {
    Amount balance;
    for (const auto& [date, amount] : by_date) {
      balance += amount;
      if (balance < Amount{} && !IsHiddenTally(account.tally)) {
        return fmt::format("{} is overdrawn", account.holder);
      }
    }
  }
  return "";
}

std::string Model::Compare(Day at) const {
  State state = At(at);
  campaign_.books().Flush();
  View view(campaign_.books(), {.at = at, .as_of = as_of_}, /*sees_sealed=*/false);
  std::map<Kind, std::vector<Id>> open;
  for (const Id id : ever_) {
    const Subject* found = view.Find(id);
    if ((found != nullptr) != state.subjects.contains(id)) {
      return fmt::format("subject {} is in only one", id);
    }
    if (found == nullptr) continue;
    if (ToSnapshot(*found) != ToSnapshot(state.subjects[id])) {
      return fmt::format("subject {} differs", id);
    }
    if (!found->ended && id != kCampaign) open[found->kind()].push_back(id);
    for (const auto& [tally, balance] : view.BalancesOf(id)) {
      if (tally != kLuckDice && tally != kLuckSum) state.balances[{id, tally}] += -balance;
    }
  }
  for (int kind = pb::Created::CHARACTER; kind <= pb::Created::Kind_MAX; ++kind) {
    if (view.All(static_cast<Kind>(kind)) != open[static_cast<Kind>(kind)]) {
      return fmt::format("the list of kind {} differs", kind);
    }
  }
  for (const auto& [account, difference] : state.balances) {
    if (difference != Amount{}) {
      return fmt::format("the {} of {} differs", account.tally, account.holder);
    }
  }
  return CompareItems(at);
}

std::string Model::CheckArmies() const {
  std::map<Id, int> living;
  for (const pb::Entry& entry : live_) {
    for (const pb::Event& event : entry.body().events()) {
      living[event.subject()] += HeadsGained(event);
      if (std::string fault = CheckClashes(event.clashes()); !fault.empty()) return fault;
    }
  }
  const State state = At(kLastDay);
  for (const auto& [id, subject] : state.subjects) {
    const auto* army = subject.If<Army>();
    if (army == nullptr) continue;
    const auto heads = std::ranges::count_if(
        army->soldiers, [](const auto& one) { return !IsHireling(one.first); });
    if (heads != living[id] || heads + army->dead + army->departed != army->joined) {
      return subject.name + " does not add up";
    }
    for (const auto& [number, soldier] : army->soldiers) {
      if (soldier.battle != kWorld &&
          (soldier.course != 0 || state.subjects.at(soldier.battle).ended)) {
        return subject.name + " has a stray";
      }
    }
  }
  return "";
}

std::string Model::CheckUnits() const {
  int64_t unaccounted = 0;
  for (const pb::Entry& entry : live_) {
    const pb::ActionPoints& points = entry.body().command().action_points();
    if (points.use() == pb::ActionPoints::GIVE) unaccounted += points.points();
    if (points.use() == pb::ActionPoints::RAISE || points.use() == pb::ActionPoints::HEAL) {
      --unaccounted;
    }
    for (const pb::Event& event : entry.body().events()) {
      unaccounted -= event.unit().lapsed() + (event.portion().prevented() ? 1 : 0);
    }
  }
  for (const auto& [id, subject] : At(kLastDay).subjects) {
    const auto* unit = subject.If<Unit>();
    if (unit != nullptr && (unit->tier > unit->max || unit->ap < 0)) {
      return subject.name + " is out of bounds";
    }
    if (unit != nullptr) unaccounted -= unit->ap;
  }
  return unaccounted == 0 ? "" : fmt::format("{} action points are unaccounted for", unaccounted);
}

std::string Model::CheckClocks() const {
  std::map<Id, Subject> subjects;
  for (const pb::Entry& entry : live_) {
    for (const Id id : entry.body().uses()) {
      Subject& subject = subjects[id];
      const std::optional<Due> due = subject.NextDue();
      if (due && due->date <= DateOf(entry) && !FallsDue(entry.body().command())) {
        return fmt::format("entry {} passes over something that is due", entry.number());
      }
      if (subject.If<Army>() != nullptr && subject.As<Army>().on_the_road() &&
          !entry.body().command().armies().has_arrive()) {
        return fmt::format("entry {} changes an army on the road", entry.number());
      }
      subject.id = id;
      Evolve(subject, entry);
    }
  }

  if (!last_.body().command().has_recruit()) return "";
  const State then = At(DateOf(last_), last_.number());
  const Id general = then.subjects.at(last_.body().command().recruit().army()).As<Army>().general;
  const bool right =
      std::ssize(DiceOf(last_.body())) == then.subjects.at(general).As<Character>().level;
  return right ? "" : "a roll for recruits saw its general on another date";
}

std::string Model::CheckCascade() const {
  const pb::Command& command = last_.body().command();
  if (!command.has_undo() && !command.has_rewind()) return "";
  std::vector<pb::Entry> voided;
  for (const EntryNumber number : FromEntryList(last_.body().events(0).voided())) {
    voided.push_back(campaign_.books().history().Read(number));
  }
  const auto falls = [&](const pb::Entry& entry) {
    return std::ranges::any_of(voided,
                               [&](const pb::Entry& other) { return IsBuiltOn(entry, other); });
  };

  if (const auto left = std::ranges::find_if(live_, falls); left != live_.end()) {
    return fmt::format("entry {} stands, though what it was built on is void", left->number());
  }
  for (const pb::Entry& entry : voided) {
    const bool named = command.has_undo() ? Has(command.undo().entries(), entry.number())
                                          : entry.date() > command.rewind().date();
    if (!named && !falls(entry) && !MayFallOtherwise(entry)) {
      return fmt::format("entry {} fell for nothing", entry.number());
    }
  }
  return "";
}

}  // namespace muster
