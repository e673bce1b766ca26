// Knowing a request again by the id that its sender gave it.
#pragma once

#include <string>

#include "ledger/crypto.h"
#include "projections/books.h"
#include "projections/report/report.h"

namespace muster {

// What a request's own entries bear. Both are empty for one with no id.
struct RequestMark {
  std::string id;
  std::string digest;  // Of its arguments.

  // Entries show these, so they are keyed: otherwise a player could guess at a sealed command.
  static RequestMark Of(const pb::Request& request, std::string_view author, const Hash& key);
};

// Answers again a request whose id is in the log, and returns whether it was. The same id with
// other arguments is refused.
bool Retell(Books& books, const RequestMark& mark, bool sees_sealed, Sink& sink);

}  // namespace muster
