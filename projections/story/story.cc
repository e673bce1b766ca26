#include "projections/story/story.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "projections/entries/rolls.h"
#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {
namespace {

struct EntryKind {
  std::string_view word;
  std::array<pb::Command::KindCase, 8> commands;
};

using Of = pb::Command;
constexpr std::array kEntryKinds = {
    EntryKind{"roll", {Of::kRoll}},
    EntryKind{"award", {Of::kAward}},
    EntryKind{"pay", {Of::kPay}},
    EntryKind{"advance", {Of::kAdvance}},
    EntryKind{"init", {Of::kInit}},
    EntryKind{"rules", {Of::kSetRule}},
    EntryKind{"ruling", {Of::kRuling}},
    EntryKind{"undo", {Of::kUndo}},
    EntryKind{"rewind", {Of::kRewind}},
    EntryKind{"restore", {Of::kRestore}},
    EntryKind{"amend", {Of::kAmend}},
    EntryKind{"reveal", {Of::kReveal}},
    EntryKind{"adopt", {Of::kAdopt}},
    EntryKind{"note", {Of::kNote}},
    EntryKind{"character", {Of::kCharacter}},
    EntryKind{"place", {Of::kPlace}},
    EntryKind{"party", {Of::kParty}},
    EntryKind{"session", {Of::kOpenSession, Of::kCloseSession}},
    EntryKind{"rename", {Of::kRename}},
    EntryKind{"unit", {Of::kUnit}},
    EntryKind{"ap", {Of::kActionPoints}},
    EntryKind{"assault",
              {Of::kOpenAssault, Of::kPost, Of::kSecretEnemies, Of::kEngage, Of::kCover,
               Of::kCloseAssault}},
    EntryKind{"recruit", {Of::kRaise, Of::kRecruit}},
    EntryKind{"train", {Of::kTrain, Of::kTrainingMonth, Of::kCancelTraining}},
    EntryKind{"march", {Of::kMarch}},
    EntryKind{"army",
              {Of::kTransferArmy, Of::kDisband, Of::kFormGroup, Of::kAppoint, Of::kNameSoldier,
               Of::kDismiss}},
    EntryKind{"battle",
              {Of::kDeploy, Of::kOrder, Of::kRound, Of::kScare, Of::kKill, Of::kWithdraw,
               Of::kEndBattle}},
};

}  // namespace

Story::Story(const pb::Entry& entry, const Lexicon& lexicon) {
  Teller(entry, lexicon, *this).TellAll();
}

void Story::Tell(Report& report) const {
  for (const Line& line : lines_) {
    if (line.shown != Shown::kInSummary) report.Say(line.sentence);
  }
}

std::string Story::Text(Shown left_out) const {
  std::string summary;
  for (const Line& line : lines_) {
    if (line.shown != left_out) summary += (summary.empty() ? "" : " ") + PlainText(line.sentence);
  }
  return summary;
}

std::string_view KindOf(const pb::Entry& entry) {
  if (!entry.has_body()) return "sealed";
  for (const EntryKind& kind : kEntryKinds) {
    if (std::ranges::count(kind.commands, entry.body().command().kind_case()) > 0) return kind.word;
  }
  return "other";
}

std::vector<std::string> EntryKinds() {
  std::vector<std::string> words = {"sealed"};
  for (const EntryKind& kind : kEntryKinds) words.emplace_back(kind.word);
  return words;
}

void Teller::TellAll() {
  if (!entry_.has_body()) return Say("The referee seals an entry.");
  for (; index_ < entry_.body().events_size(); Advance()) {
    for (const auto tell : {TellBooks, TellPeople, TellArmies, TellSkirmish, TellUnits}) {
      tell(*this);
    }
  }
  if (!last_.cells().empty()) Add(last_, Story::Shown::kInFull);
  if (!entry_.body().note().empty()) Say("Note: {}", entry_.body().note());
}

void Teller::Add(pb::Cells sentence, Story::Shown shown) {
  story_.lines_.push_back({.sentence = std::move(sentence), .shown = shown});
}

void Teller::Advance() {
  rolls_before_ += RollCount(event());
  ++index_;
}

bool Teller::NextIsAlike() {
  if (index_ + 1 == entry_.body().events_size()) return false;
  const pb::Event& next = entry_.body().events(index_ + 1);
  if (next.kind_case() != event().kind_case() || next.subject() != event().subject()) return false;
  Advance();
  return true;
}

std::string Some(std::span<const std::string> items, size_t few) {
  if (items.size() <= few + 1) return Listed(items);
  return fmt::format("{} and {} more", fmt::join(items.first(few), ", "),
                     Grouped(std::ssize(items.subspan(few))));
}

std::string FacesText(const google::protobuf::RepeatedField<int>& faces) {
  return fmt::to_string(fmt::join(faces, ", "));
}

std::string NamesOf(const Lexicon& lexicon, const google::protobuf::RepeatedField<uint32_t>& ids) {
  std::vector<std::string> names;
  for (const Id id : ids) names.push_back(lexicon.Name(id).text());
  return Some(names, 20);
}

}  // namespace muster
