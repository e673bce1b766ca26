#pragma once

namespace muster {

// Of the campaigns and archives that this Muster writes. It reads every format from 1 to this.
inline constexpr int kFormat = 2;

}  // namespace muster
