#include "campaign/imports/sheet_kinds.h"

#include <algorithm>

#include "rules/text.h"

namespace muster {

// On one character's own sheet, a column called Name is more likely the adventure's.
SheetKind AwardSheet(bool names_rows) {
  return {
      .fields = {{.name = "character",
                  .headings = names_rows ? "character, character name, char name, pc name, name, "
                                           "pc, char, characters, recipient, hero, adventurer"
                                         : "character, character name, char name, pc name, pc",
                  .required = names_rows},
                 {.name = "date",
                  .headings =
                      "in-game date, game date, in-world date, world date, campaign date, "
                      "date, session date, date played, date of session, date awarded, when",
                  .hints = "date"},
                 {.name = "note",
                  .headings = "note, notes, description, reason, comment, comments, remark, "
                              "remarks, memo, details, source"}},
      .amounts = SheetKind::kChanges};
}

SheetKind CharacterSheet(bool names_rows) {
  return {
      .fields =
          {{.name = "name",
            .headings =
                "character name, character, char name, pc name, name, pc, char, hero, adventurer",
            .required = names_rows},
           {.name = "player", .headings = "player, player name, played by, owner"},
           {.name = "class", .headings = "class, character class"},
           {.name = "level",
            .headings = "level, lvl, lv, lev, character level, current level, total level"},
           {.name = "cha", .headings = "cha, charisma, chr, cha score, charisma score"},
           {.name = "date",
            .headings = "date, start date, started, joined, date joined, join date, created, date "
                        "created"}},
      .amounts = SheetKind::kBalances};
}

SheetKind ItemSheet() {
  return {.fields = {
              {.name = "name",
               .headings = "item, item name, name, magic item, treasure, object, gear, equipment",
               .required = true},
              {.name = "holder",
               .headings = "holder, held by, owner, owned by, carried by, carrier, character, "
                           "character name, pc, who, claimed by, location",
               .hints = "holder owner"},
              {.name = "count",
               .headings = "count, qty, quantity, how many, number, amount, no, num, #",
               .hints = "qty quantity count"},
              {.name = "value",
               .headings = "value, value each, unit value, worth, each",
               .hints = "value worth",
               .is_money = true},
              {.name = "price",
               .headings = "price, price each, unit price, shop price, cost",
               .hints = "price cost",
               .is_money = true},
              {.name = "text",
               .headings = "text, description, notes, note, details, comment, comments"}}};
}

SheetKind RosterSheet() {
  return {.fields = {
              {.name = "name",
               .headings = "name, soldier, soldier name, unit, unit name, troop type, type, troop"},
              {.name = "level", .headings = "level, lvl, lv, lev, hd, hit dice", .hints = "level"},
              {.name = "count",
               .headings = "count, qty, quantity, headcount, how many, amount, men, number of men, "
                           "soldiers, number of soldiers, troops, size, total",
               .hints = "number strength"},
              {.name = "number", .headings = "number, no, num, nr, #"}}};
}

void ShowColumns(SheetFile file, const SheetKind& kind, std::span<const Coin> coins,
                 Report& report) {
  constexpr size_t kRowsShown = 3;
  file.only_looking = true;
  const HeadedGrid table = ReadHeaded(file, kind, coins);
  const std::vector<std::string> fields = kind.FieldNames();
  report.Field("fields", "", Cell::List({fields.begin(), fields.end()}));
  report.Table({"columns", ""},
               {{"heading", "Column"}, {"field", "Read as"}, {"cells", "It begins"}},
               {.principal = true});
  const size_t end = std::min(table.grid.rows(), table.header + 1 + kRowsShown);
  for (size_t place = 0; place < table.headings.size(); ++place) {
    if (table.headings[place].empty()) continue;
    std::vector<Cell> cells;
    for (size_t row = table.header + 1; row < end; ++row) {
      cells.emplace_back(Shorten(table.CellAt(row, place)));
    }
    report.Row({table.headings[place], table.columns.FieldAt(place), Cell::List(cells)});
  }
}

}  // namespace muster
