#pragma once

#include "campaign/caller.h"
#include "campaign/table.h"

namespace muster {

struct Draft;

// Decides who may do what, for every interface, and refuses the rest. It is asked as a request
// comes in, and then with each entry that the request would write.
void Permit(Query& query, const Draft* draft = nullptr);

// Whether Permit could let some request for the command through: what to offer a caller.
bool MayAskFor(const Caller& caller, const CommandRow& row, bool preview = false);
bool MayGive(const Caller& caller, const Param& param, bool preview);

// Refuses what concerns secrets, access, files or the server, whoever asks: a proposal is public.
void CheckMayBeProposed(const pb::Request& request);

[[noreturn]] void RefuseAsLocal(const CommandRow& row);

}  // namespace muster
