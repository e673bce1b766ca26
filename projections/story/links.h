#pragma once

#include "projections/story/lexicon.h"
#include "proto/entry.proto.h"

namespace muster {

// Wherever the text of a sentence names a subject of the entry, as a list or a group's name may,
// that becomes a cell of its own. A note's words are left whole, since they are Markdown.
pb::Cells WithNamesLinked(pb::Cells sentence, const pb::Entry& entry, const Lexicon& lexicon);

}  // namespace muster
