// Dividing what a game session brings home.
#pragma once

#include <vector>

#include "rules/world.h"

namespace muster {

inline constexpr Amount kUsualShare{-1};
// Refuses one that is out of range.
Amount CheckedShare(Amount share);
// The same for one as it is typed: 1, 0.5, 1/2 or half.
Amount ParseShare(std::string_view text);

// `whole` in proportion to the weights, to the last `unit`. Of those whose parts do not come out
// even, some get a unit more, beginning with the one whose `turn` it is.
std::vector<Amount> ShareOut(Amount whole, std::span<const Amount> weights, Amount unit,
                             uint32_t turn);

// With the share that they take unless a session gives them another.
Taker TakerFor(Id id, const Character& character);
// With no takers yet, by the house rules.
Sharing SharingBy(const HouseRules& rules, uint32_t turn);
// Works out each taker's XP and loot. Refuses what nobody can take.
void Divide(Sharing& sharing);

// Who came back from a session, and what each took. While it is open, those alive on the date.
Sharing SharingOf(World& world, const Subject& session, Day date);
// Money that a session's haul brings in on a date, with any XP for treasure. Someone who has died
// by then is replaced by their heir, or else left out.
std::vector<Taker> ShareProceeds(World& world, const Subject& session, Amount proceeds, Day date,
                                 EntryNumber entry);

// The character if they are alive on the date, or else their heir, and so on. kWorld for nobody.
Id LivingHeir(World& world, Id character, Day date);

// The game session whose close the command writes or corrects, or kWorld.
Id SessionClosedBy(const pb::Command& command);

pb::Sharing ToMessage(const Sharing& sharing);

}  // namespace muster
