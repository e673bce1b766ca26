#pragma once

#include "campaign/query.h"
#include "campaign/writing/writer.h"

namespace muster {

// What a handler that writes entries works with. They are told before its own report.
class Call : public Query {
 public:
  Call(const pb::Request& request, const Caller& caller, Campaign& campaign, Writer& writer,
       Sink& sink)
      : Query(request, caller, &campaign, sink), writer_(writer) {}

  // For deciding, and never for showing: unlike the view's, they do not depend on the format.
  using Query::books;
  std::vector<StrengthChange> StrengthChanges(Id assault);

  bool dry_run() const { return writer_.dry_run(); }
  // --on, or else the later of today and the subject's clock.
  Day DateFor(Id first_subject) { return DateForAll({first_subject}); }
  // For a gathering, which waits for the one who is furthest on.
  Day DateForAll(const std::vector<Id>& subjects);

  // On the date for its first subject or, unless --on fixes that, as much later as the others need.
  // It is sealed if --secret says so. The entry lasts until the next write.
  const pb::Entry& Write(pb::Command command, Id first_subject = kWorld);
  const pb::Entry& Write(const Draft& draft);
  // Writes what has fallen due by a date: for one subject, or for all.
  void WriteDue(Day until, Id subject = kWorld);

  // Carries out another request as part of this one, whose shared options it takes.
  void CarryOut(pb::Request other);
  // Its dry run, with no more than a player's rights. It must come before any write.
  void RehearseAsPlayer(pb::Request other, Sink& sink);

  // The handler will say itself what its entries did.
  void Hush() { hushed_ = true; }
  bool hushed() const { return hushed_; }

 private:
  void SayWhoWaits(const pb::Entry& entry, Id awaited);

  Writer& writer_;
  bool hushed_ = false;
  bool said_who_waits_ = false;
};

}  // namespace muster
