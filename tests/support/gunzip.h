#pragma once

#include <libdeflate.h>

#include <stdexcept>
#include <string>

namespace muster {

inline std::string Gunzip(std::string_view packed) {
  std::string bytes(size_t{4} << 20U, '\0');
  size_t size = 0;
  libdeflate_decompressor* decompressor = libdeflate_alloc_decompressor();
  const libdeflate_result result = libdeflate_gzip_decompress(
      decompressor, packed.data(), packed.size(), bytes.data(), bytes.size(), &size);
  libdeflate_free_decompressor(decompressor);
  if (result != LIBDEFLATE_SUCCESS) throw std::runtime_error("That is not gzip.");
  bytes.resize(size);
  return bytes;
}

}  // namespace muster
