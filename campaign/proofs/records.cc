#include "campaign/proofs/records.h"

#include <fmt/format.h>

#include <future>

#include "campaign/campaign.h"
#include "ledger/archive.h"
#include "ledger/drafts.h"
#include "ledger/receipt.h"

namespace muster {
namespace {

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

void CheckExtends(const Log& log, const Findings& findings, const std::string& kept) {
  if (!Checkpoint::Parse(kept)) {
    Damaged("That file is not a head, or is damaged.",
            {"Give a head that you saved.", Try("head")});
  }
  try {
    CheckHead(log, findings, kept);
  } catch (const Failure& failure) {
    Damaged(fmt::format("This log does not extend the head that you kept. {}", failure.what()),
            "If that head came from this campaign's referee, keep it: it is their signed word for "
            "another history.");
  }
}

}  // namespace

std::string Records::Head() { return campaign_.Head(); }
std::string Records::Key() { return campaign_.PublicKey().ToString(); }

// Opening the campaign has tied the tree's root to the signed head.
void Records::CheckIsCovered(EntryNumber number) {
  const Log& log = campaign_.ledger().log();
  if (InclusionHolds(number - 1, LeafHash(log.Read(number)),
                     log.tree().ProveInclusion(number - 1, log.size()),
                     log.tree().Head(log.size()))) {
    return;
  }
  Damaged(fmt::format("Entry {}, or one near it, is not what the signed head covers.", number),
          {"Verify the campaign, to find the entry that was changed.", Try("verify")});
}

std::string Records::Receipt(EntryNumber number, int roll, const std::set<EntryNumber>& others) {
  return WriteReceipt(campaign_.ledger().log(), Head(), number, roll, others);
}

Findings Records::Verify(const std::optional<std::string>& since, Report& report) {
  Ledger& ledger = campaign_.ledger();
  const DraftFolder folder(std::filesystem::temp_directory_path());
  Store scratch(folder.path(), Store::Mode::kScratch);
  Findings findings = Replay(ledger.store(), scratch, Checks::kAll, report);
  const Log log(ledger.store(), scratch);
  CheckHead(log, findings, ledger.StoredHead());

  const Progress& progress = campaign_.books().progress();
  // Derived data that is out of date is made again by the next command, before anything reads it.
  const bool in_use = progress.version == kDerivedVersion && progress.entries == log.size();
  if (in_use && !SameDerived(scratch, ledger.store())) {
    Damaged("The entries are sound, but the data derived from them is not.", kRebuildAdvice);
  }
  if (since) CheckExtends(log, findings, *since);
  return findings;
}

void Records::ForEachEntry(EntryNumber last, const Out& out) {
  campaign_.ledger().log().ForEach(1, last,
                                   [&](EntryNumber, std::string_view bytes) { out(bytes); });
}

uint32_t Records::WriteArchive(bool with_sealed, const Out& out) {
  return muster::WriteArchive(campaign_.ledger().log(), Head(), with_sealed, out);
}

void Records::CopyInto(Campaign& copy, Report& report) {
  const Log& log = campaign_.ledger().log();
  const auto fill = [&](Log& into, const std::function<void()>& added) {
    log.ForEach(
        1, log.size(),
        [&](EntryNumber, std::string_view bytes) {
          into.Append(bytes);
          added();
        },
        [&](EntryNumber number, std::string_view body) { into.PutSealedBody(number, body); });
    return Head();
  };
  copy.BecomeCopy(fill, Checks::kNone, report);
}

std::vector<Guest> Records::Invited() { return Guests(campaign_.folder()).All(); }

}  // namespace muster
