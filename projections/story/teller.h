#pragma once

#include <span>
#include <string>

#include "projections/story/story.h"
#include "proto/entry.pb.h"
#include "proto/kinds.h"

namespace muster {

// Walks an entry's events and adds sentences to its story. Each kind of event has a function, in
// its topic's file, which rules/kinds.h names.
class Teller {
 public:
  Teller(const pb::Entry& entry, const Lexicon& lexicon, Story& story)
      : entry_(entry), lexicon_(lexicon), story_(story) {}

  void TellAll();

  const pb::Entry& entry() const { return entry_; }
  const pb::Command& command() const { return entry_.body().command(); }
  const pb::Event& event() const { return entry_.body().events(index_); }
  const Lexicon& words() const { return lexicon_; }
  // The name of the event's subject.
  Cell subject() const { return lexicon_.Name(event().subject()); }
  Cell date() const { return lexicon_.Date({entry_.date()}); }
  // The id of the event's `nth` roll.
  Cell Roll(int nth = 0) const { return Cell::Link(entry_.number(), rolls_before_ + nth + 1); }
  int rolls_before() const { return rolls_before_; }
  // Moves on to the next event if it is of the same kind and subject, so a run is told at once.
  bool NextIsAlike();

  void Say(std::string_view pattern, const auto&... cells) {
    Add(Sentence(pattern, {Cell(cells)...}), Story::Shown::kAlways);
  }
  // Left out of the log's one line.
  void Detail(std::string_view pattern, const auto&... cells) {
    Add(Sentence(pattern, {Cell(cells)...}), Story::Shown::kInFull);
  }
  // Only in the log's one line, in place of details.
  void Gist(std::string_view pattern, const auto&... cells) {
    Add(Sentence(pattern, {Cell(cells)...}), Story::Shown::kInSummary);
  }
  // A detail that waits for the end of the story.
  void Last(std::string_view pattern, const auto&... cells) {
    last_ = Sentence(pattern, {Cell(cells)...});
  }

 private:
  void Add(pb::Cells sentence, Story::Shown shown);
  void Advance();

  const pb::Entry& entry_;
  const Lexicon& lexicon_;
  Story& story_;
  int index_ = 0;
  int rolls_before_ = 0;
  pb::Cells last_;
};

// The first few, and how many more.
std::string Some(std::span<const std::string> items, size_t few = 8);
// "3, 4, 1".
std::string FacesText(const google::protobuf::RepeatedField<int>& faces);
std::string NamesOf(const Lexicon& lexicon, const google::protobuf::RepeatedField<uint32_t>& ids);
// With a full stop, unless it ends in one or the like.
std::string AsSentence(std::string text);
// "every 7 days", and "5 sp from each of Ada and Bo to Keep". With `and_others`, the last payer
// stands for all the rest.
std::string PeriodText(int every, std::string_view unit);
std::string TermsText(const pb::UpkeepTerms& terms, const Lexicon& words, bool and_others = false);

// The parts of a sentence that another topic's event needs.
void TellOwnPoints(Teller& teller, const pb::CharacterChange& change);
void TellItemMoved(Teller& teller, const pb::Transfer& transfer);
void TellDesertions(Teller& teller);
void TellBattleBegins(Teller& teller);
void TellSecretEnemies(Teller& teller, const pb::SecretEnemies& secret);

}  // namespace muster
