#include "campaign/writing/written.h"

#include <numeric>

#include "projections/story/story.h"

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
      assumed |= entry.body().command().has_training_month();
      continue;
    }
    Story(entry, view.lexicon()).Tell(report);
    if (view.IsSealed(entry)) report.Say("It is sealed: players see only that an entry was made.");
    if (number < last) report.Gap();
  }
  if (assumed) {
    report.Say("Training falls due with desertion checks. What follows supposes the best dice.");
  }
}

}  // namespace

void TellWritten(View& view, EntryNumber first, bool dry_run, bool hushed, HeldReport& own,
                 Sink& sink) {
  Report report(sink);
  if (!hushed) TellEntries(view, first, dry_run, report);
  own.Release(sink);
  const EntryNumber last = dry_run ? 0 : view.last_entry();
  std::vector<EntryNumber> numbers(last < first ? 0 : last - first + 1);
  std::iota(numbers.begin(), numbers.end(), first);
  report.Field("entries", "", Cell::Entries(numbers));
  if (dry_run) report.Say("This is a dry run: nothing was written or rolled.");
  if (last == first) report.Say("Written as entry {}.", Cell::Link(first));
  if (last > first) report.Say("Written as entries {} to {}.", Cell::Link(first), Cell::Link(last));
}

}  // namespace muster
