#include "campaign/proofs/proofs.h"

#include <fmt/core.h>

#include <future>
#include <sstream>

#include "campaign/campaign.h"
#include "campaign/files/text_file.h"
#include "campaign/proofs/verifier.h"
#include "ledger/drafts.h"
#include "ledger/receipt.h"
#include "projections/views/audit.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr size_t kMaxReceiptBytes = size_t{64} << 20U;

Hash DigestOfDerived(const Store& store) {
  Hash digest;
  std::string pending;
  store.Scan(
      Store::kDerived, "", "",
      [&](std::string_view key, std::string_view value) {
        pending.append(BigEndian(key.size()))
            .append(key)
            .append(BigEndian(value.size()))
            .append(value);
        if (pending.size() > 65'536) digest = Sha256({digest.view(), std::exchange(pending, {})});
        return true;
      },
      Store::Sees::kCommitted);
  return Sha256({digest.view(), pending});
}

bool SameDerived(const Store& one, const Store& other) {
  std::future<Hash> digest = std::async(std::launch::async, DigestOfDerived, std::cref(one));
  return DigestOfDerived(other) == digest.get();
}

// A file that was mailed or pasted may have gained or lost spaces and line ends.
std::string AsSent(std::string_view bytes) {
  if (!IsUtf8(bytes) || bytes.find('\0') != std::string_view::npos) return "";
  std::istringstream lines(std::string(Trim(DecodeText(bytes, "utf-8"))));
  std::string text;
  for (std::string line; std::getline(lines, line);) text.append(Trim(line)).append("\n");
  return text;
}

void CheckSince(const std::string& kept, const Log& log, const Findings& findings, Report report) {
  const std::optional<Checkpoint> head = Checkpoint::Parse(kept);
  if (!head) {
    Damaged("That file is not a head, or is damaged.", "Give a file saved from `muster head`.");
  }
  try {
    CheckHead(log, findings, kept);
  } catch (const Failure& failure) {
    Damaged(fmt::format("This log does not extend the head that you kept. {}", failure.what()),
            "If that head came from this campaign's referee, keep it: it is their signed word for "
            "another history.");
  }
  report.Field("since", "", head->tree.size);
  report.Say("It extends the head that you kept: its {} unchanged, and {} since.",
             Count(static_cast<int64_t>(head->tree.size), "entry is", "entries are"),
             Count(static_cast<int64_t>(log.size() - head->tree.size), "was added", "were added"));
  if (KeyAt(findings, head->tree.size).from == findings.keys.back().from) return;
  report.Say(
      "But it is now signed by another key, from entry {} on. Anyone with a copy can do that, so "
      "ask "
      "your referee whether this key is theirs: {}",
      Cell::Link(findings.keys.back().from), findings.keys.back().verifier.ToString());
}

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
    if (number == receipt.number) continue;
    const pb::Entry other = fetch(number);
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

void Audit(Call& call) {
  const Evidence evidence = GatherEvidence(call.view(), call.Text("ENTRY"), call.Has("--all"));
  // Opening the campaign has tied the tree's root to the signed head.
  const Log& log = call.campaign().ledger().log();
  const EntryNumber number = evidence.entry.number();
  if (!InclusionHolds(number - 1, LeafHash(log.Read(number)),
                      log.tree().ProveInclusion(number - 1, log.size()),
                      log.tree().Head(log.size()))) {
    Damaged(fmt::format("Entry {}, or one near it, is not what the signed head covers.", number),
            "Run `muster verify` to find the entry that was changed.");
  }
  ShowAudit(evidence, call.view().lexicon(), call.preview() * 10, call.report());
}

void Verify(Call& call) {
  Ledger& ledger = call.campaign().ledger();
  const DraftFolder folder(std::filesystem::temp_directory_path());
  Store scratch(folder.path(), Store::Mode::kScratch);
  const Findings findings = Replay(ledger.store(), scratch, Checks::kAll, call.report());
  const Log log(ledger.store(), scratch);
  CheckHead(log, findings, ledger.StoredHead());
  const Progress& progress = call.books().progress();
  // Derived data that is out of date is made again by the next command, before anything reads it.
  const bool in_use = progress.version == kDerivedVersion && progress.entries == log.size();
  if (in_use && !SameDerived(scratch, ledger.store())) {
    Damaged("The entries are sound, but the data derived from them is not.", kRebuildAdvice);
  }
  HeldReport since;
  if (call.Has("--since")) CheckSince(AsSent(call.Bytes("--since")), log, findings, Report(since));
  call.report().Say(
      "The campaign verifies. Every hash, seed and die holds, and every command comes to the same "
      "outcome again.");
  since.Release(call.report().sink());
  ShowFindings(findings, call.report());
}

void Rebuild(Call& call) {
  Campaign& campaign = call.campaign();
  campaign.Rebuild(Checks::kNone, call.report());
  Ledger& ledger = campaign.ledger();
  const bool headless = !Checkpoint::Parse(ledger.StoredHead());
  if (!headless) ledger.CheckAgainstHead();
  const bool sound = campaign.PublicKey().Signed(ledger.StoredHead());
  ledger.StoreHead(campaign.Head());
  call.report().Field("size", "", ledger.log().size());
  call.report().Say("Everything was worked out again from {}.",
                    Count(ledger.log().size(), "entry", "entries"));
  if (headless) {
    call.report().Say("The signed head was missing, so the log has been signed as it stands.");
  } else if (!sound) {
    call.report().Say("The head's signature did not hold, so the log has been signed again.");
  }
}

void IssueReceipt(Call& call) {
  // A receipt is for passing on, so it is made from what a player sees, whoever asks.
  View view(call.books(), {}, /*sees_sealed=*/false);
  Evidence evidence = GatherEvidence(view, call.Text("ENTRY"), /*all=*/false);
  const EntryNumber number = evidence.entry.number();
  evidence.replaces = {};

  // Telling it once shows whose names it needs.
  std::set<EntryNumber> witnesses = {evidence.entry.body().draw().committed_in(),
                                     evidence.revealed_in};
  const ReceiptWords words([&](EntryNumber other) {
    witnesses.insert(other);
    return view.Read(other);
  });
  HeldReport unheard;
  Report rehearsal(unheard);
  ShowAudit(evidence, words.lexicon(), 0, rehearsal);
  for (const pb::Entry& ruling : evidence.rulings.latest) witnesses.insert(ruling.number());
  if (evidence.voided_by) witnesses.insert(evidence.voided_by->number());
  witnesses.erase(0);
  witnesses.erase(number);

  call.report().Verbatim(WriteReceipt(call.campaign().ledger().log(), call.campaign().Head(),
                                      number, evidence.roll, witnesses));
  if (!call.Has("--output")) return;
  const std::string key = call.campaign().PublicKey().ToString();
  call.report().Field("entry", "", Cell::Link(number));
  call.report().Field("key", "", key);
  call.report().Say(
      "{} is written. Anyone can check it, with no campaign at hand: {}", call.Text("--output"),
      Cell::Command(fmt::format("muster check {} --key {}", Quoted(call.Text("--output")), key)));
  if (evidence.sealed) {
    call.report().Say("The entry is sealed, so the receipt proves only that it was made.");
  }
}

void CheckReceipt(Call& call) {
  const std::optional<VerifyingKey> key = VerifyingKey::Parse(call.Text("--key"));
  if (!key) {
    Refuse("That is not a campaign's key.", "Give the whole line that `muster head --key` prints.");
  }
  const Receipt receipt = ReadReceipt(AsSent(ReadFile(call.Text("FILE"), kMaxReceiptBytes)), *key);
  const auto fetch = [&](EntryNumber number) {
    if (!receipt.entries.contains(number)) BadReceipt(fmt::format("it lacks entry {}", number));
    return ParseEntry(receipt.entries.at(number), number);
  };
  const ReceiptWords words(fetch);
  ShowAudit(EvidenceIn(receipt, fetch), words.lexicon(), call.preview() * 10, call.report());
  call.report().Field("ok", "", Cell::Truth(true));
  call.report().Say(
      "The receipt holds: this is entry {} of {} in the log of {}, signed with that key.",
      Cell::Link(receipt.number), receipt.head.tree.size, words.campaign());
  call.report().Say(
      "It cannot show what it leaves out, such as an older ruling, or a voided roll that this one "
      "replaces. {} in a clone does.",
      Cell::Command("muster audit"));
}

}  // namespace muster
