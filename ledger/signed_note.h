// Heads that other people's tools can check: a C2SP tlog-checkpoint in a C2SP signed-note.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ledger/crypto.h"
#include "ledger/merkle.h"

namespace muster {

// The public half of an Ed25519 note key.
struct VerifyingKey {
  std::string name;
  std::string public_key;

  // From and to the text form NAME+ID+KEY.
  static std::optional<VerifyingKey> Parse(std::string_view text);
  std::string ToString() const;

  // The four bytes by which a signature names this key.
  std::string KeyId() const;
  // Whether `note` is well formed and carries a good signature by this key.
  bool Signed(std::string_view note) const;
};

struct Checkpoint {
  std::string origin;
  TreeHead tree;

  // Reads the text of a note. It does not look at the signatures.
  static std::optional<Checkpoint> Parse(std::string_view note);
  // The entries that a note covers; 0 if it is no head.
  static uint64_t SizeIn(std::string_view note);
  // The whole note. The key's name is the origin.
  std::string SignedWith(const Hash& private_key) const;
};

}  // namespace muster
