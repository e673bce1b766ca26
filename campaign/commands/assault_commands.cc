#include <fmt/core.h>

#include <set>

#include "campaign/call.h"
#include "campaign/campaign.h"
#include "campaign/commands/topics.h"
#include "campaign/proofs/sealed.h"
#include "projections/views/engagement_forecast.h"
#include "projections/views/public_strength.h"
#include "rules/text.h"
#include "rules/units/assaults.h"

namespace muster {
namespace {

Id ChosenAssault(Call& call, std::string_view name = "--assault") {
  return call.NamedOrOpen<Assault>(name, pb::Created::ASSAULT, "assault open");
}
const Assault& AssaultState(Call& call, Id id) { return call.view().Get(id).As<Assault>(); }

// If all the units are one party's, an assault is theirs.
Id ObviousParty(View& view) {
  std::set<Id> parties;
  for (const Id unit : view.All(pb::Created::UNIT)) parties.insert(view.Get(unit).As<Unit>().party);
  return parties.size() == 1 ? *parties.begin() : kWorld;
}

void AssaultOpen(Call& call) {
  pb::Command command;
  command.mutable_open_assault()->set_name(call.Text("NAME"));
  command.mutable_open_assault()->set_party(call.Has("--party") ? call.Named<Party>("--party")
                                                                : ObviousParty(call.view()));
  call.Write(command, command.open_assault().party());
}

Draft PublicPost(Call& call, Id assault, pb::PostEnemies::Change change, bool believed) {
  Draft draft{.date = call.DateFor(assault)};
  pb::PostEnemies& post = *draft.command.mutable_post();
  post.set_assault(assault);
  post.set_position(call.Text("POSITION"));
  post.set_change(change);
  *post.mutable_enemies() = Enemies::Parse(call.Text(believed ? "--believed" : "--enemy")).Stored();
  post.set_believed(believed);
  return draft;
}

// The truth of a hidden position is sealed, and only what is believed of it is public.
void ChangeStrength(Call& call, pb::PostEnemies::Change change) {
  const Id assault = ChosenAssault(call);
  const Enemies enemies = Enemies::Parse(call.Text("--enemy"));
  const Position* known = AssaultState(call, assault).FindPosition(call.Text("POSITION"));
  if (call.Has("--believed")) {
    Draft belief = PublicPost(call, assault, change, /*believed=*/true);
    belief.note = "";  // A --note may speak of the truth, so it is sealed with it.
    call.Write(belief);
  } else if (known == nullptr || !known->believed) {
    call.Write(PublicPost(call, assault, change, /*believed=*/false));
    return;
  }

  const Subject& subject = call.view().Get(assault);
  if (subject.ended) {
    Refuse(fmt::format("{} is closed.", subject.name), "Open another with `muster assault open`.");
  }
  const Position& position = subject.As<Assault>().PositionNamed(call.Text("POSITION"));
  Draft draft{.date = call.DateFor(assault), .secrecy = Secrecy::kSealed};
  pb::SecretEnemies& secret = *draft.command.mutable_secret_enemies();
  secret.set_assault(assault);
  secret.set_position(position.id);
  secret.set_name(position.name);
  *secret.mutable_enemies() = enemies.Stored();
  secret.set_thins(change == pb::PostEnemies::THIN);
  call.Write(draft);
  // The rules cannot see a sealed sum, so its limit is kept here.
  Uncover(position, call.StrengthChanges(assault), kLastDay);
}

void AssaultPost(Call& call) { ChangeStrength(call, pb::PostEnemies::ADD); }
void AssaultThin(Call& call) { ChangeStrength(call, pb::PostEnemies::THIN); }

void AssaultIntel(Call& call) {
  call.Write(PublicPost(call, ChosenAssault(call), pb::PostEnemies::SCOUT, /*believed=*/true));
}

pb::Engage::Prevent ChosenPrevent(Call& call) {
  const std::vector<std::string> ways = {"best", "always", "never", "ask"};  // As in the enum.
  const auto way = std::ranges::find(ways, Fold(call.Text("--prevent", "best")));
  if (way == ways.end()) call.Misuse("--prevent takes " + Listed(ways, "or") + ".");
  return static_cast<pb::Engage::Prevent>(way - ways.begin());
}

// Plays the engagement through, asking at each drop, and keeps the answers in the order.
void AskAtEachDrop(Call& call, pb::Engage& order, int points) {
  if (call.caller().ask == nullptr) {
    Refuse("Nobody can be asked from here.", "Use --prevent best, always or never.");
  }
  FightPortions(
      TroopsIn(call.view(), order), points, call.view().rules(),
      [&](const Portion& portion, const Outcome& so_far) {
        std::string question = fmt::format(
            "{} takes out {}, with {} to go, and would be {}. Spend 1 of its {} to stay {}? (y/n) ",
            call.view().NameOf(order.units(static_cast<int>(portion.troop))),
            Count(portion.points, "point"), so_far.points_left, TierName(portion.tier - 1),
            Count(so_far.troops[portion.troop].ap, "action point"), TierName(portion.tier));
        while (true) {
          const std::optional<std::string> answer =
              call.caller().ask(std::exchange(question, "Type y or n: "));
          if (!answer) {
            Refuse("The answers ended before the engagement did.",
                   "Nothing was written. Give the command again.");
          }
          const std::string word = Fold(*answer);
          if (word != "y" && word != "yes" && word != "n" && word != "no") continue;
          order.add_answers(word.starts_with('y'));
          return word.starts_with('y');
        }
      });
}

void AssaultEngage(Call& call) {
  if (call.Has("--true") && !call.dry_run()) {
    call.Misuse("--true goes with --dry-run. A real engagement always meets the truth.");
  }
  call.CheckMayShowTruth();
  pb::Command command;
  pb::Engage& order = *command.mutable_engage();
  order.set_prevent(ChosenPrevent(call));
  order.set_assault(ChosenAssault(call));
  const Position position =
      AssaultState(call, order.assault()).PositionNamed(call.Text("POSITION"));
  order.set_position(position.id);
  for (const Id unit : call.AllNamed("UNIT")) {
    call.view().Get(unit).As<Unit>();
    order.add_units(unit);
  }
  const pb::Uncovered uncovered =
      Uncover(position, call.StrengthChanges(order.assault()), call.DateFor(order.assault()));
  const Enemies truth = Enemies::From(uncovered.truth());

  if (call.dry_run()) {
    call.Hush();
    const KnownStrength known = call.Has("--true")
                                    ? KnownStrength{.enemies = truth, .believed = uncovered.lost()}
                                    : PublicStrength(call.view(), order.assault(), position);
    call.report().Heading("A forecast for {}{}", position.name,
                          known.believed ? ", against its believed strength" : "");
    ForecastEngagement(call.view(), order, known.enemies, call.report());
  } else {
    if (order.prevent() == pb::Engage::ASK) AskAtEachDrop(call, order, truth.points());
    for (const EntryNumber secret : uncovered.secrets()) {
      if (call.books().history().RevealOf(secret)) continue;
      call.Write({.command = RevealCommand(call.books().history(), secret), .note = ""});
    }
  }
  call.Write(command, order.assault());
}

void AssaultCover(Call& call) {
  pb::Command command;
  command.mutable_cover()->set_assault(ChosenAssault(call));
  command.mutable_cover()->set_surges(call.Int("--surges"));
  call.Write(command, command.cover().assault());
}

void AssaultClose(Call& call) {
  pb::Command command;
  const Id assault = ChosenAssault(call, "ASSAULT");
  command.mutable_close_assault()->set_assault(assault);
  if (const auto won = call.Either("--won", "--lost")) {
    command.mutable_close_assault()->set_won(*won);
  }
  call.Write(command, assault);
  for (const std::string& text : call.All("--consequence")) {
    command.mutable_note()->set_subject(assault);
    command.mutable_note()->set_text(text);
    call.Write(command, assault);
  }
}

}  // namespace

Topic AssaultsTopic() {
  const Param position{"POSITION", "A position in the assault"};
  const Param assault{"[--assault ASSAULT]", "Needed only if more than one is open"};
  return {
      "Assaults",
      {
          {"assault open",
           kRefereePlays,
           "Open an assault",
           {{"NAME", "The assault"},
            {"[--party PARTY]", "Whose it is. Not needed while all units are one party's"}},
           R"(assault open "Black Keep" --party Lanterns)",
           AssaultOpen},
          {"assault post",
           kRefereePlays,
           "Post enemies at a position, or reinforce it",
           {position,
            {"--enemy ENEMIES", "Such as \"2 elites, 1 standard, 6 minions\""},
            {"[--believed ENEMIES]", "What the players believe of them. The truth is then sealed"},
            assault},
           R"(assault post Gate --enemy "5 elites" --believed "2 elites")",
           AssaultPost,
           "Reinforcements to a hidden position are sealed too."},
          {"assault intel",
           kRefereePlays,
           "Update a believed strength after scouting",
           {position, {"--believed ENEMIES", "All that is now believed to be there"}, assault},
           R"(assault intel Gate --believed "4 elites")",
           AssaultIntel},
          {"assault thin",
           kRefereePlays,
           "Draw enemies away from a position, as by a rumour",
           {position,
            {"--enemy ENEMIES", "Those who leave. At a hidden position this is sealed"},
            {"[--believed ENEMIES]", "Those who are believed to leave"},
            assault},
           R"(assault thin Gate --enemy "1 elite")",
           AssaultThin},
          {"assault engage",
           kRefereePlays,
           "Send units against a position",
           {position,
            {"UNIT...", "The highest tier fights each portion; of equals, the first named"},
            {"[--prevent WHEN]",
             "When to spend action points on keeping a tier: best (the default), always, never or "
             "ask"},
            {"[--true]", "With --dry-run: forecast against the true strength"},
            assault},
           R"(assault engage Gate "Reed Archers" --dry-run)",
           AssaultEngage,
           "It reveals a hidden strength first."},
          {"assault cover",
           kRefereePlays,
           "Take a short rest behind a unit that survived",
           {{"--surges N", "From 1 to 4: it lasts a round for each"}, assault},
           "assault cover --surges 2",
           AssaultCover},
          {"assault close",
           kRefereePlays,
           "Close an assault",
           {{"[ASSAULT]", "Needed only if more than one is open"},
            {"[--won]", "It was won"},
            {"[--lost]", "It was lost"},
            {"[--consequence TEXT]...", "A note on what came of it"}},
           "assault close --won",
           AssaultClose,
           "The party's units that were not sent heal a tier, and points left on those that were "
           "sent lapse."},
      }};
}

}  // namespace muster
