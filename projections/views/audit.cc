#include "projections/views/audit.h"

#include <fmt/core.h>

#include <set>

#include "ledger/crypto.h"
#include "projections/entries/rolls.h"
#include "projections/story/explain.h"
#include "projections/story/story.h"
#include "proto/failure.h"
#include "rules/decide.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr size_t kRulingsShown = 20;
constexpr size_t kReplacedShown = 5;

EntryNumber LastRoll(View& view) {
  const auto rolled = [&](EntryNumber number) { return RollCount(view.Read(number).body()) > 0; };
  EntryNumber number = std::min(view.last_entry(), view.books().progress().rolled_in);
  while (number > 0 && !rolled(number)) --number;
  view.history().ScanSealed([&](EntryNumber sealed) {
    if (sealed > number && sealed <= view.last_entry() && rolled(sealed)) number = sealed;
    return sealed > number;
  });
  if (number == 0) {
    Refuse("No dice have been rolled yet.", "Give an entry's number from `muster log`.");
  }
  return number;
}

// Those in force on the subjects that the entry changed or read.
std::vector<EntryNumber> RulingsBefore(View& view, const pb::Entry& entry) {
  std::set<EntryNumber> numbers;
  std::vector<Id> ids(entry.body().uses().begin(), entry.body().uses().end());
  ids.insert(ids.end(), entry.body().reads().begin(), entry.body().reads().end());
  for (const Id id : ids) {
    const auto subject =
        view.books().subjects().Load(id, {.at = DateOf(entry), .as_of = entry.number() - 1});
    if (subject) numbers.insert(subject->rulings.begin(), subject->rulings.end());
  }
  return {numbers.begin(), numbers.end()};
}

Related WithLatest(View& view, std::vector<EntryNumber> numbers, size_t most) {
  Related related{.numbers = std::move(numbers)};
  for (const EntryNumber number :
       std::span(related.numbers).last(std::min(related.numbers.size(), most))) {
    related.latest.push_back(view.Read(number));
  }
  return related;
}

const pb::Verdict& VerdictIn(const pb::Entry& entry) {
  return entry.body().events(0).players().answered();
}

class Auditor {
 public:
  Auditor(const Evidence& evidence, const Lexicon& lexicon, Report& report)
      : evidence_(evidence),
        entry_(evidence.entry),
        body_(entry_.body()),
        words_(lexicon),
        report_(report) {}

  void Show(int preview) {
    if (body_.has_draw()) CheckDraw(entry_, evidence_.commitment);
    const std::vector<Explanation> rolls = Explained();
    Header();
    report_.Gap();
    Story(entry_, words_).Tell(report_);
    Rolls(rolls, preview);
    Fighters(preview);
    RelatedEntries();
    Proof(!rolls.empty());
  }

  void ShowRollsAlone(int preview) {
    Rolls(Explained(), preview);
    Fighters(preview);
  }

 private:
  std::vector<Explanation> Explained() const {
    std::vector<Explanation> rolls;
    ExplainRolls(entry_, words_, [&](const Explanation& roll) {
      if (evidence_.roll == 0 || evidence_.roll == roll.roll) rolls.push_back(roll);
    });
    return rolls;
  }

  void Header() {
    report_.Heading("{} {}", evidence_.roll == 0 ? "Entry" : "Roll",
                    Cell::Link(entry_.number(), evidence_.roll));
    report_.Field("entry", "", Cell::Link(entry_.number()));
    report_.Field("kind", "", KindOf(entry_));
    report_.Field("date", LabelIf(entry_.has_date(), "In the world"),
                  entry_.has_date() ? words_.Date(DateOf(entry_)) : Cell::Nothing());
    report_.Field("closes", "", words_.Name(SessionClosedBy(body_.command())));
    report_.Field("author", "Entered by", entry_.author());
    const std::optional<pb::Entry>& approval = evidence_.approval;
    const pb::Verdict& verdict = approval ? VerdictIn(*approval) : pb::Verdict::default_instance();
    report_.Field("asked_by", LabelIf(approval.has_value(), "Asked for by"), verdict.asker());
    report_.Field("asked_in", LabelIf(approval.has_value(), "In entry"),
                  approval ? Cell::Link(verdict.proposal()) : Cell::Nothing());
    report_.Field("approved_by", LabelIf(approval.has_value(), "Approved by"),
                  approval ? approval->author() : "");
    report_.Field("time", "Entered at", RealTime(entry_.time()));
    report_.Field("sealed", LabelIf(evidence_.sealed, "Sealed"),
                  Cell::Truth(evidence_.sealed, "yes: players see only that it was made"));
    report_.Field(
        "revealed_in", LabelIf(evidence_.revealed_in != 0, "Sealed"),
        Cell::Integer(evidence_.revealed_in,
                      fmt::format("until entry {} revealed it, unchanged", evidence_.revealed_in)));
    const auto& by = evidence_.voided_by;
    report_.Field(
        "void", LabelIf(by.has_value(), "Void"),
        Cell::Truth(by.has_value(), by ? fmt::format("since entry {}, by {}. {}", by->number(),
                                                     by->author(), Story(*by, words_).Summary())
                                       : ""));
    report_.Field("voided_by", "", by ? Cell::Link(by->number()) : Cell::Nothing());
  }

  // One roll is set out in full, and many as a table.
  void Rolls(const std::vector<Explanation>& rolls, int preview) {
    const bool one = rolls.size() == 1;
    const auto label = [&](std::string_view text) { return LabelIf(!one, text); };
    report_.Table({"rolls", ""},
                  {{"roll", label("Roll")},
                   {"why", label("Why")},
                   {"working", label("Dice")},
                   {"outcome", label("Outcome")},
                   {"score", ""},
                   {"rule", ""}},
                  {.preview = preview, .principal = true});
    std::vector<std::string> notes;
    std::set<std::string> noted;
    const auto note = [&](const std::string& key, std::string text) {
      if (!key.empty() && noted.insert(key).second) notes.push_back(std::move(text));
    };
    for (const Explanation& roll : rolls) {
      const Cell id = Cell::Link(entry_.number(), roll.roll);
      report_.Row({id, roll.why, roll.working, roll.outcome, roll.score, roll.rule});
      note(roll.rule, roll.rule);
      note(roll.score, fmt::format("The score in {} is {}.", id.text(), roll.score));
    }
    if (!one) {
      for (const std::string& text : notes) report_.Say("{}", text);
      return;
    }
    const Explanation& roll = rolls.front();
    report_.Field("", "Why", roll.why);
    report_.Field("", LabelIf(!roll.rule.empty(), "Rule"), roll.rule);
    report_.Field("", LabelIf(!roll.score.empty(), "Score"), roll.score);
    report_.Field("", "Dice", roll.working);
    report_.Field("", "Outcome", roll.outcome);
  }

  // Each clash in figures, for programs.
  void Fighters(int preview) {
    constexpr int kRoomForEachRoll = 10;
    report_.Table({"fighters", ""},
                  {{"roll", ""},
                   {"half", ""},
                   {"group", ""},
                   {"number", ""},
                   {"face", ""},
                   {"total", ""},
                   {"slain", ""}},
                  {.preview = preview * kRoomForEachRoll});
    int rolls_before = 0;
    for (const pb::Event& event : body_.events()) {
      const pb::Clashes& clashes = event.clashes();
      for (int half = 0, row = 0; half < clashes.sizes_size(); ++half) {
        const int roll = rolls_before + (half / 2) + 1;
        for (const int end = row + clashes.sizes(half); row < end; ++row) {
          if (evidence_.roll != 0 && evidence_.roll != roll) continue;
          report_.Row({Cell::Link(entry_.number(), roll), (half % 2) + 1,
                       clashes.parties(static_cast<int>(clashes.party(row))).name(),
                       clashes.numbers(row), clashes.faces(row), clashes.totals(half),
                       Cell::Truth(clashes.slain(row))});
        }
      }
      rolls_before += RollCount(event);
    }
  }

  void RelatedEntries() {
    List({"rulings", "Rulings in force"}, evidence_.rulings);
    report_.Field("replaces", "", Cell::Entries(evidence_.replaces.numbers));
    List({"replaced_rolls", "It may replace these voided rolls"}, evidence_.replaces);
  }

  void List(const Label& title, const Related& related) {
    report_.Table(title, {{"entry", "Entry"}, {"author", "By"}, {"text", "What happened"}});
    for (const pb::Entry& entry : related.latest) {
      report_.Row({Cell::Link(entry.number()), entry.author(), Story(entry, words_).Summary()});
    }
    if (related.numbers.size() <= related.latest.size()) return;
    report_.Say("Those are the latest of {}: {}.", related.numbers.size(),
                Shorten(Ranges(related.numbers), 200));
  }

  void Proof(bool rolled) {
    report_.Table({"dice", ""}, {{"sides", ""}, {"face", ""}, {"roll", ""}});
    int64_t count = 0;
    for (const Die& die : DiceOf(body_)) {
      ++count;
      if (evidence_.roll == 0 || evidence_.roll == die.roll) {
        report_.Row({die.sides, die.face, Cell::Link(entry_.number(), die.roll)});
      }
    }
    const pb::Draw& draw = body_.draw();
    const bool seeded = body_.has_draw() && !body_.table_dice() && count > 0;
    report_.Gap();
    if (seeded) {
      report_.Say(
          "Checked just now: {} worked out again from the seed below, and {}. The seed was fixed "
          "beforehand: entry {} holds its hash.",
          count == 1 ? "the die was"
                     : fmt::format("all {} dice of this entry were", Grouped(count)),
          count == 1 ? "it matches" : "they match", Cell::Link(draw.committed_in()));
    } else if (body_.table_dice()) {
      report_.Say("These are table dice: real dice, typed in. Nothing can check them.");
    } else if (entry_.has_body() && !rolled) {
      report_.Say("No dice were rolled.");
    }
    report_.Field("table_dice", "", Cell::Truth(body_.table_dice()));
    report_.Field("draw", "", body_.has_draw() ? draw.number() : Cell::Nothing());
    report_.Field("committed_in", "", seeded ? Cell::Link(draw.committed_in()) : Cell::Nothing());
    report_.Field("seed", LabelIf(seeded, "Seed"), Hex(draw.seed()));
    report_.Field("commitment", LabelIf(seeded, "Its hash"), Hex(evidence_.commitment));
    report_.Field("cut", LabelIf(!draw.cut().empty(), "Cut"), draw.cut());
  }

  const Evidence& evidence_;
  const pb::Entry& entry_;
  const pb::Body& body_;
  const Lexicon& words_;
  Report& report_;
};

}  // namespace

EntryNumber ParseEntryNumber(View& view, std::string_view text) {
  if (Fold(text) == "last") return LastRoll(view);
  const std::optional<int64_t> number = ParseInteger(text);
  if (!number) {
    Misused(fmt::format("\"{}\" is not an entry's number.", Shorten(text)),
            "`muster log` shows the numbers.");
  }
  if (*number < 1 || *number > view.last_entry()) {
    Refuse(fmt::format("There is no entry {}: they run from 1 to {}.", Shorten(text),
                       view.last_entry()),
           "`muster log` shows the latest.");
  }
  return *number;
}

bool IsApprovalOf(const pb::Entry& first, const pb::Entry& entry) {
  return first.number() + entry.step() == entry.number() &&
         first.body().command().players().has_approve() && !first.body().events().empty() &&
         !FallsDue(entry.body().command());
}

Evidence GatherEvidence(View& view, std::string_view text, bool all) {
  const size_t dot = text.find('.');
  const EntryNumber number = ParseEntryNumber(view, text.substr(0, dot));
  Evidence evidence{.entry = view.Read(number)};
  const pb::Body& body = evidence.entry.body();
  if (dot != std::string_view::npos && evidence.entry.has_body()) {
    const int64_t roll = ParseInteger(text.substr(dot + 1)).value_or(0);
    if (roll < 1 || roll > RollCount(body)) {
      Refuse(fmt::format("There is no roll {}: entry {} has {}.", Shorten(text), number,
                         Count(RollCount(body), "roll")),
             fmt::format("`muster audit {}` shows them all.", number));
    }
    evidence.roll = static_cast<int>(roll);
  }
  if (body.has_draw()) {
    const EntryNumber committed_in = body.draw().committed_in();
    if (committed_in == 0 || committed_in >= number) {
      BadEntry(number, "no earlier entry commits to its seed");
    }
    evidence.commitment = view.history().Read(committed_in).commitment();
  }
  if (evidence.entry.step() < number) {
    pb::Entry first = view.history().Read(number - evidence.entry.step());
    if (IsApprovalOf(first, evidence.entry)) evidence.approval = std::move(first);
  }
  evidence.sealed = view.IsSealed(evidence.entry);
  if (!evidence.sealed) evidence.revealed_in = view.history().RevealOf(number).value_or(0);
  if (const auto by = view.history().VoidedBy(number, view.moment().as_of)) {
    evidence.voided_by = view.Read(*by);
  }
  evidence.rulings =
      WithLatest(view, RulingsBefore(view, evidence.entry), all ? SIZE_MAX : kRulingsShown);
  evidence.replaces =
      WithLatest(view, view.books().void_rolls().ReplacedBy(evidence.entry), kReplacedShown);
  return evidence;
}

void ShowAudit(const Evidence& evidence, const Lexicon& lexicon, int preview, Report& report) {
  try {
    Auditor(evidence, lexicon, report).Show(preview);
  } catch (const std::out_of_range&) {
    // A receipt's entries are signed, but nothing has decided them again.
    BadEntry(evidence.entry.number(), "it holds a value that the rules never give");
  }
}

void ListRolls(const pb::Entry& entry, const Lexicon& lexicon, int preview, Report& report) {
  const Evidence evidence{.entry = entry};
  Auditor(evidence, lexicon, report).ShowRollsAlone(preview);
}

}  // namespace muster
