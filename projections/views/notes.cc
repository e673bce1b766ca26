#include "projections/views/notes.h"

#include <algorithm>

#include "projections/views/log_view.h"
#include "proto/entry.pb.h"

namespace muster {

void ListNotesAndReports(View& view, Id subject, bool with_sealed, Report& report) {
  constexpr size_t kLatestNotes = 12;
  constexpr size_t kLatestReports = 5;
  const Moment& moment = view.moment();
  std::vector<EntryNumber> notes = view.books().memos().NotesAbout(subject, moment, kLatestNotes);
  if (with_sealed && view.sees_sealed()) {
    for (const EntryNumber number : view.history().SealedMemos(subject, view.last_entry())) {
      if (DateOf(view.Read(number)) <= moment.at && std::ranges::count(notes, number) == 0) {
        notes.push_back(number);
      }
    }
    std::ranges::sort(notes);
  }
  ListEntries(view, {"notes", "Notes"}, std::span(notes).last(std::min(notes.size(), kLatestNotes)),
              {}, report);

  report.Table({"reports", ""}, {{"session", "Game"}, {"date", "Date"}, {"text", "Report"}});
  for (const Id id : view.books().memos().SessionsReportedOf(subject, moment, kLatestReports)) {
    const Subject& session = view.Get(id);
    if (id == subject || session.As<Session>().report.empty()) continue;
    report.Row({view.lexicon().Name(id), view.lexicon().Date(session.ended.value()),
                session.As<Session>().report});
  }
}

}  // namespace muster
