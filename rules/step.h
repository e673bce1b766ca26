#pragma once

#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>
#include <functional>
#include <map>

#include "proto/entry.proto.h"
#include "proto/failure.h"
#include "rules/dice/dice.h"
#include "rules/world.h"

namespace muster {

// Thrown in place of a decision when something has fallen due for subjects that it changes. That
// must be written first, and the command decided again.
struct FallsDueFirst : std::exception {
  std::vector<Id> subjects;
  Day by;
};

// A refusal that a later date would get past.
class TooEarly : public Failure {
 public:
  TooEarly(const Failure& failure, Day day, Id subject)
      : Failure(failure), until(day), awaited(subject) {}

  Day until;
  Id awaited;
};

// An entry that must follow another in its request: what passes from one clock to another.
struct Sequel {
  pb::Command command;
  Day date;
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

  // For what takes days, and whose date people give by its end. It returns that end.
  Day Takes(int days);
  // Nothing else that is due comes before this step.
  void IsWhatFellDue() { fell_due_ = true; }

  // For a subject that the entry changes, or that is there in person. This moves its clock, and is
  // refused by it.
  const Subject& Change(Id id);
  template <typename T>
  const T& Change(Id id) {
    return Change(id).As<T>();
  }
  // The same, and refuses a battle, an assault or a game session that has ended.
  template <typename T>
  const T& ChangeOpen(Id id) {
    const T& details = Change<T>(id);
    CheckOpen(id);
    return details;
  }

  // For a subject whose state the rule relies on: it is given as it stood on the entry's date.
  const Subject& Read(Id id);
  template <typename T>
  const T& Read(Id id) {
    return Read(id).As<T>();
  }

  // The same, but the entry is not built on what it saw, and stands even if that is taken back.
  const Subject& Glimpse(Id id);

  // For a subject that only has to exist.
  const Subject& Mention(Id id);

  // A subject as far on as it has got, whatever the entry's date. The entry is not built on it.
  const Subject& Latest(Id id) { return world_.Get(id); }
  const std::string& NameOf(Id id) { return Latest(id).name; }
  // The subjects of a kind that exist by the date and whose latest state is `chosen`.
  template <typename T>
  std::vector<Id> All(Kind kind, const std::function<bool(const T&)>& chosen) {
    std::vector<Id> ids = world_.All(kind);
    std::erase_if(ids,
                  [&](Id id) { return Latest(id).born > date() || !chosen(Latest(id).As<T>()); });
    return ids;
  }
  // For what has no clock. Nothing that is read from it is recorded.
  World& world() { return world_; }
  Player PlayerNamed(std::string_view name) { return world_.PlayerNamed(name); }
  std::vector<StrengthChange> Revealed(Id assault) { return world_.Revealed(assault); }

  // Refuses a name that is unfit or taken.
  Id Create(Kind kind, const std::string& name);
  void CheckNameIsFree(const std::string& name, Id except = kWorld);

  pb::Event& Emit(Id subject);
  // Announces an entry on another subject, at the later of this date and that subject's own. That
  // entry can have no sequel itself.
  pb::Command& Then(Id subject);

  // Counting what this step has moved so far.
  Outlook OutlookOf(const Account& account);
  // Refuses unless the account could pay that much now and still meet its later payments.
  void CheckCanPay(const Account& account, Amount amount);
  // A negative amount moves the other way, and nothing is no event, and null.
  pb::Transfer* Move(const std::string& tally, Id from, Id to, Amount amount);

  // A rule takes the dice only after it has read all that it could be refused for.
  Dice& dice();

  // Throws TooEarly if a subject's clock is past the date, and then FallsDueFirst if it must. These
  // come before any other refusal, since they mean that the rule saw the wrong state.
  void CheckClocks();
  // Stores what was touched in the body.
  std::vector<Sequel> Finish();

 private:
  using Ids = boost::container::small_flat_set<Id, 8>;

  void NotBefore(Day day, const Subject& subject);
  void NoteWhatIsDue(const Subject& subject);
  void CheckOpen(Id id);
  [[noreturn]] void RefuseAsShort(const Account& account, Amount amount, const Outlook& outlook);

  World& world_;
  Stamp stamp_;
  Dice& dice_;
  pb::Body& body_;
  Day begins_;
  int takes_ = 0;
  bool fell_due_ = false;

  Ids changes_;
  Ids reads_;
  Ids mentions_;
  Ids due_first_;
  std::map<Id, Subject> as_they_stood_;
  std::map<Account, Amount> moved_;
  std::vector<Sequel> sequels_;

  // Of the subjects that are past the date, the furthest, and its date.
  const Subject* ahead_ = nullptr;
  Day ahead_until_;
};

}  // namespace muster
