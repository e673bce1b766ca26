#include "projections/story/links.h"

#include <algorithm>
#include <cctype>

#include "rules/subject.h"

namespace muster {
namespace {

bool StandsAlone(std::string_view text, size_t start, size_t size) {
  const auto in_word = [&](size_t place) {
    return place < text.size() && (std::isalnum(static_cast<unsigned char>(text[place])) != 0 ||
                                   static_cast<unsigned char>(text[place]) > 127);
  };
  return !in_word(start - 1) && !in_word(start + size);
}

// The longest of the names come first.
void AddLinked(std::string_view text, std::span<const Cell> names, pb::Cells& linked) {
  size_t added = 0;
  for (size_t place = 0; place < text.size(); ++place) {
    const auto name = std::ranges::find_if(names, [&](const Cell& one) {
      return text.substr(place).starts_with(one.text()) &&
             StandsAlone(text, place, one.text().size());
    });
    if (name == names.end()) continue;
    if (place > added) linked.add_cells()->set_text(std::string(text.substr(added, place - added)));
    *linked.add_cells() = name->value();
    added = place + name->text().size();
    place = added - 1;
  }
  if (added < text.size()) linked.add_cells()->set_text(std::string(text.substr(added)));
}

}  // namespace

pb::Cells WithNamesLinked(pb::Cells sentence, const pb::Entry& entry, const Lexicon& lexicon) {
  constexpr size_t kMostNames = 50;
  const pb::Body& body = entry.body();
  if (body.command().has_note()) return sentence;
  std::vector<Cell> names;
  for (const auto* ids : {&body.uses(), &body.mentions(), &body.reads()}) {
    for (const Id id : *ids) {
      if (id > kCampaign && names.size() < kMostNames) names.push_back(lexicon.Name(id));
    }
  }
  std::ranges::stable_sort(names, std::greater(),
                           [](const Cell& name) { return name.text().size(); });

  pb::Cells linked;
  for (pb::Cell& cell : *sentence.mutable_cells()) {
    if (cell.kind() == pb::Cell::TEXT) {
      AddLinked(cell.text(), names, linked);
    } else {
      linked.mutable_cells()->Add(std::move(cell));
    }
  }
  return linked;
}

}  // namespace muster
