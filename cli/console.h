#pragma once

#include <chrono>
#include <istream>
#include <memory>
#include <optional>
#include <ostream>
#include <string>

#include "campaign/lines/command_line.h"
#include "campaign/system_errors.h"
#include "ledger/drafts.h"
#include "projections/report/renderers.h"
#include "proto/failure.h"

namespace muster {

// All that the program knows of its surroundings, so that a test can supply its own.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  Terminal terminal;
  bool shows_progress = false;
  std::string campaign;  // From MUSTER_CAMPAIGN.
  std::string author;
  std::string token;  // From MUSTER_TOKEN.

  // Prints the cause and the next step, and gives the exit code.
  int Complain(const Failure& failure) const;
};

// One command's answer on its way out: in the format asked for, with progress on the terminal and
// its document in the file that -o names.
class Output : public Sink {
 public:
  Output(const Console& console, std::ostream& out, Format format, const pb::Request& request);
  ~Output() override { ClearProgress(); }

  void Put(const pb::Block& block) override;
  void End() override;
  // Shows what there is of an answer that a failure has cut short.
  void Abandon();

 private:
  void ShowProgress(const pb::Block::Progress& progress);
  void ClearProgress();

  const Console& console_;
  std::unique_ptr<Sink> renderer_;
  std::optional<std::filesystem::path> path_;
  std::optional<DraftFile> file_;
  std::string awaited_;
  bool any_ = false;
  bool progress_shown_ = false;
  std::chrono::steady_clock::time_point next_progress_;
};

}  // namespace muster
