// Big-endian integers, which sort as bytes in the order of their values.
#pragma once

#include <boost/endian/conversion.hpp>
#include <concepts>
#include <cstring>
#include <string>
#include <string_view>

namespace muster {

template <std::integral T>
std::string BigEndian(T value) {
  boost::endian::native_to_big_inplace(value);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// The integer at `offset`. Bytes past the end read as zero.
template <std::integral T>
T ReadBigEndian(std::string_view bytes, size_t offset = 0) {
  T value = 0;
  if (offset < bytes.size()) bytes.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return boost::endian::big_to_native(value);
}

}  // namespace muster
