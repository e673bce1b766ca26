// Receipts: a C2SP tlog-proof of one entry, whose extra data holds that entry and a few others.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "ledger/log.h"
#include "ledger/signed_note.h"

namespace muster {

struct Receipt {
  uint32_t number = 0;
  uint32_t roll = 0;
  std::map<uint32_t, std::string> entries;  // Its own and the witnesses, all proved.
  Checkpoint head;
};

// `head` is a signed head of `log` that covers all the entries.
std::string WriteReceipt(const Log& log, std::string_view head, uint32_t number, uint32_t roll,
                         const std::set<uint32_t>& witnesses);

// Fails unless `key` signed the head and every entry is in its tree.
Receipt ReadReceipt(std::string_view text, const VerifyingKey& key);

[[noreturn]] void BadReceipt(std::string_view fault);

}  // namespace muster
