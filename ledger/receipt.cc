#include "ledger/receipt.h"

#include <fmt/core.h>

#include <charconv>

#include "proto/failure.h"
#include "proto/receipt.pb.h"

namespace muster {
namespace {

constexpr std::string_view kProofHeader = "c2sp.org/tlog-proof@v1";

// Takes the next line, which must start with `prefix`, and gives the rest of it.
std::string_view TakeLine(std::string_view& text, std::string_view prefix) {
  const size_t end = text.find('\n');
  if (end == std::string_view::npos || !text.starts_with(prefix)) {
    BadReceipt("it is cut short, or is not a receipt");
  }
  const std::string_view rest = text.substr(prefix.size(), end - prefix.size());
  text.remove_prefix(end + 1);
  return rest;
}

Hash ProofHash(std::string_view bytes) {
  const std::optional<Hash> hash = Hash::From(bytes);
  if (!hash) BadReceipt("a hash in it is damaged");
  return *hash;
}

// Nothing signs the list of witnesses, so a hash guards it against losing one by accident.
pb::ReceiptExtra ReadExtra(std::string_view line) {
  const std::string bytes = FromBase64(line).value_or("");
  const std::string message = bytes.substr(std::min(bytes.size(), Hash::kSize));
  pb::ReceiptExtra extra;
  if (!bytes.starts_with(Sha256({message}).view()) || !extra.ParseFromString(message)) {
    BadReceipt("the entries in it are damaged");
  }
  return extra;
}

}  // namespace

void BadReceipt(std::string_view fault) {
  Damaged(fmt::format("This receipt proves nothing: {}.", fault),
          "Check that it is whole and that the key is this campaign's, or ask for a new one.");
}

std::string WriteReceipt(const Log& log, std::string_view head, uint32_t number, uint32_t roll,
                         const std::set<uint32_t>& witnesses) {
  const uint64_t size = Checkpoint::SizeIn(head);
  if (size < number || (!witnesses.empty() && size < *witnesses.rbegin())) {
    Refuse("The signed head does not cover that entry yet.", "Ask the referee for the receipt.");
  }
  pb::ReceiptExtra extra;
  extra.set_entry(log.Read(number));
  extra.set_roll(roll);
  for (const uint32_t other : witnesses) {
    pb::ReceiptExtra::Witness& witness = *extra.add_witnesses();
    witness.set_number(other);
    witness.set_entry(log.Read(other));
    for (const Hash& hash : log.tree().ProveInclusion(other - 1, size)) {
      witness.add_proof(hash.string());
    }
  }
  const std::string message = extra.SerializeAsString();
  std::string text = fmt::format("{}\nextra {}\nindex {}\n", kProofHeader,
                                 Base64(Sha256({message}).string() + message), number - 1);
  for (const Hash& hash : log.tree().ProveInclusion(number - 1, size)) {
    text += Base64(hash.view()) + "\n";
  }
  return fmt::format("{}\n{}", text, head);
}

Receipt ReadReceipt(std::string_view text, const VerifyingKey& key) {
  if (!TakeLine(text, kProofHeader).empty()) BadReceipt("it is not a receipt");
  const pb::ReceiptExtra extra = ReadExtra(TakeLine(text, "extra "));
  const std::string_view index_text = TakeLine(text, "index ");
  uint32_t index = 0;
  std::from_chars(index_text.data(), index_text.data() + index_text.size(), index);
  if (std::to_string(index) != index_text) BadReceipt("its index is damaged");
  std::vector<Hash> proof;
  for (std::string_view line; !(line = TakeLine(text, "")).empty();) {
    proof.push_back(ProofHash(FromBase64(line).value_or("")));
  }

  const std::optional<Checkpoint> head = Checkpoint::Parse(text);
  if (!head) BadReceipt("its head is damaged");
  if (head->origin != key.name || !key.Signed(text)) {
    BadReceipt("its head was not signed by that key");
  }
  Receipt receipt{.number = index + 1, .roll = extra.roll(), .entries = {}, .head = *head};
  const auto admit = [&](uint32_t number, const std::string& entry) {
    if (!InclusionHolds(uint64_t{number} - 1, LeafHash(entry), proof, head->tree)) {
      BadReceipt(fmt::format("entry {} is not in the signed log", number));
    }
    receipt.entries[number] = entry;
  };
  admit(receipt.number, extra.entry());
  for (const pb::ReceiptExtra::Witness& witness : extra.witnesses()) {
    proof.clear();
    for (const std::string& hash : witness.proof()) proof.push_back(ProofHash(hash));
    admit(witness.number(), witness.entry());
  }
  return receipt;
}

}  // namespace muster
