#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/imports/import_run.h"
#include "campaign/imports/imports.h"
#include "campaign/imports/sheet_kinds.h"
#include "campaign/sheets/headings.h"
#include "proto/entry.pb.h"
#include "rules/books/items.h"
#include "rules/text.h"

namespace muster {
namespace {

struct ItemRow {
  size_t line = 0;
  pb::AddItem command;
};

class ItemImport {
 public:
  ItemImport(Call& call, const Import& import, Id owner)
      : call_(call),
        import_(import),
        owner_(owner),
        coins_(call.books().rules().coins),
        kind_(ItemSheet()),
        sheet_(import.file, kind_, coins_) {}

  void Run() {
    sheet_.Read([&](Sheet::Row& row) { Read(row); });
    const size_t all = rows_.size();
    if (all == 0) Refuse("The file names no item.", "Fill in at least one.");
    // Each pass takes the earlier rows that it matches, so the first must see every row.
    std::erase_if(rows_, [&](const ItemRow& row) { return WasImported(row); });
    std::erase_if(rows_, [&](const ItemRow& row) { return IsSkippedAsEdited(row); });
    if (rows_.empty()) RefuseAsOld(first_old_);

    ImportRun run(call_, sheet_, import_.file.bytes);
    for (const ItemRow& row : rows_) {
      run.Enter(row.line, {}, rows_.size(), [&] {
        Draft draft{.date = call_.DateFor(row.command.to()), .may_wait = !call_.Has(shared::kOn)};
        *draft.command.mutable_items()->mutable_add_item() = row.command;
        run.Write(draft);
      });
      items_ += row.command.to() == kWorld ? 0 : row.command.count();
    }
    run.Finish(static_cast<int64_t>(all - rows_.size()), Count(items_, "item") + " held");
    if (first_stock_ == 0) return;
    call_.report().Say(
        "The shop never runs out, so a count with no holder is not kept, as on line {}.",
        static_cast<int64_t>(first_stock_));
  }

 private:
  using Earlier = std::vector<std::pair<EntryNumber, pb::AddItem>>;

  void Read(Sheet::Row& cells) {
    const std::string name = Squeezed(cells.Text("name"));
    const auto blank = [&](const char* field) { return IsBlank(cells.Text(field)); };
    if ((name.empty() || IsSectionLabel(name)) &&
        std::ranges::all_of(std::array{"holder", "count", "value", "price"}, blank)) {
      return cells.LeaveOut();
    }
    ItemRow row{.line = cells.line()};
    pb::ItemChange& facts = *row.command.mutable_facts();
    facts.set_item(name);
    cells.Check("name", [&] { CheckName(name); });
    row.command.set_to(owner_);
    row.command.set_count(1);
    cells.Cell("holder", [&](std::string_view text) {
      if (!IsBlank(text)) row.command.set_to(call_.view().Named(text).id);
    });
    cells.Cell("count", [&](std::string_view text) {
      if (!IsBlank(text)) {
        row.command.set_count(SheetInteger(text, 0, kMaxItemCount, "A count of items"));
      }
      if (row.command.count() <= 1 || !blank("holder") || owner_ != kWorld) return;
      if (blank("price")) {
        Refuse("Nobody is named to hold them.", "Fill in the holder, or say whose sheet it is.");
      }
      if (first_stock_ == 0) first_stock_ = row.line;
    });
    if (row.command.count() == 0) row.command.set_to(kWorld);
    if (const std::optional<Amount> value = cells.Money("value")) {
      facts.set_value(value->hundredths);
    }
    if (const std::optional<Amount> price = cells.Money("price")) {
      facts.set_price(price->hundredths);
    }
    cells.Cell("text", [&](std::string_view text) { facts.set_text(std::string(text)); });
    rows_.push_back(std::move(row));
  }

  // The live rows for that item and holder that no row of this sheet has yet been matched with.
  Earlier& Unmatched(const pb::AddItem& row) {
    const std::string item = Fold(row.facts().item());
    if (looked_up_.insert(item).second) {
      Books& books = call_.books();
      for (const EntryNumber number : books.catalogue().EntriesOf(item, {}, 0)) {
        if (!books.imported_rows().Wrote(number)) continue;
        const pb::AddItem add = books.history().Read(number).body().command().items().add_item();
        unmatched_[{item, add.to()}].emplace_back(number, add);
      }
    }
    return unmatched_[{item, row.to()}];
  }

  bool WasImported(const ItemRow& row) {
    const auto same = [&](const auto& other) {
      pb::AddItem spelt_alike = other.second;
      spelt_alike.mutable_facts()->set_item(row.command.facts().item());
      return spelt_alike.SerializeAsString() == row.command.SerializeAsString();
    };
    Earlier& earlier = Unmatched(row.command);
    const auto found = std::ranges::find_if(earlier, same);
    if (found == earlier.end()) return false;
    first_old_ = std::min(first_old_, found->first);
    earlier.erase(found);
    return true;
  }

  // With no holder a row only describes its item, and can safely be entered again.
  bool IsSkippedAsEdited(const ItemRow& row) {
    const Earlier& earlier = Unmatched(row.command);
    if (earlier.empty() || row.command.to() == kWorld || import_.repeats == Repeats::kEnter) {
      return false;
    }
    first_old_ = std::min(first_old_, earlier.front().first);
    if (import_.repeats == Repeats::kSkip) return true;
    Refuse(fmt::format("Line {}: {} was imported for {} before, in entry {}, with other figures.",
                       row.line, row.command.facts().item(), call_.view().NameOf(row.command.to()),
                       earlier.front().first),
           "Add --repeats skip to leave such rows out, or --repeats enter to add them to what is "
           "held.");
  }

  Call& call_;
  const Import& import_;
  Id owner_;
  std::vector<Coin> coins_;
  SheetKind kind_;
  Sheet sheet_;
  std::vector<ItemRow> rows_;
  std::set<std::string> looked_up_;
  std::map<std::pair<std::string, Id>, Earlier> unmatched_;
  EntryNumber first_old_ = kLastEntry;
  int64_t items_ = 0;
  size_t first_stock_ = 0;  // The first line that counts what is only in the shop.
};

}  // namespace

void ImportItems(Call& call, const Import& import, Id owner) {
  ItemImport(call, import, owner).Run();
}

}  // namespace muster
