// The keys of the derived family. docs/format.md lists them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ledger/bytes.h"
#include "rules/types.h"

namespace muster {

// A campaign whose derived data has another version is rebuilt when it is opened.
inline constexpr uint32_t kDerivedVersion = 7;

// Each key's first byte. The ledger keeps its tree under '#'.
enum class Index : char {
  kProgress = '!',
  kAgenda = 'A',
  kDebts = 'D',
  kPlanEvents = 'E',
  kItemFacts = 'F',
  kPlanNames = 'G',
  kItemHolders = 'H',
  kItems = 'I',
  kNotes = 'N',
  kOpenProposals = 'O',
  kReports = 'R',
  kVerdicts = 'V',
  kPlanTimes = 'W',
  kSealedMemos = 'Z',
  kNames = 'a',
  kDailyUse = 'b',
  kCorrectedRows = 'c',
  kDirectory = 'd',
  kDue = 'e',
  kFaces = 'h',
  kImports = 'i',
  kAccounts = 'k',
  kLeavers = 'l',
  kMentions = 'm',
  kFirstNames = 'n',
  kPlayerIds = 'o',
  kPlayerNames = 'p',
  kRequests = 'q',
  kReveals = 'r',
  kSnapshots = 's',
  kTallies = 't',
  kUses = 'u',
  kVoids = 'v',
  kVoidRolls = 'x',
  kToday = 'y',
  kSealed = 'z',
};

inline constexpr Day kFirstDay{INT32_MIN};  // Where entries without a date sort.
inline constexpr Day kLastDay{INT32_MAX};
inline constexpr EntryNumber kLastEntry = UINT32_MAX;

inline std::string Key(Index index) { return {static_cast<char>(index)}; }
inline std::string Key(Index index, uint32_t number) { return Key(index) += BigEndian(number); }

// A date as a place in a series, and back.
constexpr uint64_t Ascending(Day day) { return int64_t{day.number} - INT32_MIN; }
constexpr Day DayAt(uint64_t place) {
  return {static_cast<int32_t>(static_cast<int64_t>(place) + INT32_MIN)};
}

// Dates and entries are stored so that the latest comes first: RocksDB is quickest going forward.
inline std::string Descending(EntryNumber entry) { return BigEndian<uint32_t>(~entry); }
inline std::string Descending(Day day) {
  return BigEndian(static_cast<uint32_t>(int64_t{INT32_MAX} - day.number));
}
inline EntryNumber ReadDescendingEntry(std::string_view key, size_t offset = 0) {
  return ~ReadBigEndian<uint32_t>(key, offset);
}
inline Day ReadDescendingDay(std::string_view key) {
  return {static_cast<int32_t>(int64_t{INT32_MAX} - ReadBigEndian<uint32_t>(key))};
}

}  // namespace muster
