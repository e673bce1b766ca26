#include "campaign/writing/written.h"

#include <numeric>

#include "ledger/crypto.h"
#include "projections/story/story.h"
#include "proto/books.pb.h"
#include "rules/decide.h"

namespace muster {
namespace {

// Of a longer run, this many are told from each end.
constexpr EntryNumber kToldAtEachEnd = 15;

void TellEntries(View& view, EntryNumber first, bool dry_run, Report& report) {
  const EntryNumber last = view.last_entry();
  bool assumed = false;
  for (EntryNumber number = first; number <= last; ++number) {
    if (number == first + kToldAtEachEnd && last > number + kToldAtEachEnd) {
      report.Say("Entries {} to {} are left out here; {} has them.", Cell::Link(number),
                 Cell::Link(last - kToldAtEachEnd), Cell::Command("muster log --all"));
      number = last - kToldAtEachEnd + 1;
      report.Gap();
    }
    const pb::Entry entry = view.Read(number);
    if (dry_run && RollCount(entry.body()) > 0) {
      assumed |= FallsDue(entry.body().command());
      continue;
    }
    Story(entry, view.lexicon()).Tell(report);
    if (view.IsSealed(entry)) report.Say("It is sealed: players see only that an entry was made.");
    if (number < last) report.Gap();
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
