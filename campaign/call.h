#pragma once

#include <optional>
#include <string>
#include <vector>

#include "campaign/arguments.h"
#include "campaign/caller.h"
#include "campaign/writing/writer.h"
#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

class Campaign;

// What a handler works with: the request's values resolved against the campaign, the way to write
// entries, and the report. A command that writes has its entries told before its own report.
class Call : public Arguments {
 public:
  // `campaign` is null for a command that needs none, and `writer` for one that does not write.
  Call(const pb::Request& request, const Caller& caller, Campaign* campaign, Writer* writer,
       Sink& sink)
      : Arguments(request), caller_(caller), campaign_(campaign), writer_(writer), report_(sink) {}

  const Caller& caller() const { return caller_; }
  Campaign& campaign() { return *campaign_; }
  Books& books();
  Report& report() { return report_; }
  // At the moment asked for, and with all that has been written so far.
  View& view();
  // For deciding, and never for showing: unlike the view's, they do not depend on the format.
  std::vector<StrengthChange> StrengthChanges(Id assault);
  // Refuses --true where the view leaves out what is sealed.
  void CheckMayShowTruth();
  // How many rows of a long table people are shown.
  int preview() const { return Has("--all") ? 0 : 20; }

  Day Date(std::string_view name) { return DateFrom(Text(name)); }
  Day DateFrom(std::string_view text);
  // Coins count only for money.
  Amount AmountFrom(std::string_view text, std::string_view tally);
  EntryNumber Entry(std::string_view name);
  uint32_t SoldierNumber(std::string_view name) const;

  // The subject that an argument names; kWorld if it was not given.
  Id Named(std::string_view name) { return Has(name) ? view().Named(Text(name)).id : kWorld; }
  template <typename T>
  Id Named(std::string_view name) {
    if (Has(name)) view().Named(Text(name)).As<T>();
    return Named(name);
  }
  // Each value may be a list with commas. Nobody comes twice.
  std::vector<Id> AllNamed(std::string_view name);
  // The same, with a party standing for its active members.
  std::vector<Id> Characters(std::string_view name);
  // The one named or, failing that, the only one open. `opener` is the command that makes one.
  template <typename T>
  Id NamedOrOpen(std::string_view name, Kind kind, std::string_view opener) {
    return Has(name) ? Named<T>(name) : OnlyOpen(name, kind, opener);
  }

  bool dry_run() const { return writer_->dry_run(); }
  // --on, or else the later of today and the subject's clock.
  Day DateFor(Id first_subject) { return DateForAll({first_subject}); }
  // For a gathering, which waits for the one who is furthest on.
  Day DateForAll(const std::vector<Id>& subjects);
  // --on, or else the end of what takes days.
  Day EndFor(Day start, int days);
  // On the date for its first subject, and sealed if --secret says so. The entry lasts until the
  // next write.
  const pb::Entry& Write(pb::Command command, Id first_subject = kWorld);
  const pb::Entry& Write(const Draft& draft) { return writer_->Write(draft); }
  // Writes the training months that are due by a date: those of one army, or of all.
  void WriteMonths(Day until, Id army = kWorld);
  // Writes the months that an award or a payment would bring due. A request that may be refused
  // after its first entry does this before it, so that no refusal rests on dice that are dropped.
  void WriteMonthsBefore(const Draft& draft);
  // The handler will say itself what its entries did.
  void Hush() { hushed_ = true; }
  bool hushed() const { return hushed_; }

 private:
  // What --secret asks for. Only a referee may.
  Secrecy secrecy() const;
  Id OnlyOpen(std::string_view name, Kind kind, std::string_view opener);

  const Caller& caller_;
  Campaign* campaign_;
  Writer* writer_;
  Report report_;
  std::optional<View> view_;
  bool hushed_ = false;
};

}  // namespace muster
