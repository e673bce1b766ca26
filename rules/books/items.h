// Finding, buying, using and selling items.
#pragma once

#include "proto/books.pb.h"
#include "proto/items.pb.h"
#include "rules/step.h"

namespace muster {

inline constexpr int kMaxItemCount = 1'000'000'000;
inline constexpr Amount kNotForSale{-1};

// Refuses an unknown name.
Item KnownItem(World& world, std::string_view name);
[[noreturn]] void RefuseUnknownItem(std::string_view name, std::span<const std::string> known);

// What a sale pays to whom: to the seller, or to those who came back from a game session.
std::vector<pb::Transfer> ProceedsOf(World& world, const pb::MoveItem& sale, Day date,
                                     EntryNumber entry);

void MoveItem(Step& step, const Item& item, Id from, Id to, Amount count);

}  // namespace muster
