// Sealed bodies: what they may hold, and making them public.
#pragma once

#include "projections/books.h"

namespace muster {

// Checks a body that has been put back in its sealed entry: its seed, its faces, and that its
// events follow from its command.
void CheckSealedBody(const History& history, const pb::Entry& entry);

// The command that reveals an entry. Refuses one that is not sealed, or whose body is lost.
pb::Command RevealCommand(const History& history, EntryNumber number);
void DecideReveal(Books& books, const pb::Reveal& reveal, pb::Body& body);

}  // namespace muster
