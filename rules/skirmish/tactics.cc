#include "rules/skirmish/tactics.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "proto/failure.h"
#include "rules/text.h"
#include "rules/types.h"

namespace muster {
namespace {

// A tactic has a flag, a number, both, or (for `target`) a name.
struct TacticWord {
  std::string_view word;
  Tactic flag{};
  int Tactics::* number = nullptr;
  int lowest = -kMaxModifier;
};

constexpr std::string_view kTarget = "target";
constexpr std::array kTacticWords = {
    TacticWord{"led", Tactic::kLed},
    TacticWord{"spears", Tactic::kSpears},
    TacticWord{"swarm", Tactic::kSwarm},
    TacticWord{"flanked", Tactic::kFlanked},
    TacticWord{"poles", Tactic::kPoles},
    TacticWord{"defended", Tactic::kDefended},
    TacticWord{"mounted", Tactic::kMounted, &Tactics::mount, 0},
    TacticWord{"merciful", Tactic::kMerciful},
    TacticWord{"ranged", Tactic::kRanged},
    TacticWord{"reserve", Tactic::kReserve},
    TacticWord{"out-of-sight", Tactic::kOutOfSight},
    TacticWord{"uncatchable", Tactic::kUncatchable},
    TacticWord{"bonus", {}, &Tactics::bonus},
    TacticWord{"morale-bonus", {}, &Tactics::morale_bonus},
    TacticWord{kTarget},
};

bool IsTactic(const std::string& word) {
  return std::ranges::count(kTacticWords, Fold(word), &TacticWord::word) > 0;
}

const TacticWord& TacticNamed(const std::string& word) {
  std::vector<std::string> words;
  for (const TacticWord& tactic : kTacticWords) {
    if (tactic.word == Fold(word)) return tactic;
    words.emplace_back(tactic.word);
  }
  Refuse(fmt::format("\"{}\" is not a tactic.", Shorten(word)),
         fmt::format("{}The tactics are {}.", Suggestion(word, words), Listed(words)));
}

using Words = std::span<const std::string>;

// Takes the words of a group's name. It may be called "Reserve", so a first word is never a tactic.
std::string TakeTarget(Words& words, bool needed) {
  if (needed && words.empty()) Refuse("`target` names no group.", "Write it like: target Orcs.");
  const auto end = std::ranges::find_if(words.subspan(needed ? 1 : 0), IsTactic);
  const std::string name = fmt::to_string(fmt::join(words.begin(), end, " "));
  words = {end, words.end()};
  return needed ? name : "";
}

int TakeNumber(Words& words, const TacticWord& tactic, bool needed) {
  const std::optional<int64_t> number = words.empty() ? std::nullopt : ParseInteger(words.front());
  if (number) words = words.subspan(1);
  if (!needed) return 0;
  if (!number) {
    Refuse(fmt::format("`{}` needs a number.", tactic.word),
           fmt::format("Write it like: {} 2.", tactic.word));
  }
  return InRange(*number, tactic.lowest, kMaxModifier,
                 fmt::format("The number after `{}`", tactic.word));
}

void ChangeTactics(Tactics& tactics, Words words, bool on) {
  while (!words.empty()) {
    const TacticWord& tactic = TacticNamed(words.front());
    words = words.subspan(1);
    tactics.Set(tactic.flag, on);
    if (tactic.word == kTarget) tactics.target = TakeTarget(words, on);
    if (tactic.number != nullptr) tactics.*tactic.number = TakeNumber(words, tactic, on);
  }
}

}  // namespace

Tactics Tactics::From(const pb::Tactics& stored) {
  return {.flags = stored.flags(),
          .mount = stored.mount(),
          .bonus = stored.bonus(),
          .morale_bonus = stored.morale_bonus(),
          .target = stored.target()};
}

pb::Tactics Tactics::Stored() const {
  pb::Tactics stored;
  stored.set_flags(flags);
  stored.set_mount(mount);
  stored.set_bonus(bonus);
  stored.set_morale_bonus(morale_bonus);
  stored.set_target(target);
  return stored;
}

void Tactics::Set(Tactic tactic, bool on) {
  const auto bit = static_cast<uint32_t>(tactic);
  flags = on ? flags | bit : flags & ~bit;
}

void Tactics::Set(std::string_view text) { ChangeTactics(*this, Split(text, " \t,"), true); }
void Tactics::Unset(std::string_view text) { ChangeTactics(*this, Split(text, " \t,"), false); }

std::vector<std::string> Tactics::Each() const {
  std::vector<std::string> words;
  for (const TacticWord& tactic : kTacticWords) {
    const bool numbered = tactic.number != nullptr;
    if (tactic.word == kTarget && !target.empty()) words.push_back("target " + target);
    if (!Has(tactic.flag) && (!numbered || this->*tactic.number == 0)) continue;
    words.push_back(numbered ? fmt::format("{} {}", tactic.word, this->*tactic.number)
                             : std::string(tactic.word));
  }
  return words;
}

std::string Tactics::ToString() const { return fmt::to_string(fmt::join(Each(), ", ")); }

pb::Force ParseBand(std::string_view text) {
  const auto fail = [&](std::string_view why) {
    Refuse(fmt::format("The band \"{}\" {}.", Shorten(text), why),
           "Write it like \"24 Orcs level 1 morale 8\" or \"1 Dragon level 10 fearless\", with any "
           "tactics after.");
  };
  std::vector<std::string> words = Split(text);
  // Takes "KEY NUMBER" out of the words, and says where it stood.
  size_t name_end = words.size();
  const auto take = [&](std::string_view key, size_t length) -> std::optional<int64_t> {
    for (size_t at = 2; at + length <= words.size(); ++at) {
      const auto number = length == 1 ? 0 : ParseInteger(words[at + 1]);
      if (Fold(words[at]) != key || !number) continue;
      words.erase(words.begin() + static_cast<int>(at),
                  words.begin() + static_cast<int>(at + length));
      name_end = std::min(name_end, at);
      return number;
    }
    return std::nullopt;
  };
  for (std::string& word : words) {
    if (word.ends_with(',')) word.pop_back();
  }
  const auto count = words.empty() ? std::nullopt : ParseCount(words.front());
  const auto level = take("level", 2);
  const auto morale = take("morale", 2);
  const bool fearless = take("fearless", 1).has_value();
  if (!count) fail("does not start with how many there are");
  if (!level) fail("needs a name and then a level");
  if (morale.has_value() == fearless) fail("needs either a morale or the word fearless");

  pb::Force band;
  band.set_count(InRange(count.value_or(0), 1, kMaxFighters, "The fighters in a band"));
  band.set_name(fmt::to_string(fmt::join(std::span(words).subspan(1, name_end - 1), " ")));
  band.set_level(InRange(level.value_or(0), 0, kMaxLevel, "A level"));
  if (morale) band.set_morale(InRange(*morale, 0, 12, "A band's morale"));
  Tactics tactics;
  ChangeTactics(tactics, std::span(words).subspan(name_end), true);
  *band.mutable_tactics() = tactics.Stored();
  return band;
}

}  // namespace muster
