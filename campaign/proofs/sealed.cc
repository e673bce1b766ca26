#include "campaign/proofs/sealed.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/proofs/verifier.h"
#include "campaign/takeback/takeback.h"
#include "proto/entry.pb.h"
#include "proto/failure.h"
#include "rules/decide.h"

namespace muster {
namespace {

// A sealed body sways nothing and relies on nothing, and what it names may since have been voided.
// So it is decided again in a world where everything exists and nothing else is known.
class BlankWorld : public World {
 public:
  const Subject* Find(Id /*id*/) override { return &anyone_; }
  const Subject* Named(std::string_view /*name*/) override { return nullptr; }
  std::vector<Id> All(Kind /*kind*/) override { return {}; }
  std::vector<StrengthChange> Revealed(Id /*assault*/) override { return {}; }
  Outlook OutlookOf(const Account& /*account*/, Day /*from*/) override { return {}; }
  const Calendar& calendar() override { throw std::logic_error("a sealed body has no calendar"); }
  Day today() override { return {}; }

 private:
  Subject anyone_{.born = kFirstDay};
};

void CheckIsSealed(const History& history, const pb::Entry& entry) {
  if (entry.has_sealed()) return;
  const std::optional<EntryNumber> reveal = history.RevealOf(entry.number());
  Refuse(reveal
             ? fmt::format("Entry {} was revealed already, by entry {}.", entry.number(), *reveal)
             : fmt::format("Entry {} is not sealed.", entry.number()),
         {"Look at the list of those that are.", Try("log", {{"kind", "sealed"}})}, Code::kRule,
         "entry");
}

}  // namespace

void CheckSealedBody(const History& history, const pb::Entry& entry) {
  const pb::Body& body = entry.body();
  if (TraitsOf(body.command()).sealing == Sealing::kNever || !body.has_draw()) {
    BadEntry(entry.number(), "it seals what cannot be sealed");
  }
  EntryNumber committed_in = entry.number();
  std::string commitment;
  while (commitment.empty() && --committed_in > 0) {
    commitment = history.Read(committed_in).commitment();
  }
  if (body.draw().committed_in() != committed_in) {
    BadEntry(entry.number(), "it answers the wrong commitment");
  }
  CheckDraw(entry, commitment);
  BlankWorld world;
  CheckDecision(
      entry, DiceOf(body), body.SerializeAsString(),
      [&](const Stamp& stamp, Dice& dice, pb::Body& again) { Decide(world, stamp, dice, again); });
}

pb::Command RevealCommand(const History& history, EntryNumber number) {
  CheckIsSealed(history, history.Read(number));
  const std::optional<std::string> body = history.log().SealedBody(number);
  if (!body) {
    Refuse(fmt::format("The body of entry {} is lost: this copy of the campaign never had it.",
                       number),
           "Only the referee's own folder or archive holds sealed bodies.");
  }
  pb::Command command;
  command.mutable_reveal()->set_entry(number);
  command.mutable_reveal()->set_body(*body);
  return command;
}

void DecideReveal(Books& books, const pb::Reveal& reveal, pb::Body& body) {
  pb::Entry entry = ReadEarlier(books, reveal.entry());
  CheckIsSealed(books.history(), entry);
  Unseal(entry, reveal.body());
  CheckSealedBody(books.history(), entry);
  // While it was sealed, it could not follow the subject that it names into the void.
  const auto gone = [&](Id id) { return books.Find(id) == nullptr; };
  if (!books.history().VoidedBy(entry.number()) &&
      std::ranges::any_of(entry.body().mentions(), gone)) {
    Refuse(fmt::format("Entry {} names something that was taken back, so it cannot count.",
                       entry.number()),
           {"Restore that, or void this too. Either way it can then be revealed.",
            Try("undo", {{"entry", std::to_string(entry.number())}})});
  }
  body.add_events()->mutable_revealed();
}

}  // namespace muster
