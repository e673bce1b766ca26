#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ledger/store.h"
#include "rules/subject.h"

namespace muster {

// The indexes that find subjects by name, by kind and date, and by what next falls due.
class Directory {
 public:
  // What a subject is filed under.
  struct Card {
    Id id = kWorld;
    Kind kind = pb::Created::CAMPAIGN;
    Day born;
    std::optional<Day> ended;
    std::optional<Due> due;

    // None for null.
    static std::optional<Card> Of(const Subject* subject);
    bool operator==(const Card&) const = default;
  };

  explicit Directory(Store& derived) : derived_(derived) {}

  // Every subject, void or not, that ever bore the name, or was ever of the kind.
  std::vector<Id> EverNamed(std::string_view name) const;
  std::set<Id> EverOf(Kind kind) const;
  // The one that answers to the name, of those that `find` gives for their ids.
  const Subject* Named(std::string_view name, const auto& find) const {
    for (const Id id : EverNamed(name)) {
      const Subject* subject = find(id);
      if (subject != nullptr && subject->AnswersTo(name)) return subject;
    }
    return nullptr;
  }
  // The name that it was created with, unless it has ever had another.
  std::optional<std::string> OnlyName(Id id) const;
  // The live subjects of a kind that existed on a date, in order of creation.
  std::vector<Id> Listed(Kind kind, Day at, bool with_ended) const;
  // Those whose names are likely to be typed: all that are open, and the latest that ended.
  std::vector<Id> Current() const;

  // Those for which something falls due by that date.
  std::vector<Id> DueBy(Day date) const;

  void RecordName(const Subject& subject, bool is_new);
  void Refile(const std::optional<Card>& before, const std::optional<Card>& after);

 private:
  Store& derived_;
};

}  // namespace muster
