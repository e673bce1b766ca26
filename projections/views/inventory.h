// Items: what each holder has, the shop, and an item's own page.
#pragma once

#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// Refuses an unknown name, with a suggestion.
Item ItemNamed(View& view, std::string_view name);
// Each with how many they have.
std::vector<std::pair<Id, Amount>> HoldersOf(View& view, std::string_view item);
// What an item really is, while that is still sealed and this view can open it.
std::optional<std::string> SealedTruthOf(View& view, const Item& item);

// The table of the items among a holder's balances. Returns their value in all.
Amount ListItems(View& view, const Balances& balances, const TableStyle& style, Report& report);
void ShowInventory(View& view, Id holder, Report& report);
void ShowEveryInventory(View& view, int preview, Report& report);

// The kinds of item that have the words in their names.
struct CatalogueFilter {
  bool only_shop = false;
  std::string search;
  int most = 0;  // 0 is all.
};
void ShowCatalogue(View& view, const CatalogueFilter& filter, Report& report);

// Who holds it, and whose hands it has passed through.
void ShowItem(View& view, const Item& item, bool truth, int preview, Report& report);

}  // namespace muster
