#include "campaign/proofs/receipts.h"

#include <fmt/format.h>

#include <sstream>

#include "campaign/files/text_file.h"
#include "ledger/receipt.h"
#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

// The rules and names that a receipt's entries give.
class ReceiptWords {
 public:
  // `fetch` gives an entry by its number.
  explicit ReceiptWords(const std::function<pb::Entry(EntryNumber)>& fetch)
      : founding_(fetch(kCampaign)),
        calendar_(founding_.body().command().init().calendar()),
        lexicon_(calendar_, Coins(founding_), [fetch](Id id) { return FirstName(fetch(id)); }) {}

  const Lexicon& lexicon() const { return lexicon_; }
  std::string campaign() const { return FirstName(founding_); }

 private:
  static std::vector<Coin> Coins(const pb::Entry& founding) {
    Subject campaign{.id = kCampaign};
    Evolve(campaign, founding);
    return campaign.As<HouseRules>().coins;
  }

  pb::Entry founding_;
  Calendar calendar_;
  Lexicon lexicon_;
};

// Sorts a receipt's other entries by how they bear on its own.
Evidence EvidenceIn(const Receipt& receipt, const std::function<pb::Entry(EntryNumber)>& fetch) {
  Evidence evidence{.entry = fetch(receipt.number), .roll = static_cast<int>(receipt.roll)};
  for (const auto& [number, bytes] : receipt.entries) {
    const pb::Entry other = fetch(number);
    if (IsApprovalOf(other, evidence.entry)) evidence.approval = other;
    if (number == receipt.number) continue;
    const pb::Command& command = other.body().command();
    if (command.has_ruling() && number < receipt.number) {
      evidence.rulings.numbers.push_back(number);
      evidence.rulings.latest.push_back(other);
    }
    if (command.reveal().entry() == receipt.number) {
      Unseal(evidence.entry, command.reveal().body());
      evidence.revealed_in = number;
    }
    for (const pb::Event& event : other.body().events()) {
      if (std::ranges::binary_search(FromEntryList(event.voided()), receipt.number)) {
        evidence.voided_by = other;
      }
    }
  }
  evidence.sealed = evidence.entry.has_sealed();
  const pb::Body& body = evidence.entry.body();
  if (evidence.roll < 0 || evidence.roll > RollCount(body)) {
    BadReceipt("it names a roll that its entry lacks");
  }
  if (!body.has_draw() && !body.table_dice() && !DiceOf(body).empty()) {
    BadReceipt("its dice have no seed");
  }
  if (body.has_draw()) {
    if (body.draw().committed_in() >= receipt.number) {
      BadReceipt("its seed was not fixed beforehand");
    }
    evidence.commitment = fetch(body.draw().committed_in()).commitment();
  }
  return evidence;
}

}  // namespace

std::set<EntryNumber> EntriesBehind(Evidence evidence, View& view) {
  evidence.replaces = {};
  std::set<EntryNumber> entries = {evidence.entry.body().draw().committed_in(),
                                   evidence.revealed_in};
  // Telling it once shows whose names it needs.
  const ReceiptWords words([&](EntryNumber other) {
    entries.insert(other);
    return view.Read(other);
  });
  HeldReport unheard;
  Report rehearsal(unheard);
  ShowAudit(evidence, words.lexicon(), 0, rehearsal);

  for (const pb::Entry& ruling : evidence.rulings.latest) entries.insert(ruling.number());
  if (evidence.voided_by) entries.insert(evidence.voided_by->number());
  if (evidence.approval) entries.insert(evidence.approval->number());
  entries.erase(0);
  entries.erase(evidence.entry.number());
  return entries;
}

void ShowReceipt(std::string_view text, std::string_view key, int preview, Report& report) {
  const std::optional<VerifyingKey> verifier = VerifyingKey::Parse(key);
  if (!verifier) {
    Refuse("That is not a campaign's key.",
           {"Give the whole line of the key.", Try("head", {{"key", ""}})}, Code::kUnknown, "key");
  }
  const Receipt receipt = ReadReceipt(AsSent(text), *verifier);
  const auto fetch = [&](EntryNumber number) {
    if (!receipt.entries.contains(number)) BadReceipt(fmt::format("it lacks entry {}", number));
    return ParseEntry(receipt.entries.at(number), number);
  };

  const ReceiptWords words(fetch);
  ShowAudit(EvidenceIn(receipt, fetch), words.lexicon(), preview, report);
  report.Field("ok", "", Cell::Truth(true));
  report.Say("The receipt holds: this is entry {} of {} in the log of {}, signed with that key.",
             Cell::Link(receipt.number), receipt.head.tree.size, words.campaign());
  report.Say(
      "It cannot show what it leaves out, such as an older ruling, or a voided roll that this one "
      "replaces. {} in a clone does.",
      Cell::Command("muster audit"));
}

std::string AsSent(std::string_view bytes) {
  if (!IsUtf8(bytes) || bytes.find('\0') != std::string_view::npos) return "";
  std::istringstream lines(std::string(Trim(DecodeText(bytes, "utf-8"))));
  std::string text;
  for (std::string line; std::getline(lines, line);) text.append(Trim(line)).append("\n");
  return text;
}

}  // namespace muster
