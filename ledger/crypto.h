// Hashes, signatures and their text forms, on OpenSSL. Bytes travel as strings.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace muster {

struct Hash {
  static constexpr size_t kSize = 32;
  std::array<char, kSize> bytes{};

  // Empty unless `raw` has exactly the size of a hash.
  static std::optional<Hash> From(std::string_view raw);
  std::string_view view() const { return {bytes.data(), bytes.size()}; }
  std::string string() const { return std::string(view()); }
  bool operator==(const Hash&) const = default;
};

// The SHA-256 of the pieces, joined.
Hash Sha256(std::initializer_list<std::string_view> pieces);
Hash HmacSha256(const Hash& key, std::string_view message);
Hash RandomBytes();

// Ed25519, whose private key is any 32 bytes.
std::string PublicKeyOf(const Hash& private_key);
std::string Sign(const Hash& private_key, std::string_view message);
bool SignatureHolds(std::string_view public_key, std::string_view message,
                    std::string_view signature);

std::string Hex(std::string_view bytes);
std::string Base64(std::string_view bytes);
// Empty unless `text` is exactly what Base64 writes.
std::optional<std::string> FromBase64(std::string_view text);

}  // namespace muster
