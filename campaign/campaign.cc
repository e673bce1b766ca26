#include "campaign/campaign.h"

#include <fmt/core.h>

#include "campaign/access/permission.h"
#include "campaign/call.h"
#include "campaign/imports/imports.h"
#include "campaign/maintenance.h"
#include "campaign/next_request.h"
#include "campaign/writing/written.h"
#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

const CommandRow& Admit(Query& query) {
  const CommandRow& row = CommandNamed(query.request().command());
  Permit(query);
  if (std::holds_alternative<std::monostate>(row.handler)) RefuseAsLocal(row);
  return CheckRequest(query.request());
}

template <typename Context>
void RunWith(const CommandRow& row, Context& context) {
  std::get<void (*)(Context&)>(row.handler)(context);
}

Store::Mode ModeFor(const Access& access) {
  if (access.needs == Access::kMaintenance && access.unchecked) return Store::Mode::kRebuild;
  return access.writes() || access.needs == Access::kMaintenance ? Store::Mode::kWrite
                                                                 : Store::Mode::kRead;
}

}  // namespace

Campaign::Campaign(std::filesystem::path ledger, Store::Mode mode, bool unchecked,
                   const std::function<void()>& waiting)
    : folder_(std::move(ledger)) {
  Open(mode, waiting);
  if (unchecked || mode == Store::Mode::kCreate) return;
  const auto stale = [&] {
    return books_->progress().version != kDerivedVersion ||
           books_->progress().entries != ledger_->log().size();
  };
  if (stale() && mode == Store::Mode::kRead) Open(Store::Mode::kWrite, waiting);
  if (stale()) {
    HeldReport unheard;
    Report report(unheard);
    Rebuild(Checks::kNone, report);
  }
  ledger_->CheckAgainstHead();
}

Campaign::Campaign(const std::filesystem::path& ledger, const Access& access,
                   const std::function<void()>& waiting)
    : Campaign(ledger, ModeFor(access), access.unchecked, waiting) {}

Campaign::Campaign(std::filesystem::path folder, std::unique_ptr<Ledger> ledger)
    : folder_(std::move(folder)),
      ledger_(std::move(ledger)),
      books_(std::make_unique<Books>(ledger_->log(), ledger_->store())) {}

std::unique_ptr<Campaign> Campaign::Snapshot(std::stop_token stop) const {
  return std::unique_ptr<Campaign>(
      new Campaign(folder_, Ledger::SnapshotOf(*ledger_, std::move(stop))));
}

void Campaign::Open(Store::Mode mode, const std::function<void()>& waiting) {
  books_.reset();
  ledger_.reset();
  ledger_ = std::make_unique<Ledger>(folder_, mode, waiting);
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

void Campaign::HandleAlone(const pb::Request& request, const Caller& caller, Sink& sink) try {
  Query query(request, caller, nullptr, sink);
  const CommandRow& row = Admit(query);
  if (query.Has(shared::kTemplate)) return PrintTemplate(row, query);
  RunWith(row, query);
} catch (const Failure& failure) {
  throw Resolved(failure, request, caller);
}

void Campaign::Stage(const pb::Request& request, const Caller& caller, Sink& sink) try {
  if (failed_commit_) std::rethrow_exception(failed_commit_);
  if (Arguments(request).Has(shared::kTemplate)) return HandleAlone(request, caller, sink);
  Maintenance maintenance(request, caller, this, sink);
  const CommandRow& row = Admit(maintenance);
  books_->Trim();
  if (row.access.writes()) return StageOnce(row, maintenance, sink);

  // These show heads or rework the store, so all before them must be durable.
  if (row.access.needs != Access::kMoment) Commit();
  if (std::holds_alternative<void (*)(Maintenance&)>(row.handler)) return RunWith(row, maintenance);
  RunWith<Query>(row, maintenance);
} catch (const Failure& failure) {
  throw Resolved(failure, request, caller);
}

void Campaign::StageOnce(const CommandRow& row, Query& query, Sink& sink) {
  RequestMark mark;
  if (!query.request().id().empty() && !query.Has(shared::kDryRun)) {
    const std::string sender = query.caller().local() ? query.Author() : query.caller().guest;
    mark = RequestMark::Of(query.request(), sender, secrets().dice);
  }
  if (Retell(*books_, mark, query.caller().role == Role::kReferee, sink)) return;
  if (query.Has(shared::kExpect) && !query.Has(shared::kDryRun)) CheckPreview(row, query);
  StageWrite(row, query, mark, sink);
}

void Campaign::CheckPreview(const CommandRow& row, Query& query) {
  pb::Request again = query.request();
  AddArgument(again, shared::kDryRun.name, "");
  HeldReport preview(&query.report().sink());
  Caller caller = query.caller();
  caller.wants_odds = false;
  Query rehearsal(again, caller, this, preview);
  StageWrite(row, rehearsal, {}, preview);

  const auto expected = [&](const pb::Block& block) {
    return block.field().column().key() == kPreviewKey &&
           block.field().value().text() == query.Typed(shared::kExpect);
  };
  if (std::ranges::any_of(preview.blocks(), expected)) return;
  Refuse(
      "This would not do what that preview showed: the campaign or the request has changed since.",
      {"Nothing was written. Preview it again.", AgainWith(shared::kDryRun.Key())},
      Code::kStalePreview);
}

void Campaign::StageWrite(const CommandRow& row, Query& query, const RequestMark& mark,
                          Sink& sink) {
  Writer writer(ledger_->log(), *books_, ContextFor(query, mark));
  HeldReport own(&sink);
  Call call(query.request(), query.caller(), *this, writer, own);
  ledger_->store().Mark();
  try {
    RunWith(row, call);
    writer.Finish();
    TellWritten(call.view(), writer.first(), writer.dry_run(), call.hushed(), own, sink);
    if (writer.dry_run()) RollBack();
  } catch (const Failure& failure) {
    const bool plain = failure.kind() == Failure::Kind::kRefused &&
                       failure.code() != Code::kQuestion && failure.code() != Code::kWrongDice;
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

WriteContext Campaign::ContextFor(Query& query, const RequestMark& mark) {
  query.AtMostOne({shared::kDice, shared::kCut});
  const bool dry_run = query.Has(shared::kDryRun);
  const bool by_hand = query.Has(shared::kDice) && !dry_run;
  return {.author = query.Author(),
          .time = query.caller().now,
          .note = query[shared::kNote],
          .cut = query.Has(shared::kCut) ? query.Find(shared::kCut)->value() : "",
          .mark = mark,
          .table_dice = by_hand ? std::make_unique<TableDice>(query[shared::kDice]) : nullptr,
          .secrets = dry_run ? nullptr : &secrets()};
}

void Campaign::RollBack() try {
  ledger_->store().RollBack();
  ledger_->log().Reload();
  books_->Forget();
} catch (...) {
  failed_commit_ = std::current_exception();  // What is in memory can no longer be trusted.
  throw;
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
           {"To carry on from it, as after losing the original, adopt it. For a what-if, fork it.",
            Try("adopt")},
           Code::kNotAllowed);
  }
  const Progress& progress = books_->progress();
  if (read->verifier().ToString() != PublicKey().ToString() ||
      CommitmentTo(SeedOf(read->dice, progress.draws)).view() !=
          books_->history().Read(progress.committed_in).commitment()) {
    Damaged("The campaign's keys are not the ones that its log names.",
            {"Put back the right `keys` file, or go on under new keys.", Try("adopt")});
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

Campaign::Mended Campaign::Mend(Report& report) {
  Rebuild(Checks::kNone, report);
  const Mended mended{.size = ledger_->log().size(),
                      .headless = !Checkpoint::Parse(ledger_->StoredHead()),
                      .missigned = !PublicKey().Signed(ledger_->StoredHead())};
  if (!mended.headless) ledger_->CheckAgainstHead();
  ledger_->StoreHead(Head());
  return mended;
}

Findings Campaign::BecomeCopy(const Fill& fill, Checks checks, Report& report) {
  Store& store = ledger_->store();
  // This keeps a long copy's memory flat.
  const std::string head = fill(ledger_->log(), [&] {
    if (store.staged_bytes() > (size_t{4} << 20U)) store.WriteUnlogged();
  });
  store.WriteUnlogged();
  Findings findings = Rebuild(checks, report);
  CheckHead(ledger_->log(), findings, head);
  ledger_->StoreHead(head);
  ledger_->MarkAsCopy();
  return findings;
}

EntryNumber Campaign::Adopt(const std::string& reason, const std::string& author, int64_t now) {
  pb::Command command;
  command.mutable_adopt()->set_reason(reason);
  Rekey(command, std::nullopt, author, now);
  return books_->progress().entries;
}

void Campaign::Rekey(pb::Command command, const std::optional<std::string>& seed,
                     const std::string& author, int64_t now) {
  const Secrets fresh{.origin = command.has_init()
                                    ? "muster/" + Hex(RandomBytes().view().substr(0, 8))
                                    : PublicKey().name,
                      .signing_key = RandomBytes(),
                      .dice = seed ? Sha256({*seed}) : RandomBytes()};
  pb::Keys& keys = command.has_init() ? *command.mutable_init()->mutable_keys()
                                      : *command.mutable_adopt()->mutable_keys();
  keys.set_verifier(fresh.verifier().ToString());
  keys.set_chosen_seed(seed.has_value());
  Writer writer(ledger_->log(), *books_, {.author = author, .time = now, .secrets = &fresh});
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

}  // namespace muster
