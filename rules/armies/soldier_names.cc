#include "rules/armies/soldier_names.h"

#include <fmt/core.h>

#include <array>
#include <numeric>

namespace muster {
namespace {

constexpr std::array kGivenNames = {
    "Ada",   "Alder", "Ansel", "Bea",    "Bram",   "Brida", "Cade", "Cora",  "Col",
    "Dagny", "Dov",   "Edda",  "Edric",  "Elke",   "Emmet", "Fenn", "Freya", "Garr",
    "Gerda", "Gil",   "Hale",  "Hedda",  "Hob",    "Ida",   "Ivo",  "Jory",  "Jutta",
    "Kell",  "Kerra", "Lief",  "Lorna",  "Mabel",  "Marek", "Maud", "Nell",  "Nye",
    "Odo",   "Orla",  "Osric", "Perrin", "Petra",  "Quill", "Rafe", "Rhea",  "Rolf",
    "Runa",  "Sefa",  "Sten",  "Tam",    "Tilda",  "Tor",   "Ulla", "Ulric", "Vera",
    "Vidal", "Wat",   "Wren",  "Yara",   "Yorick", "Zell",  "Zora"};

constexpr std::array kFamilyNames = {
    "Ash",    "Barrow", "Birch", "Blythe", "Bracken", "Brook",  "Carter", "Clay",   "Cobb",
    "Cooper", "Crane",  "Croft", "Dunn",   "Dyer",    "Elder",  "Fallow", "Fell",   "Finch",
    "Flint",  "Ford",   "Frost", "Gale",   "Gorse",   "Harrow", "Hart",   "Heath",  "Holt",
    "Hythe",  "Kemp",   "Lark",  "Lowe",   "Marsh",   "Mason",  "Mere",   "Moss",   "Nettle",
    "Oakes",  "Pike",   "Pell",  "Reed",   "Ridge",   "Rook",   "Rowan",  "Rush",   "Sedge",
    "Shaw",   "Slate",  "Sloe",  "Stone",  "Tanner",  "Tarn",   "Thatch", "Thorne", "Vale",
    "Wain",   "Weir",   "Wick",  "Wold",   "Yarrow"};

// Stepping through both lists at once then meets every pair before any comes again.
static_assert(std::gcd(kGivenNames.size(), kFamilyNames.size()) == 1);
static_assert(kGivenNames.size() * kFamilyNames.size() == 3599);

}  // namespace

std::string SoldierName(std::string_view army_name, uint32_t number) {
  // The stride shares no factor with either list, and keeps neighbours from sounding alike.
  constexpr uint64_t kStride = 1'367;
  uint32_t start = 0;
  for (const char letter : army_name) start = (start * 31) + static_cast<uint8_t>(letter);
  const uint64_t place = start + (number * kStride);
  return fmt::format("{} {}", kGivenNames.at(place % kGivenNames.size()),
                     kFamilyNames.at(place % kFamilyNames.size()));
}

}  // namespace muster
