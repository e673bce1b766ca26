// Finding, buying, using and selling items.
#pragma once

#include "rules/step.h"

namespace muster {

inline constexpr int kMaxItemCount = 1'000'000'000;
inline constexpr Amount kNotForSale{-1};

// Refuses an unknown name.
Item KnownItem(World& world, std::string_view name);
[[noreturn]] void RefuseUnknownItem(std::string_view name, std::span<const std::string> known);

void MoveItem(Step& step, const Item& item, Id from, Id to, Amount count);

}  // namespace muster
