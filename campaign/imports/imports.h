// Spreadsheets of characters, awards, items and soldiers.
#pragma once

#include "campaign/call.h"
#include "campaign/sheets/header.h"
#include "campaign/table.h"

namespace muster {

// What to do with a row that may or may not be an old one.
enum class Repeats : uint8_t { kRefuse, kSkip, kEnter };

struct Import {
  SheetFile file;
  std::optional<DateOrder> dates;
  Repeats repeats = Repeats::kRefuse;
};

// Each writes an entry for every new row, or refuses them all. `owner` is whose sheet it is, if its
// rows do not say.
void ImportCharacters(Call& call, const Import& import, const std::string& owner);
void ImportAwards(Call& call, const Import& import, Id owner);
void ImportItems(Call& call, const Import& import, Id owner);

// The file has a row for each soldier, with a name, a level or both, or for each `count` of them.
// `report` is told how it was read.
pb::Soldiers ReadRoster(const SheetFile& file, Report& report);

// The header row for one of those commands, which needs no campaign.
void PrintTemplate(const CommandRow& row, Query& query);

}  // namespace muster
