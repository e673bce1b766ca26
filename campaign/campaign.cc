#include "campaign/campaign.h"

#include <fmt/core.h>

#include "campaign/call.h"
#include "campaign/writing/written.h"
#include "rules/text.h"

namespace muster {
namespace {

const CommandRow& Admit(const pb::Request& request, const Caller& caller) {
  const CommandRow& row = CommandNamed(request.command());
  if (row.access.role > caller.role) {
    Refuse(fmt::format("Only a referee can give `{}`.", row.words), "Ask your referee.");
  }
  if ((row.access.local && !caller.local) || row.handler == nullptr) RefuseAsLocal(row);
  return CheckRequest(request);
}

Store::Mode ModeFor(const Access& access) {
  if (access.needs == Access::kUpkeep && access.unchecked) return Store::Mode::kRebuild;
  return access.writes() || access.needs == Access::kUpkeep ? Store::Mode::kWrite
                                                            : Store::Mode::kRead;
}

std::unique_ptr<TableDice> TableDiceFor(const Arguments& arguments, const Caller& caller) {
  arguments.AtMostOne({"--dice", "--cut"});
  if (!arguments.Has("--dice") || arguments.Has("--dry-run")) return nullptr;
  if (Fold(arguments.Text("--dice")) == "ask") {
    if (caller.ask == nullptr) {
      Refuse("Nobody can be asked for dice from here.", "Give the faces: --dice 3,4,1.");
    }
    return std::make_unique<TableDice>(caller.ask);
  }
  const std::optional<std::vector<int>> faces = ParseFaces(arguments.Text("--dice"));
  if (!faces) {
    arguments.Misuse("--dice takes faces with commas between, such as 3,4,1, or the word ask.");
  }
  return std::make_unique<TableDice>(*faces);
}

// The log keeps everything, so no player may fill the referee's disk.
void CheckAllowance(Books& books, const std::string& player, int64_t now) {
  constexpr int64_t kBytesEachDay = int64_t{2} << 20U;
  if (books.daily_use().BytesBy(player, now) < kBytesEachDay) return;
  Refuse(fmt::format("{} has added {} MiB of rolls and notes today, which is a player's limit.",
                     player, kBytesEachDay >> 20U),
         "Go on after midnight UTC, or ask your referee to enter it.");
}

}  // namespace

Campaign::Campaign(std::filesystem::path ledger, Store::Mode mode, bool unchecked)
    : folder_(std::move(ledger)) {
  Open(mode);
  if (unchecked || mode == Store::Mode::kCreate) return;
  const auto stale = [&] {
    return books_->progress().version != kDerivedVersion ||
           books_->progress().entries != ledger_->log().size();
  };
  if (stale() && mode == Store::Mode::kRead) Open(Store::Mode::kWrite);
  if (stale()) {
    HeldReport unheard;
    Report report(unheard);
    Rebuild(Checks::kNone, report);
  }
  ledger_->CheckAgainstHead();
}

Campaign::Campaign(const std::filesystem::path& ledger, const Access& access)
    : Campaign(ledger, ModeFor(access), access.unchecked) {}

Campaign::Campaign(std::filesystem::path folder, std::unique_ptr<Ledger> ledger)
    : folder_(std::move(folder)),
      ledger_(std::move(ledger)),
      books_(std::make_unique<Books>(ledger_->log(), ledger_->store())) {}

std::unique_ptr<Campaign> Campaign::Snapshot() const {
  return std::unique_ptr<Campaign>(new Campaign(folder_, Ledger::SnapshotOf(*ledger_)));
}

void Campaign::Open(Store::Mode mode) {
  books_.reset();
  ledger_.reset();
  ledger_ = std::make_unique<Ledger>(folder_, mode);
  books_ = std::make_unique<Books>(ledger_->log(), ledger_->store());
}

void Campaign::Handle(const pb::Request& request, const Caller& caller, Sink& sink) {
  if (!CommandNamed(request.command()).access.writes()) return Stage(request, caller, sink);
  HeldReport held(&sink);
  try {
    Stage(request, caller, held);
  } catch (const Failure&) {
    Commit();
    held.Release(sink);
    throw;
  }
  Commit();
  held.Release(sink);
}

void Campaign::HandleAlone(const pb::Request& request, const Caller& caller, Sink& sink) {
  const CommandRow& row = Admit(request, caller);
  Call call(request, caller, nullptr, nullptr, sink);
  row.handler(call);
}

void Campaign::Stage(const pb::Request& request, const Caller& caller, Sink& sink) {
  if (failed_commit_) std::rethrow_exception(failed_commit_);
  const CommandRow& row = Admit(request, caller);
  if (Arguments(request).Has("--template")) return HandleAlone(request, caller, sink);
  books_->Trim();
  if (row.access.writes()) {
    const RequestMark mark = MarkOf(request, caller);
    if (Retell(*books_, mark, caller.role == Role::kReferee, sink)) return;
    return StageWrite(row, request, mark, caller, sink);
  }
  // These show heads or rework the store, so all before them must be durable.
  if (row.access.needs != Access::kMoment) Commit();
  Call call(request, caller, this, nullptr, sink);
  row.handler(call);
}

RequestMark Campaign::MarkOf(const pb::Request& request, const Caller& caller) {
  if (request.id().empty() || Arguments(request).Has("--dry-run")) return {};
  return RequestMark::Of(request, AuthorOf(request, caller), secrets().dice);
}

void Campaign::StageWrite(const CommandRow& row, const pb::Request& request,
                          const RequestMark& mark, const Caller& caller, Sink& sink) {
  if (caller.role != Role::kReferee) CheckAllowance(*books_, AuthorOf(request, caller), caller.now);
  Writer writer(ledger_->log(), *books_, ContextFor(request, mark, caller));
  HeldReport own(&sink);
  Call call(request, caller, this, &writer, own);
  ledger_->store().Mark();
  try {
    row.handler(call);
    writer.Finish();
    TellWritten(call.view(), writer.first(), writer.dry_run(), call.hushed(), own, sink);
    if (writer.dry_run()) RollBack();
  } catch (const Failure& failure) {
    const bool plain = failure.kind() == Failure::Kind::kRefused &&
                       dynamic_cast<const WrongDice*>(&failure) == nullptr;
    if (plain && writer.SurvivesRefusal()) {
      HeldReport nothing;
      TellWritten(call.view(), writer.first(), /*dry_run=*/false, /*hushed=*/false, nothing, sink);
    } else if (ledger_->log().size() >= writer.first()) {
      RollBack();
    }
    throw;
  } catch (...) {
    RollBack();
    throw;
  }
}

WriteContext Campaign::ContextFor(const pb::Request& request, const RequestMark& mark,
                                  const Caller& caller) {
  const Arguments arguments(request);
  if (caller.role != Role::kReferee && (arguments.Has("--dice") || arguments.Has("--on"))) {
    Refuse("Only a referee can enter table dice or choose a date.", "Leave out --dice and --on.");
  }
  return {.author = AuthorOf(request, caller),
          .time = caller.now,
          .note = arguments.Text("--note"),
          .cut = std::string(arguments.Bytes("--cut")),
          .mark = mark,
          .table_dice = TableDiceFor(arguments, caller),
          .secrets = arguments.Has("--dry-run") ? nullptr : &secrets()};
}

void Campaign::RollBack() {
  ledger_->store().RollBack();
  ledger_->log().Reload();
  books_->Forget();
}

void Campaign::Commit() {
  if (failed_commit_) std::rethrow_exception(failed_commit_);
  books_->Flush();
  if (ledger_->store().staged_bytes() == 0) return;
  try {
    ledger_->Commit(secrets());
  } catch (...) {
    failed_commit_ = std::current_exception();
    throw;
  }
}

const Secrets& Campaign::secrets() {
  if (secrets_) return *secrets_;
  const std::optional<Secrets> read = ledger_->ReadSecrets();
  if (!read) {
    Refuse("This is a read-only copy of the campaign: it has no keys.",
           "To carry on from it, as after losing the original, use `muster adopt`. For a what-if, "
           "use `muster fork`.");
  }
  const Progress& progress = books_->progress();
  if (read->verifier().ToString() != PublicKey().ToString() ||
      CommitmentTo(SeedOf(read->dice, progress.draws)).view() !=
          books_->history().Read(progress.committed_in).commitment()) {
    Damaged("The campaign's keys are not the ones that its log names.",
            "Put back the right `keys` file, or go on under new keys with `muster adopt`.");
  }
  return secrets_.emplace(*read);
}

VerifyingKey Campaign::PublicKey() {
  const EntryNumber number = books_->progress().keyed_in;
  const pb::Command command = books_->history().Read(number).body().command();
  const auto key = VerifyingKey::Parse(
      (command.has_init() ? command.init().keys() : command.adopt().keys()).verifier());
  if (!key) BadEntry(number, "its key is malformed");
  return *key;
}

std::string Campaign::Head() {
  std::string stored = ledger_->StoredHead();
  const bool sound = PublicKey().Signed(stored);
  if (sound && Checkpoint::SizeIn(stored) >= ledger_->log().size()) {
    return stored;
  }
  if (ledger_->ReadSecrets()) return ledger_->SignHead(secrets());
  if (!sound) Damaged("The signed head is damaged.", kRestoreAdvice);
  return stored;
}

Findings Campaign::Rebuild(Checks checks, Report& report) {
  Store& store = ledger_->store();
  store.DropDerived();
  Findings findings = Replay(store, store, checks, report);
  store.FlushToTables();
  books_->Forget();
  return findings;
}

void Campaign::Rekey(pb::Command command, const std::optional<std::string>& seed,
                     const Caller& caller, const std::string& author) {
  const Secrets fresh{.origin = command.has_init()
                                    ? "muster/" + Hex(RandomBytes().view().substr(0, 8))
                                    : PublicKey().name,
                      .signing_key = RandomBytes(),
                      .dice = seed ? Sha256({*seed}) : RandomBytes()};
  pb::Keys& keys = command.has_init() ? *command.mutable_init()->mutable_keys()
                                      : *command.mutable_adopt()->mutable_keys();
  keys.set_verifier(fresh.verifier().ToString());
  keys.set_chosen_seed(seed.has_value());
  Writer writer(ledger_->log(), *books_, {.author = author, .time = caller.now, .secrets = &fresh});
  ledger_->store().Mark();
  try {
    writer.Write({.command = std::move(command)});
    writer.Finish();
  } catch (...) {
    RollBack();
    throw;
  }
  // A crash between these two leaves keys that the log does not name, which `adopt` mends.
  ledger_->WriteSecrets(secrets_.emplace(fresh));
  Commit();
}

std::string AuthorOf(const pb::Request& request, const Caller& caller) {
  const Arguments arguments(request);
  if (arguments.Has("--by") && !caller.local) {
    Refuse("Through a server, an entry's author is the owner of the token.", "Leave out --by.");
  }
  std::string author =
      arguments.Text("--by", request.author().empty() ? "referee" : request.author());
  CheckName(author);
  return author;
}

}  // namespace muster
