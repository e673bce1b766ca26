#include "campaign/writing/written.h"

#include <numeric>

#include "ledger/crypto.h"
#include "projections/story/story.h"
#include "projections/views/upkeep_view.h"
#include "proto/books.pb.h"
#include "rules/decide.h"

namespace muster {
namespace {

// Of a longer run, this many are told from each end.
constexpr int kToldAtEachEnd = 15;

// Upkeep may come to thousands of entries, so it is summed up, and not told.
std::vector<EntryNumber> EntriesToTell(View& view, EntryNumber first) {
  std::vector<EntryNumber> all(view.last_entry() + 1 - first);
  std::iota(all.begin(), all.end(), first);
  if (all.size() < 2) return all;
  std::vector<EntryNumber> told;
  view.history().ForEach(all, [&](const pb::Entry& entry) {
    const auto is_upkeep = [&](const pb::Event& event) {
      return event.between().has_charged() || event.between().has_upkeep_scheduled();
    };
    if (entry.body().events_size() == 0 || !is_upkeep(entry.body().events(0))) {
      told.push_back(entry.number());
    }
  });
  return told;
}

void TellEntries(View& view, EntryNumber first, bool dry_run, Report& report) {
  const std::vector<EntryNumber> told = EntriesToTell(view, first);
  bool assumed = false;
  for (auto number = told.begin(); number != told.end(); ++number) {
    if (number - told.begin() == kToldAtEachEnd && told.end() - number > kToldAtEachEnd + 1) {
      report.Say("Entries {} to {} are left out here; {} has them.", Cell::Link(*number),
                 Cell::Link(*(told.end() - kToldAtEachEnd - 1)), Cell::Command("muster log --all"));
      number = told.end() - kToldAtEachEnd;
      report.Gap();
    }
    const pb::Entry entry = view.Read(*number);
    if (dry_run && RollCount(entry.body()) > 0) {
      assumed |= FallsDue(entry.body().command());
      continue;
    }
    Story(entry, view.lexicon()).Tell(report);
    if (view.IsSealed(entry)) report.Say("It is sealed: players see only that an entry was made.");
    if (*number != told.back()) report.Gap();
  }
  if (first + told.size() <= view.last_entry()) {
    SumUpCharges(view, first, 2 * kToldAtEachEnd, report);
  }
  if (assumed) {
    report.Say("Something falls due that takes dice. What follows supposes the best dice.");
  }
}

}  // namespace

std::string Fingerprint(View& view, EntryNumber first) {
  Hash hash;
  for (EntryNumber number = first; number <= view.last_entry(); ++number) {
    const pb::Entry entry = view.history().Read(number);
    // A later command may hold the number of an earlier one, and so may any link.
    std::string facts = number == first ? entry.body().command().SerializeAsString() : "";
    for (const pb::Event& event : entry.body().events()) {
      facts += event.voided().SerializeAsString() + event.revived().SerializeAsString();
    }
    HeldReport told;
    Report report(told);
    Story(entry, view.lexicon()).Tell(report);
    for (const pb::Block& block : told.blocks()) {
      for (const pb::Cell& cell : block.sentence().cells()) {
        if (cell.kind() != pb::Cell::LINK) facts += cell.text();
      }
    }
    hash = Sha256({hash.view(), std::to_string(entry.date()), "\n", facts});
  }
  return Hex(hash.view().substr(0, 8));
}

void TellWritten(View& view, EntryNumber first, bool dry_run, bool hushed, HeldReport& own,
                 Sink& sink) {
  Report report(sink);
  if (!hushed) TellEntries(view, first, dry_run, report);
  own.Release(sink);
  const EntryNumber last = dry_run ? 0 : view.last_entry();
  std::vector<EntryNumber> numbers(last < first ? 0 : last - first + 1);
  std::iota(numbers.begin(), numbers.end(), first);
  report.Field("entries", "", Cell::Entries(numbers));
  if (dry_run) report.Field(kPreviewKey, "", Fingerprint(view, first));
  if (view.for_screen()) return;
  if (dry_run) report.Say("This is a dry run: nothing was written or rolled.");
  if (last == first) report.Say("Written as entry {}.", Cell::Link(first));
  if (last > first) report.Say("Written as entries {} to {}.", Cell::Link(first), Cell::Link(last));
}

}  // namespace muster
