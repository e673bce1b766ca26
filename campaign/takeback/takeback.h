// Undo, rewind, amend and restore. Each is decided from the indexes alone, which know only the ids
// that an entry touched, and each stores exactly the entries that it voids or revives.
#pragma once

#include "projections/books.h"

namespace muster {

void DecideUndo(Books& books, const pb::Undo& undo, pb::Body& body);
void DecideRewind(Books& books, RulesVersion version, const pb::Rewind& rewind, pb::Body& body);
void DecideAmend(Books& books, const pb::Amend& amend, pb::Body& body);
void DecideRestore(Books& books, const pb::Restore& restore, pb::Body& body);

// The live entries of the latest request, up to the entry `last`, that has any.
std::vector<EntryNumber> LatestRequest(Books& books, EntryNumber last);
// What `undo` means for those entries. To undo an undo, a rewind or a correction is to restore.
pb::Command UndoCommand(Books& books, const std::vector<EntryNumber>& entries, bool cascade,
                        const std::string& reason);

// Whether it is an undo, a rewind or a correction.
bool IsRestorable(const pb::Command& command);
// Adds the event that moves today there, unless it is there already.
void EmitToday(Books& books, Day today, pb::Body& body);

// The latest live entry with a date; failing that, the founding.
EntryNumber LatestInPlay(Books& books);
// Refuses a number that is not in the books yet.
pb::Entry ReadEarlier(Books& books, EntryNumber number);
// Refuses an entry that is void.
pb::Entry ReadLive(Books& books, EntryNumber number);

}  // namespace muster
