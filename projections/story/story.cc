#include "projections/story/story.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "projections/entries/rolls.h"
#include "projections/story/teller.h"
#include "proto/with_kind.h"
#include "rules/decide.h"
#include "rules/text.h"

namespace muster {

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

pb::Cells Story::SummaryParts() && {
  pb::Cells parts;
  for (Line& line : lines_) {
    if (line.shown == Shown::kInFull) continue;
    if (!parts.cells().empty()) parts.add_cells()->set_text(" ");
    for (pb::Cell& cell : *line.sentence.mutable_cells()) {
      parts.mutable_cells()->Add(std::move(cell));
    }
  }
  return parts;
}

std::string_view KindOf(const pb::Entry& entry) { return TraitsOf(entry.body().command()).word; }

void Teller::TellAll() {
  if (!entry_.has_body()) return Say("The referee seals an entry.");
  for (; index_ < entry_.body().events_size(); Advance()) {
    WithKind(
        event(), [&](const auto&, const auto& message, auto tell) { tell(*this, message); }, [] {});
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

std::string AsSentence(std::string text) {
  if (text.find_last_of(".!?") != text.size() - 1) text += '.';
  return text;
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
