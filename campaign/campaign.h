#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <optional>

#include "campaign/caller.h"
#include "campaign/proofs/verifier.h"
#include "campaign/writing/writer.h"
#include "ledger/ledger.h"
#include "projections/books.h"
#include "projections/report/report.h"

namespace muster {

// A campaign's folder holds its ledger in this one, and is otherwise the user's own.
inline constexpr const char* kLedgerFolder = "muster-ledger";

// The one seam between the interfaces and all else: a Request goes in and a Report comes out.
class Campaign {
 public:
  // `ledger` is a campaign's kLedgerFolder. Derived data that is missing or out of date is made
  // again, and a log that is behind its head is refused, unless it is opened `unchecked`.
  Campaign(std::filesystem::path ledger, Store::Mode mode, bool unchecked = false);
  // Opens it as the command needs.
  Campaign(const std::filesystem::path& ledger, const Access& access);
  // For commands that only read, on another thread: all that is committed by now. It must not
  // outlive this campaign.
  std::unique_ptr<Campaign> Snapshot() const;

  // What the request writes is durable before any of its answer reaches `sink`.
  void Handle(const pb::Request& request, const Caller& caller, Sink& sink);
  // The same in two parts, so that many requests can share one sync. Nothing that `sink` gets may
  // be shown until Commit. After a failure it has the training months that stand, if any do.
  void Stage(const pb::Request& request, const Caller& caller, Sink& sink);
  // Once it has failed, so does all else, lest what was lost be taken for written.
  void Commit();

  // For a command that needs no campaign.
  static void HandleAlone(const pb::Request& request, const Caller& caller, Sink& sink);

  const std::filesystem::path& folder() const { return folder_; }
  Ledger& ledger() { return *ledger_; }
  Books& books() { return *books_; }
  // A head for every entry that it can be given for.
  std::string Head();
  VerifyingKey PublicKey();
  // Derives the books again from the entries. Nothing may be staged.
  Findings Rebuild(Checks checks, Report& report);
  // Writes `init` or `adopt` under new keys. `seed` is the text of a chosen seed.
  void Rekey(pb::Command command, const std::optional<std::string>& seed, const Caller& caller,
             const std::string& author);

 private:
  Campaign(std::filesystem::path folder, std::unique_ptr<Ledger> ledger);
  RequestMark MarkOf(const pb::Request& request, const Caller& caller);
  void Open(Store::Mode mode);
  const Secrets& secrets();
  WriteContext ContextFor(const pb::Request& request, const RequestMark& mark,
                          const Caller& caller);
  void StageWrite(const CommandRow& row, const pb::Request& request, const RequestMark& mark,
                  const Caller& caller, Sink& sink);
  void RollBack();

  std::filesystem::path folder_;
  std::unique_ptr<Ledger> ledger_;
  std::unique_ptr<Books> books_;
  std::optional<Secrets> secrets_;
  std::exception_ptr failed_commit_;
};

// Who a request's entries are by.
std::string AuthorOf(const pb::Request& request, const Caller& caller);

}  // namespace muster
