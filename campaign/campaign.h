#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <optional>

#include "campaign/caller.h"
#include "campaign/proofs/verifier.h"
#include "campaign/table.h"
#include "campaign/writing/writer.h"
#include "ledger/ledger.h"
#include "projections/books.h"
#include "projections/report/report.h"

namespace muster {

// A campaign's folder holds its ledger in this one, and is otherwise the user's own.
inline constexpr const char* kLedgerFolder = "muster-ledger";

inline constexpr const char* kAnotherCommand =
    "Waiting for another command that has the campaign open.";

// The one seam between the interfaces and all else: a Request goes in and a Report comes out.
class Campaign {
 public:
  // `ledger` is a campaign's kLedgerFolder. Derived data that is missing or out of date is made
  // again, and a log that is behind its head is refused, unless it is opened `unchecked`.
  Campaign(std::filesystem::path ledger, Store::Mode mode, bool unchecked = false,
           const std::function<void()>& waiting = nullptr);
  // Opens it as the command needs. `waiting` is called if another process keeps it long.
  Campaign(const std::filesystem::path& ledger, const Access& access,
           const std::function<void()>& waiting = nullptr);
  // For commands that only read, on another thread: all that is committed by now. Any thread may
  // take one of a snapshot. Its reads throw Cancelled once `stop` is requested.
  std::unique_ptr<Campaign> Snapshot(std::stop_token stop = {}) const;

  // What the request writes is durable before any of its answer reaches `sink`.
  void Handle(const pb::Request& request, const Caller& caller, Sink& sink);
  // The same in two parts, so that many requests can share one sync. Nothing that `sink` gets may
  // be shown until Commit. After a failure it has what fell due and stands, if anything.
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
  // Derives the books again from the entries, and signs the log if its head is lost.
  struct Mended {
    EntryNumber size = 0;
    bool headless = false;
    bool missigned = false;
  };
  Mended Mend(Report& report);

  // Makes a new campaign a read-only copy. `fill` appends the entries, calls `added` as it goes,
  // and returns their head.
  using Fill = std::function<std::string(Log& log, const std::function<void()>& added)>;
  Findings BecomeCopy(const Fill& fill, Checks checks, Report& report);

  // Writes `init` or `adopt` under new keys. `seed` is the text of a chosen seed.
  void Rekey(pb::Command command, const std::optional<std::string>& seed, const std::string& author,
             int64_t now);
  EntryNumber Adopt(const std::string& reason, const std::string& author, int64_t now);

 private:
  Campaign(std::filesystem::path folder, std::unique_ptr<Ledger> ledger);
  void Open(Store::Mode mode, const std::function<void()>& waiting);
  // Nothing may be staged.
  Findings Rebuild(Checks checks, Report& report);
  const Secrets& secrets();

  void StageOnce(const CommandRow& row, Query& query, Sink& sink);
  void StageWrite(const CommandRow& row, Query& query, const RequestMark& mark, Sink& sink);
  void CheckPreview(const CommandRow& row, Query& query);
  WriteContext ContextFor(Query& query, const RequestMark& mark);
  void RollBack();

  std::filesystem::path folder_;
  std::unique_ptr<Ledger> ledger_;
  std::unique_ptr<Books> books_;
  std::optional<Secrets> secrets_;
  std::exception_ptr failed_commit_;
};

}  // namespace muster
