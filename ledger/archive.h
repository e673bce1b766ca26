// The archive file: a log's signed head, its entries and, for the referee, its sealed bodies.
// Both ways it is streamed. docs/format.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "ledger/log.h"

namespace muster {

enum class Audience : uint8_t { kPlayers, kReferee };
// Who may have a file that starts so, if it is an archive.
std::optional<Audience> AudienceOf(std::string_view start);

// Writes the entries that `head` covers. Returns how many sealed bodies went with them.
uint32_t WriteArchive(const Log& log, std::string_view head, bool with_sealed_bodies,
                      const std::function<void(std::string_view)>& write);

// Appends an archive's entries to an empty log, calling `appended` after each, and returns the
// head. It fails at the first damage and names the place. What the entries say, and who signed
// the head, are for the caller to verify.
std::string ReadArchive(std::istream& file, Log& log, const std::function<void()>& appended);

}  // namespace muster
