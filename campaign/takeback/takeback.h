// Undo, rewind, amend and restore. Each is decided from the indexes alone, which know only the ids
// that an entry touched, and each stores exactly the entries that it voids or revives.
#pragma once

#include "projections/books.h"

namespace muster {

void DecideUndo(Books& books, const pb::Undo& undo, pb::Body& body);
void DecideRewind(Books& books, const pb::Rewind& rewind, pb::Body& body);
void DecideAmend(Books& books, const pb::Amend& amend, pb::Body& body);
void DecideRestore(Books& books, const pb::Restore& restore, pb::Body& body);

// What `undo` means for one entry or, given 0, for the latest request that still stands. To undo
// an undo, a rewind or a correction is to restore.
pb::Command UndoCommand(Books& books, EntryNumber number, bool cascade, const std::string& reason);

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
