#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "projections/books.h"
#include "projections/story/lexicon.h"

namespace muster {

// The books at one moment, for reading. It lasts for one request.
class View {
 public:
  // Only a referee's view can open sealed bodies.
  View(Books& books, const Moment& moment, bool sees_sealed)
      : books_(books), moment_(moment), sees_sealed_(sees_sealed) {}

  Books& books() { return books_; }
  const History& history() const { return books_.history(); }
  const Moment& moment() const { return moment_; }
  bool sees_sealed() const { return sees_sealed_; }
  // A screen can link every name, and has room for details that a terminal has not. Both take
  // longer, so they are given only when this is set.
  bool for_screen() const { return for_screen_; }
  void set_for_screen() { for_screen_ = true; }
  // An entry in a line, for a list. For a screen, its names and rolls keep their types.
  Cell Summary(const pb::Entry& entry);
  EntryNumber last_entry() const { return std::min(moment_.as_of, books_.progress().entries); }
  // The `--at` date, if there is one.
  Day today();
  const HouseRules& rules() { return Get(kCampaign).As<HouseRules>(); }
  const Lexicon& lexicon();

  const Subject* Find(Id id);
  // For an id that another subject of this view holds.
  const Subject& Get(Id id);
  // Refuses an unknown name, with a suggestion.
  const Subject& Named(std::string_view name);
  const Subject* FindNamed(std::string_view name);
  // Of any subject there has been, even one that is void or not yet born.
  std::string NameOf(Id id);
  // For a name as a character or an invitation holds it. Empty text for none.
  Cell PlayerCell(const std::string& name);
  std::vector<Id> All(Kind kind, bool with_ended = false);
  // A subject as it stood on a date, if it has gone on since.
  const Subject& On(Id id, Day date);
  // As they stood on the date when the army is next free to act.
  const Character& GeneralOf(const Subject& army);
  Leadership LeadershipOf(const Subject& army);

  // Its clock. A party, or a game session that is open, is as far on as its furthest member.
  Day ClockOf(const Subject& subject);
  // In order, the live changes to an assault's true strengths that this view may see.
  std::vector<StrengthChange> StrengthChanges(Id assault);

  Amount Balance(const Account& account);
  Balances BalancesOf(Id holder, WhichTallies which = kEveryTally);
  // Its balance at the end of each date on which it moved, in order.
  std::vector<Closing> ClosingsOf(const Account& account);

  // With its body if that is public or, in a referee's view, sealed.
  pb::Entry Read(EntryNumber number) const;
  // Whether players cannot see the body of an entry that Read gave.
  bool IsSealed(const pb::Entry& entry) const;

 private:
  [[noreturn]] void RefuseName(std::string_view name);
  void ForgetStaleNames();
  std::string LookUpName(Id id);
  // For a moment in the log's past, which the stored balances do not reach.
  std::map<Account, Postings> ReplayPostings(Id holder) const;

  Books& books_;
  Moment moment_;
  bool sees_sealed_;
  bool for_screen_ = false;
  std::map<Id, std::optional<Subject>> past_;
  std::map<std::pair<Id, Day>, Subject> as_they_stood_;
  std::map<Id, Balances> replayed_;
  // A long log names the same few over and over. A new entry may rename one.
  std::map<Id, std::string> names_;
  std::map<std::string, Player> players_;
  EntryNumber names_as_of_ = 0;
  std::optional<Lexicon> lexicon_;
};

}  // namespace muster
