#include "campaign/proofs/verifier.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "campaign/proofs/sealed.h"
#include "campaign/writing/writer.h"
#include "projections/entries/read_ahead.h"
#include "projections/entries/scratch_arena.h"
#include "proto/entry.pb.h"
#include "rules/books/bookkeeping.h"
#include "rules/decide.h"
#include "rules/step.h"
#include "rules/text.h"

namespace muster {
namespace {

// The more that is saved at once, the less often a page is written again.
constexpr size_t kReplayBatchBytes = size_t{2} << 20U;
constexpr EntryNumber kReplayBatchEntries = 16'384;

// The faces that an entry shows. CheckDraw has tied them to its seed, unless they are table dice.
class ShownDice : public Dice {
 public:
  explicit ShownDice(std::span<const Die> dice) : dice_(dice) {}

  int Roll(int sides) override {
    if (next_ == dice_.size() || dice_[next_].sides != sides) {
      throw std::runtime_error("the rules call for a die that it does not show");
    }
    return dice_[next_++].face;
  }

 private:
  std::span<const Die> dice_;
  size_t next_ = 0;
};

// An entry, with all that can be worked out before those ahead of it are known.
struct Prepared {
  const pb::Entry* entry = nullptr;
  size_t size = 0;
  Hash leaf;
  std::vector<Die> dice;
  std::string outcome;
  std::exception_ptr wrong_face;
};

Prepared Prepare(EntryNumber number, std::string_view bytes, google::protobuf::Arena& arena,
                 Checks checks) {
  pb::Entry& entry = *google::protobuf::Arena::CreateMessage<pb::Entry>(&arena);
  ParseEntry(bytes, number, entry);
  Prepared prepared{
      .entry = &entry, .size = bytes.size(), .leaf = LeafHash(bytes), .dice = DiceOf(entry.body())};
  if (checks == Checks::kNone) return prepared;
  prepared.outcome = entry.body().SerializeAsString();
  try {
    CheckFaces(entry, prepared.dice);
  } catch (const Failure&) {
    prepared.wrong_face = std::current_exception();
  }
  return prepared;
}

class Replayer {
 public:
  Replayer(Store& primary, Store& derived, Checks checks)
      : derived_(derived), log_(primary, derived), books_(log_, derived), checks_(checks) {}

  Findings Run(Report& report) {
    findings_.entries = log_.size();
    if (log_.size() == 0) Damaged("The log has no entries.", kRestoreAdvice);
    ReadAhead(
        log_,
        [&](EntryNumber number, auto bytes, auto& arena) {
          return Prepare(number, bytes, arena, checks_);
        },
        [&](const Prepared& prepared) {
          Take(prepared);
          const EntryNumber number = prepared.entry->number();
          if (derived_.staged_bytes() < kReplayBatchBytes && number % kReplayBatchEntries != 0) {
            return;
          }
          Save();
          report.Progress("Replaying", number, log_.size());
        });
    Save();
    findings_.tree = log_.tree().Head(log_.size());
    books_.history().ScanSealed([&](EntryNumber) { return ++findings_.sealed > 0; });
    return std::move(findings_);
  }

 private:
  void Take(const Prepared& prepared) {
    const pb::Entry& entry = *prepared.entry;
    try {
      if (checks_ == Checks::kAll) Check(entry, prepared);
      log_.AddToTree(entry.number(), prepared.leaf);
      books_.Absorb(entry, prepared.size, prepared.dice);
    } catch (const std::logic_error&) {
      BadEntry(entry.number(), "its events do not fit the books");
    }
    Count(entry);
  }

  void Save() {
    books_.Trim();
    derived_.WriteUnlogged();
  }

  void Check(const pb::Entry& entry, const Prepared& prepared) {
    CheckHeader(entry);
    CheckCorrection(entry);
    CheckSequel(entry);
    if (entry.has_sealed()) {
      pb::Entry opened = entry;
      if (books_.history().Peek(opened)) CheckSealedBody(books_.history(), opened);
      return;
    }
    const pb::Body& body = entry.body();
    const size_t dice = prepared.dice.size();
    findings_.dice += body.has_draw() ? static_cast<int64_t>(dice) : 0;
    if (body.has_draw()) {
      if (body.draw().number() != books_.progress().draws ||
          body.draw().committed_in() != books_.progress().committed_in) {
        BadEntry(entry.number(), "its draw is not the next, so a roll was removed or skipped");
      }
      CheckSeed(entry, commitment_);
      if (prepared.wrong_face) std::rethrow_exception(prepared.wrong_face);
    }
    if ((dice > 0 ? 1 : 0) != (body.has_draw() ? 1 : 0) + (body.table_dice() ? 1 : 0)) {
      BadEntry(entry.number(), "its dice come neither from a seed nor from the table");
    }
    CheckDecision(entry, prepared.dice, prepared.outcome,
                  [&](const Stamp& stamp, Dice& faces, pb::Body& again) {
                    // Those of something that fell due come before any that it interrupted.
                    std::ranges::move(DecideEntry(books_, stamp, faces, again),
                                      std::inserter(sequels_, sequels_.begin()));
                  });
    if (!sequels_.empty() && entry.number() == log_.size()) {
      BadEntry(entry.number(), "what must follow it is missing");
    }
  }

  void CheckHeader(const pb::Entry& entry) {
    const auto need = [&](bool holds, std::string_view fault) {
      if (!holds) BadEntry(entry.number(), fault);
    };
    if (entry.rules_version() > kRulesVersion) FromNewerMuster(entry.number());
    const pb::Body& body = entry.body();
    need((entry.number() == 1) == body.command().has_init(),
         "a log starts with its founding, once");
    need(entry.rules_version() >= rules_version_, "it claims older rules than it can have had");
    need(entry.step() == 0 || entry.step() == step_ + 1, "part of its request is missing");
    need(entry.has_date() == IsDated(body.command()),
         "it has a date that it should not, or lacks one");
    const bool commits = entry.has_sealed() || body.has_draw() || HasKeys(body);
    need(entry.commitment().size() == (commits ? Hash::kSize : 0),
         "its commitment to the next seed is out of place");
    need(TraitsOf(body.command()).sealing != Sealing::kMust, "it should be sealed");
    if (entry.has_date()) {
      try {
        books_.calendar().ToCivil(DateOf(entry));
      } catch (const Failure&) {
        need(false, "its date is past the limit");
      }
    }
    rules_version_ = entry.rules_version();
    step_ = entry.step();
  }

  // A sale's command does not say who gets what, so its events are read.
  static google::protobuf::RepeatedPtrField<pb::Transfer> MovedBy(const pb::Entry& entry) {
    auto transfers = TransfersOf(entry.body().command()).transfers();
    if (!entry.body().command().items().has_sell_item()) return transfers;
    for (const pb::Event& event : entry.body().events()) *transfers.Add() = event.transfer();
    return transfers;
  }

  // An amendment is allowed on the strength of the correction that it announces.
  void CheckCorrection(const pb::Entry& entry) {
    const pb::Command& command = entry.body().command();
    if (const std::optional<pb::Amend> amend = std::exchange(amend_, std::nullopt)) {
      const auto bytes = [](const pb::Transfer& one) { return one.SerializeAsString(); };
      if (entry.step() == 0 || entry.date() != amend->date() ||
          !std::ranges::equal(MovedBy(entry), amend->transfers(), {}, bytes, bytes)) {
        BadEntry(entry.number(), "it is not the correction that the entry before it announced");
      }
    }
    if (!command.has_amend()) return;
    if (entry.number() == log_.size()) BadEntry(entry.number(), "its correction is missing");
    amend_ = command.amend();
  }

  // Only what has fallen due may come between an entry and its sequels.
  void CheckSequel(const pb::Entry& entry) {
    const pb::Command& command = entry.body().command();
    if (sequels_.empty() || (FallsDue(command) && entry.step() > 0)) return;
    if (entry.step() == 0 || DateOf(entry) != sequels_.front().date ||
        command.SerializeAsString() != sequels_.front().command.SerializeAsString()) {
      BadEntry(entry.number(), "it is not what the entry before it called for");
    }
    sequels_.pop_front();
  }

  void Count(const pb::Entry& entry) {
    const pb::Body& body = entry.body();
    if (!entry.commitment().empty()) commitment_ = entry.commitment();
    findings_.events += body.events_size();
    findings_.older_rules += entry.rules_version() < kRulesVersion ? 1 : 0;
    findings_.table_rolls += body.table_dice() ? RollCount(body) : 0;
    findings_.rulings += body.command().has_ruling() ? 1 : 0;
    if (body.command().has_reveal()) CountReveal(body.command().reveal().entry(), entry.number());
    for (const pb::Event& event : body.events()) {
      if (event.has_voided()) findings_.voided_rolls += RollsIn(event.voided());
      if (event.has_revived()) findings_.voided_rolls -= RollsIn(event.revived());
      if (!event.has_keys()) continue;
      const std::optional<VerifyingKey> verifier = VerifyingKey::Parse(event.keys().verifier());
      if (!verifier) BadEntry(entry.number(), "its key is malformed");
      findings_.keys.push_back({.from = entry.number(), .verifier = *verifier});
      findings_.chosen_seed |= event.keys().chosen_seed();
    }
  }

  void CountReveal(EntryNumber sealed, EntryNumber by) {
    const pb::Entry entry = books_.history().Read(sealed);
    if (entry.body().table_dice()) findings_.table_rolls += RollCount(entry.body());
    if (books_.history().VoidedBy(sealed, by - 1)) {
      findings_.voided_rolls += RollCount(entry.body());
    }
  }

  int64_t RollsIn(const pb::EntryList& list) const {
    int64_t rolls = 0;
    for (const EntryNumber number : FromEntryList(list)) {
      rolls += RollCount(books_.history().Read(number).body());
    }
    return rolls;
  }

  Store& derived_;
  Log log_;
  Books books_;
  Checks checks_;
  Findings findings_;
  std::string commitment_;
  uint32_t rules_version_ = 1;
  uint32_t step_ = 0;
  std::optional<pb::Amend> amend_;
  std::deque<Sequel> sequels_;
};

}  // namespace

Findings Replay(Store& primary, Store& derived, Checks checks, Report& report) {
  return Replayer(primary, derived, checks).Run(report);
}

void CheckDecision(const pb::Entry& entry, std::span<const Die> shown, std::string_view outcome,
                   const std::function<void(const Stamp&, Dice&, pb::Body&)>& decide) {
  const pb::Body& body = entry.body();
  ScratchArena scratch;
  auto& again = scratch.New<pb::Body>();
  *again.mutable_command() = body.command();
  ShownDice dice(shown);
  try {
    decide(Stamp::Of(entry), dice, again);
  } catch (const FallsDueFirst&) {
    BadEntry(entry.number(), "something that fell due before it is missing");
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::kDamage) {
      throw failure.At(fmt::format("At entry {}", entry.number()));
    }
    BadEntry(entry.number(), fmt::format("the rules refuse its command ({})", failure.what()));
  } catch (const std::runtime_error& error) {
    BadEntry(entry.number(), error.what());
  }
  if (body.has_draw()) *again.mutable_draw() = body.draw();
  again.set_table_dice(body.table_dice());
  if (!body.note().empty()) again.set_note(body.note());
  if (!body.import().empty()) again.set_import(body.import());
  if (again.SerializeAsString() != outcome) {
    BadEntry(entry.number(), "its outcome is not what the rules make of its command and its dice");
  }
}

const Findings::Key& KeyAt(const Findings& findings, uint64_t size) {
  const auto after = std::ranges::upper_bound(findings.keys, size, {}, &Findings::Key::from);
  return after == findings.keys.begin() ? findings.keys.at(0) : *(after - 1);
}

void CheckHead(const Log& log, const Findings& findings, std::string_view note) {
  const std::optional<Checkpoint> head = Checkpoint::Parse(note);
  const auto fail = [](const std::string& fault) { Damaged(fault, kRestoreAdvice); };
  if (!head) return fail("The signed head is missing or damaged.");
  const uint64_t size = head->tree.size;
  const auto signed_by = [&](const Findings::Key& key) {
    return head->origin == key.verifier.name && key.verifier.Signed(note);
  };
  const auto another_key = [&] {
    fail(fmt::format(
        "The head was signed by another key, or is damaged. This log's key at entry {} is {}.",
        size, KeyAt(findings, size).verifier.ToString()));
  };
  if (std::ranges::none_of(findings.keys, signed_by)) another_key();
  if (size > log.size()) {
    fail(fmt::format("The log was cut short: it ends at entry {}, but the head covers {} entries.",
                     log.size(), size));
  }
  if (log.tree().Head(size) != head->tree) {
    const EntryNumber adopted = KeyAt(findings, size).from;
    fail(fmt::format(
        "History was rewritten: the first {} entries are not those that the head was signed for.{}",
        size,
        signed_by(KeyAt(findings, size))
            ? ""
            : fmt::format(" It went on from an older copy, adopted at entry {}.", adopted)));
  }
  if (!signed_by(KeyAt(findings, size))) another_key();
}

void ShowFindings(const Findings& findings, Report& report) {
  report.Field("ok", "", Cell::Truth(true));
  report.Field("size", "Entries", findings.entries);
  report.Field("events", "Events", findings.events);
  report.Field("dice", "Dice checked", findings.dice);
  report.Field("voided_rolls", "Voided rolls", findings.voided_rolls);
  report.Field("table_rolls", "Rolls with table dice", findings.table_rolls);
  report.Field("rulings", "Rulings", findings.rulings);
  report.Field("sealed", "Still sealed", findings.sealed);
  report.Field("key_changes", "Changes of key", findings.keys.size() - 1);
  report.Field("older_rules", LabelIf(findings.older_rules > 0, "Under older rules"),
               Cell::Integer(findings.older_rules, Count(findings.older_rules, "entry", "entries") +
                                                       ", each checked by the rules of its time"));
  report.Field("chosen_seed", LabelIf(findings.chosen_seed, "Chosen seed"),
               Cell::Truth(findings.chosen_seed, "yes: whoever knows it can foresee the dice"));
}

}  // namespace muster
