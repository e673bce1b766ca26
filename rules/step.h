#pragma once

#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "proto/entry.pb.h"
#include "rules/dice/dice.h"
#include "rules/world.h"

namespace muster {

// Thrown in place of a decision when the training of armies that it touches has fallen due. Those
// months must be written first, and the command decided again.
struct TrainingDue : std::exception {
  std::vector<Id> armies;
  Day by;
};

// One entry in the making: the view through which a rule reads the world, and the events that it
// decides on. It records each subject that is touched, and so keeps the clocks for every rule.
// Events are not applied here: a rule sees the world as it was before the entry.
class Step {
 public:
  Step(World& world, const Stamp& stamp, Dice& dice, pb::Body& body)
      : world_(world), stamp_(stamp), dice_(dice), body_(body), begins_(stamp.date) {}

  Day date() const { return stamp_.date; }
  EntryNumber entry() const { return stamp_.entry; }
  RulesVersion version() const { return stamp_.version; }
  Day today() { return world_.today(); }
  const HouseRules& rules() { return world_.rules(); }
  Reckoning reckoning() { return world_.reckoning(); }
  std::string DateText(Day day) { return world_.calendar().Format(day); }

  // For what takes days and is dated at its end: its subjects must be free from the start.
  void Takes(int days) { begins_ = world_.calendar().AddDays(date(), -days); }

  // For a subject whose state the rule relies on. A general brings their army, and an army its
  // general, so the two share a clock.
  const Subject& Use(Id id);
  template <typename T>
  const T& Use(Id id) {
    return Use(id).As<T>();
  }
  // For a subject that only has to exist.
  const Subject& Mention(Id id);
  // For messages.
  const std::string& NameOf(Id id) { return world_.Get(id).name; }
  // Uses each subject of a kind that exists by the date and is `chosen`.
  template <typename T>
  std::vector<Id> UseAll(Kind kind, const std::function<bool(const T&)>& chosen) {
    std::vector<Id> ids = world_.All(kind);
    std::erase_if(ids, [&](Id id) {
      return world_.Get(id).born > date() || !chosen(world_.Get(id).As<T>());
    });
    for (const Id id : ids) Use(id);
    return ids;
  }
  std::vector<StrengthChange> Revealed(Id assault) { return world_.Revealed(assault); }
  // Refuses a battle, an assault or a game session that has ended.
  template <typename T>
  const T& UseOpen(Id id) {
    const T& details = Use<T>(id);
    CheckOpen(id);
    return details;
  }

  // Refuses a name that is unfit or taken.
  Id Create(Kind kind, const std::string& name);
  void CheckNameIsFree(const std::string& name, Id except = kWorld);
  pb::Event& Emit(Id subject);

  // Counting what this step has moved so far.
  Outlook OutlookOf(const Account& account);
  // Refuses unless the account could pay that much now and still meet its later payments.
  void CheckCanPay(const Account& account, Amount amount);
  // A negative amount moves the other way, and nothing is no event.
  void Move(const std::string& tally, Id from, Id to, Amount amount);

  // A rule takes the dice only after it has read all that it could be refused for.
  Dice& dice();

  // Refuses if a subject's clock is past the date, and then throws TrainingDue if it must. These
  // come before any other refusal, since they mean that the rule saw the wrong state.
  void CheckClocks();
  // Stores what was touched in the body.
  void Finish();

 private:
  using Ids = boost::container::small_flat_set<Id, 8>;

  const Subject& Touch(Id id, Ids& touched, Day Subject::* earliest);
  void NoteTraining(const Subject& subject);
  void CheckOpen(Id id);

  World& world_;
  Stamp stamp_;
  Dice& dice_;
  pb::Body& body_;
  Day begins_;
  Ids uses_;
  Ids mentions_;
  Ids training_due_;
  std::map<Account, Amount> moved_;
  // Of the subjects that are past the date, the furthest, and its date.
  const Subject* ahead_ = nullptr;
  Day ahead_until_;
};

}  // namespace muster
