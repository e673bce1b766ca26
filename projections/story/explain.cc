#include "projections/story/explain.h"

#include <fmt/format.h>

#include "projections/story/teller.h"
#include "rules/armies/army.h"
#include "rules/text.h"

namespace muster {
namespace {

using Explained = std::function<void(Explanation)>;

Explanation ExplainMorale(const pb::MoraleRoll& check, const std::string& subject) {
  const int score = SumOf(check.parts());
  const int sum = check.faces(0) + check.faces(1);
  const bool alone = check.cause() == pb::MoraleRoll::DESERTION;
  const std::string who =
      alone ? SoldierLabel(check.name(), check.who()) + " of " + subject : check.name();
  const char* failure = alone ? "Deserts" : "Flees";
  return {
      .why = fmt::format("Morale of {}, {}", who, MoraleCause(check)),
      .rule = "A morale check is 2d6. At or under the score holds.",
      .score = fmt::format("{} = {} (holds {})", score, PartsText(check.parts()),
                           ChanceToHold(score).text()),
      .working = fmt::format("{} + {} = {} against {}", check.faces(0), check.faces(1), sum, score),
      .outcome = check.held() ? "Holds" : failure};
}

// One side of a clash, in words.
struct HalfText {
  std::vector<std::string> fighters;
  std::vector<std::string> slain;
  std::string working;
  int total = 0;
};

HalfText ReadHalf(const pb::Clashes& clashes, int half, int& row) {
  HalfText text{.total = clashes.totals(half)};
  std::optional<int> level;
  for (const int end = row + clashes.sizes(half); row < end; ++row) {
    const pb::Clashes::Party& party = clashes.parties(static_cast<int>(clashes.party(row)));
    text.fighters.push_back(SoldierLabel(party.name(), clashes.numbers(row)));
    if (clashes.slain(row)) text.slain.push_back(text.fighters.back());
    if (!party.flanked()) level = std::max(level.value_or(0), clashes.levels(row));
    text.working += fmt::format("{}die {}{}", text.working.empty() ? "" : " + ", clashes.faces(row),
                                AddendsText(party.parts()));
  }
  text.working += level ? fmt::format(" + level {}", *level) : " + no level (flanked)";
  text.working += fmt::format(" = {}", text.total);
  return text;
}

std::string ClashOutcome(const HalfText& first, const HalfText& second, bool volley) {
  const std::vector<std::string>& slain = first.slain.empty() ? second.slain : first.slain;
  if (!slain.empty()) return Listed(slain) + (slain.size() == 1 ? " dies" : " die");
  if (volley && first.total <= second.total) return "The target lives";
  return first.total == second.total ? "A tie" : "A tie: the loser by 1 is defended";
}

void ExplainClashes(const pb::Clashes& clashes, const Explained& explained) {
  int row = 0;
  for (int half = 0; half + 1 < clashes.sizes_size(); half += 2) {
    const HalfText first = ReadHalf(clashes, half, row);
    const HalfText second = ReadHalf(clashes, half + 1, row);
    explained(
        {.why = fmt::format("{} {} {}", Listed(first.fighters),
                            clashes.volley() ? "shooting at" : "against", Listed(second.fighters)),
         .rule = "In a clash each side adds a d4 for each fighter, their modifiers, and its "
                 "best level. The higher total kills, but a target never kills a shooter.",
         .working = fmt::format("{} against {}", first.working, second.working),
         .outcome = ClashOutcome(first, second, clashes.volley())});
  }
}

void ExplainExperience(const pb::Experience& experience, const std::string& army,
                       const Explained& explained) {
  for (int i = 0; i < experience.faces_size(); ++i) {
    const int level = experience.soldiers().levels(i);
    explained({.why = fmt::format("Experience of soldier {} of {}",
                                  experience.soldiers().numbers(i), army),
               .rule = "After a significant battle each soldier rolls a d6, and gains a level on a "
                       "roll above their own.",
               .working = fmt::format("{} against level {}", experience.faces(i), level),
               .outcome = fmt::format("{} level {}", experience.gained(i) ? "Rises to" : "Stays at",
                                      level + (experience.gained(i) ? 1 : 0))});
  }
}

Explanation ExplainRolled(const pb::Entry& entry, const pb::Rolled& rolled,
                          const Lexicon& lexicon) {
  const Id owner = entry.body().command().roll().subject();
  std::string why = fmt::format("{} rolled {}", entry.author(), rolled.expression());
  if (owner != kWorld) why += " for " + lexicon.Name(owner).text();
  if (!entry.body().note().empty()) why += ": " + entry.body().note();
  return {.why = why, .working = rolled.working(), .outcome = Grouped(rolled.total())};
}

}  // namespace

void ExplainRolls(const pb::Entry& entry, const Lexicon& lexicon,
                  const std::function<void(const Explanation&)>& visit) {
  int rolls = 0;
  const Explained explained = [&](Explanation explanation) {
    explanation.roll = ++rolls;
    visit(explanation);
  };
  for (const pb::Event& event : entry.body().events()) {
    const auto subject = [&] { return lexicon.Name(event.subject()).text(); };
    if (event.has_rolled()) explained(ExplainRolled(entry, event.rolled(), lexicon));
    if (event.has_morale()) explained(ExplainMorale(event.morale(), subject()));
    if (event.has_clashes()) ExplainClashes(event.clashes(), explained);
    if (event.has_experience()) ExplainExperience(event.experience(), subject(), explained);
    if (!event.has_recruitment()) continue;
    explained({.why = "Recruits for " + subject(),
               .rule = "The general rolls a d4 for each level, and adds the Charisma modifier to "
                       "each. As many join as the total beats the army's size by.",
               .working = RecruitmentWorking(event.recruitment()),
               .outcome = RecruitmentOutcome(event.recruitment())});
  }
}

std::string MoraleCause(const pb::MoraleRoll& check) {
  constexpr std::array kShares = {"a quarter", "half", "three quarters"};
  switch (check.cause()) {
    case pb::MoraleRoll::LOSSES:
      return fmt::format("having lost {}", kShares.at(check.basis() - 1));
    case pb::MoraleRoll::FLIGHT: return fmt::format("seeing {} run", check.detail());
    case pb::MoraleRoll::SCARE: return fmt::format("scared ({})", Shorten(check.detail(), 200));
    default:
      return fmt::format("who may desert on reaching level {}, at least half the general's",
                         check.basis());
  }
}

std::string RecruitmentWorking(const pb::Recruitment& roll) {
  const int bonus = roll.modifier() * roll.faces_size();
  return fmt::format("{}d4 [{}] {} {} for Charisma {} = {}", roll.faces_size(),
                     FacesText(roll.faces()), bonus < 0 ? '-' : '+', std::abs(bonus),
                     roll.charisma(), roll.total());
}

std::string RecruitmentOutcome(const pb::Recruitment& roll) {
  std::string text =
      roll.joined() == 0 ? "Nobody joins" : Count(roll.joined(), "soldier joins", "soldiers join");
  if (roll.size() > 0) text += fmt::format(" the {} already there", Grouped(roll.size()));
  if (roll.turned_away() > 0) {
    text += fmt::format(", and {} turned away for want of beds",
                        Count(roll.turned_away(), "is", "are"));
  }
  return text;
}

}  // namespace muster
