#include "ledger/crypto.h"

#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <memory>
#include <stdexcept>
#include <utility>

namespace muster {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

const unsigned char* In(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}
unsigned char* Out(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }

void Must(int result) {
  if (result != 1) throw std::runtime_error("OpenSSL could not hash or sign");
}

Owned<EVP_MD_CTX> NewDigest() { return {EVP_MD_CTX_new(), EVP_MD_CTX_free}; }

Owned<EVP_MAC_CTX> NewHmac() {
  const Owned<EVP_MAC> algorithm(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  Owned<EVP_MAC_CTX> context(EVP_MAC_CTX_new(algorithm.get()), EVP_MAC_CTX_free);
  std::string digest = "SHA256";
  const std::array parameters = {
      OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
      OSSL_PARAM_construct_end()};
  Must(EVP_MAC_CTX_set_params(context.get(), parameters.data()));
  return context;
}

// The latest is kept, since loading a key works out its public half, and each head needs it twice.
EVP_PKEY* PrivateKey(const Hash& key) {
  thread_local std::optional<Hash> loaded_from;
  thread_local Owned<EVP_PKEY> loaded(nullptr, EVP_PKEY_free);
  if (std::exchange(loaded_from, key) != key) {
    loaded.reset(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, In(key.view()), Hash::kSize));
  }
  return loaded.get();
}

}  // namespace

std::optional<Hash> Hash::From(std::string_view raw) {
  if (raw.size() != kSize) return std::nullopt;
  Hash hash;
  std::ranges::copy(raw, hash.bytes.begin());
  return hash;
}

// By OpenSSL's older calls: EVP's set-up is much of the cost of hashing a short entry.
Hash Sha256(std::initializer_list<std::string_view> pieces) {
  SHA256_CTX context;
  Must(SHA256_Init(&context));
  for (const std::string_view piece : pieces) {
    Must(SHA256_Update(&context, piece.data(), piece.size()));
  }
  Hash hash;
  Must(SHA256_Final(Out(hash.bytes.data()), &context));
  return hash;
}

Hash HmacSha256(const Hash& key, std::string_view message) {
  thread_local const Owned<EVP_MAC_CTX> context = NewHmac();
  Must(EVP_MAC_init(context.get(), In(key.view()), Hash::kSize, nullptr));
  Must(EVP_MAC_update(context.get(), In(message), message.size()));
  Hash hash;
  size_t size = 0;
  Must(EVP_MAC_final(context.get(), Out(hash.bytes.data()), &size, Hash::kSize));
  return hash;
}

Hash RandomBytes() {
  Hash bytes;
  Must(RAND_priv_bytes(Out(bytes.bytes.data()), Hash::kSize));
  return bytes;
}

std::string PublicKeyOf(const Hash& private_key) {
  size_t size = Hash::kSize;
  std::string key(size, '\0');
  Must(EVP_PKEY_get_raw_public_key(PrivateKey(private_key), Out(key.data()), &size));
  return key;
}

std::string Sign(const Hash& private_key, std::string_view message) {
  const auto context = NewDigest();
  size_t size = 2 * Hash::kSize;
  std::string signature(size, '\0');
  Must(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, PrivateKey(private_key)));
  Must(EVP_DigestSign(context.get(), Out(signature.data()), &size, In(message), message.size()));
  return signature;
}

bool SignatureHolds(std::string_view public_key, std::string_view message,
                    std::string_view signature) {
  const Owned<EVP_PKEY> key(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, In(public_key), public_key.size()),
      EVP_PKEY_free);
  const auto context = NewDigest();
  return key && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
         EVP_DigestVerify(context.get(), In(signature), signature.size(), In(message),
                          message.size()) == 1;
}

std::string Hex(std::string_view bytes) { return boost::algorithm::hex_lower(std::string(bytes)); }

std::string Base64(std::string_view bytes) {
  std::string text(((bytes.size() + 2) / 3 * 4) + 1, '\0');
  text.resize(EVP_EncodeBlock(Out(text.data()), In(bytes), static_cast<int>(bytes.size())));
  return text;
}

std::optional<std::string> FromBase64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int padded = EVP_DecodeBlock(Out(bytes.data()), In(text), static_cast<int>(text.size()));
  const auto size = padded - std::ranges::count(text, '=');
  if (size < 0) return std::nullopt;
  bytes.resize(size);
  if (Base64(bytes) != text) return std::nullopt;
  return bytes;
}

}  // namespace muster
