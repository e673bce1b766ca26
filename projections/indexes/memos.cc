#include "projections/indexes/memos.h"

#include <algorithm>

#include "proto/entry.pb.h"

namespace muster {

void Memos::Absorb(const pb::Entry& entry) {
  const pb::Body& body = entry.body();
  if (const Id about = body.command().note().subject(); about != kWorld) {
    filing_.File(Key(Index::kNotes, about), entry);
  }
  for (const pb::Event& event : body.events()) {
    if (!event.session_closed().report().empty() || !event.people().reshared().report().empty()) {
      for (const Id id : SubjectsOf(body)) {
        filing_.File(Key(Index::kReports, id), entry, BigEndian(event.subject()));
      }
    }
    const pb::BetweenEvent& between = event.between();
    if (!between.has_reminded() && !between.has_downtime_began()) continue;
    const Day date{between.has_reminded() ? between.reminded().date()
                                          : between.downtime_began().ends()};
    filing_.File(Key(Index::kAgenda, Ascending(date)), entry);
  }
}

std::vector<EntryNumber> Memos::NotesAbout(Id subject, const Moment& moment, size_t most) const {
  return filing_.Entries(Key(Index::kNotes, subject), moment, most);
}

std::vector<Id> Memos::SessionsReportedOf(Id subject, const Moment& moment, size_t most) const {
  std::vector<Id> sessions;
  filing_.Scan(Key(Index::kReports, subject), moment, [&](const Filing::Slip& slip) {
    const auto session = ReadBigEndian<Id>(slip.value);
    if (std::ranges::count(sessions, session) == 0) sessions.push_back(session);
    return sessions.size() != most;
  });
  std::ranges::sort(sessions);
  return sessions;
}

std::vector<EntryNumber> Memos::LookingTo(Day first, Day last, const Moment& moment) const {
  std::vector<EntryNumber> entries;
  const auto take = [&](const Filing::Slip& slip) {
    if (DayAt(ReadBigEndian<uint32_t>(slip.key)) > last) return false;
    entries.push_back(slip.entry);
    return true;
  };
  filing_.Scan(Key(Index::kAgenda), moment, take, BigEndian<uint32_t>(Ascending(first)));
  return entries;
}

}  // namespace muster
