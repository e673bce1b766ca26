#include "campaign/imports/import_run.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/text.h"

namespace muster {

void ImportRun::Enter(size_t line, const RowAmounts& amounts, size_t of_rows,
                      const std::function<void()>& write) {
  constexpr Amount kMostTotalled{INT64_MAX / 2};
  if (entered_++ % 10'000 == 0) call_.report().Progress("Importing", entered_ - 1, of_rows);
  faults_.Try(line, "", write);
  for (size_t tally = 0; tally < amounts.size(); ++tally) {
    totals_[tally] = std::clamp(totals_[tally] + amounts[tally], -kMostTotalled, kMostTotalled);
  }
}

const pb::Entry& ImportRun::Write(Draft& draft) {
  if (!dates_) draft.import = Sha256({bytes_}).string();
  const pb::Entry& entry = call_.Write(draft);
  const auto [first, last] = dates_.value_or(std::pair(*draft.date, *draft.date));
  dates_ = {std::min(first, *draft.date), std::max(last, *draft.date)};
  return entry;
}

void ImportRun::Finish(int64_t skipped, const std::string& in_all) {
  faults_.RefuseIfAny();
  call_.Hush();
  Report& report = call_.report();
  const Lexicon& words = call_.view().lexicon();
  report.Field("rows", "", entered_);
  report.Field("entered", "", entered_);
  report.Field("skipped", "", skipped);
  const auto [first, last] = dates_.value();
  report.Say("{} {}, dated {}{}{}.", Count(entered_, "row"),
             call_.dry_run() ? "would be entered" : "entered", words.Date(first),
             first == last ? "" : " to ", first == last ? Cell::Nothing() : words.Date(last));
  if (skipped > 0) {
    report.Say("{} skipped, as imported before.", Count(skipped, "row was", "rows were"));
  }
  report.Table({"totals", ""}, {{"tally", ""}, {"total", ""}});
  std::vector<std::string> totals;
  for (size_t tally = 0; tally < totals_.size(); ++tally) {
    const Cell total = words.Tally(totals_[tally], sheet_.tallies()[tally]);
    report.Row({sheet_.tallies()[tally], total});
    totals.push_back(total.text());
  }
  report.Say("In all: {}.", totals.empty() ? in_all : Listed(totals));
  sheet_.TellReading(report);
}

void RefuseAsOld(EntryNumber first) {
  Refuse(fmt::format("These rows were imported before, from entry {} on, and none is new.", first),
         "Add rows to the sheet, and import it again. To do an import over, first undo it.");
}

}  // namespace muster
