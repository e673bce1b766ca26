#include "ledger/signed_note.h"

#include <fmt/core.h>

#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <vector>

namespace muster {
namespace {

constexpr std::string_view kEd25519 = "\1";
constexpr size_t kKeyIdSize = 4;

std::string SignaturePrefix(std::string_view name) { return fmt::format("\u2014 {} ", name); }

// The lines of `text`, each of which must end in a newline.
std::vector<std::string> NoteLines(std::string_view text) {
  std::vector<std::string> lines;
  if (!text.ends_with('\n')) return lines;
  text.remove_suffix(1);
  return boost::algorithm::split(lines, text, [](char c) { return c == '\n'; });
}

}  // namespace

std::optional<VerifyingKey> VerifyingKey::Parse(std::string_view text) {
  const size_t name_end = text.find('+');
  const size_t id_end = text.find('+', name_end + 1);
  if (id_end == std::string_view::npos) return std::nullopt;
  const auto key = FromBase64(text.substr(id_end + 1));
  if (!key || key->size() != kEd25519.size() + Hash::kSize) return std::nullopt;
  VerifyingKey verifier{.name = std::string(text.substr(0, name_end)),
                        .public_key = key->substr(1)};
  if (verifier.ToString() != text) return std::nullopt;
  return verifier;
}

std::string VerifyingKey::ToString() const {
  return fmt::format("{}+{}+{}", name, Hex(KeyId()), Base64(std::string(kEd25519) + public_key));
}

std::string VerifyingKey::KeyId() const {
  return Sha256({name, "\n", kEd25519, public_key}).string().substr(0, kKeyIdSize);
}

bool VerifyingKey::Signed(std::string_view note) const {
  const size_t gap = note.rfind("\n\n");
  if (gap == std::string_view::npos) return false;
  const std::string prefix = SignaturePrefix(name);
  for (const std::string& line : NoteLines(note.substr(gap + 2))) {
    if (!line.starts_with(prefix)) continue;
    const auto signature = FromBase64(line.substr(prefix.size()));
    if (signature && signature->starts_with(KeyId())) {
      return SignatureHolds(public_key, note.substr(0, gap + 1), signature->substr(kKeyIdSize));
    }
  }
  return false;
}

std::optional<Checkpoint> Checkpoint::Parse(std::string_view note) {
  const std::vector<std::string> lines = NoteLines(note);
  if (lines.size() < 3 || lines[0].empty()) return std::nullopt;
  uint64_t size = 0;
  std::from_chars(lines[1].data(), lines[1].data() + lines[1].size(), size);
  const auto root = Hash::From(FromBase64(lines[2]).value_or(""));
  if (std::to_string(size) != lines[1] || !root) return std::nullopt;
  return Checkpoint{.origin = lines[0], .tree = {.size = size, .root = *root}};
}

uint64_t Checkpoint::SizeIn(std::string_view note) {
  return Parse(note).value_or(Checkpoint{}).tree.size;
}

std::string Checkpoint::SignedWith(const Hash& private_key) const {
  const std::string text = fmt::format("{}\n{}\n{}\n", origin, tree.size, Base64(tree.root.view()));
  const VerifyingKey verifier{.name = origin, .public_key = PublicKeyOf(private_key)};
  return fmt::format("{}\n{}{}\n", text, SignaturePrefix(origin),
                     Base64(verifier.KeyId() + Sign(private_key, text)));
}

}  // namespace muster
