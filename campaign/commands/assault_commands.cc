#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/proofs/sealed.h"
#include "projections/views/engagement_forecast.h"
#include "projections/views/public_strength.h"
#include "proto/books.pb.h"
#include "rules/text.h"
#include "rules/units/assaults.h"

namespace muster {
namespace {

const Assault& AssaultState(Call& call, Id id) { return call.view().Get(id).As<Assault>(); }

// If all the units are one party's, an assault is theirs.
Id ObviousParty(View& view) {
  std::set<Id> parties;
  for (const Id unit : view.All(pb::Created::UNIT)) parties.insert(view.Get(unit).As<Unit>().party);
  return parties.size() == 1 ? *parties.begin() : kWorld;
}

struct EnemiesParam : ParamOf<Type::kEnemies> {
  using ParamOf::ParamOf;
  static Enemies Read(Query& /*query*/, const Argument& argument) {
    return Enemies::Parse(TextOf(argument));
  }
};

struct AssaultParam : SubjectParam<Assault> {
  explicit AssaultParam(Params* command, std::string_view its_synopsis = "[--assault ASSAULT]")
      : SubjectParam(command, its_synopsis, "Needed only if more than one is open") {}
  Id Chosen(Call& call) const { return call.NamedOrOpen(*this, "assault open"); }
};

struct AssaultOpen : Params {
  NameParam name{this, "NAME", "The assault"};
  SubjectParam<Party> party{this, "[--party PARTY]",
                            "Whose it is. Not needed while all units are one party's"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_open_assault()->set_name(call[name]);
    command.mutable_open_assault()->set_party(call.Has(party) ? call[party]
                                                              : ObviousParty(call.view()));
    call.Write(command, command.open_assault().party());
  }
};

struct Posting {
  Id assault;
  std::string position;
  pb::PostEnemies::Change change;

  Draft InPublic(Call& call, const Enemies& enemies, bool believed) const {
    Draft draft{.date = call.DateFor(assault)};
    pb::PostEnemies& post = *draft.command.mutable_post();
    post.set_assault(assault);
    post.set_position(position);
    post.set_change(change);
    *post.mutable_enemies() = enemies.Stored();
    post.set_believed(believed);
    return draft;
  }

  // The truth of a hidden position is sealed, and only what is believed of it is public.
  void Write(Call& call, const Enemies& enemies, const std::optional<Enemies>& believed) const {
    const Position* known = AssaultState(call, assault).FindPosition(position);
    if (believed) {
      Draft belief = InPublic(call, *believed, /*believed=*/true);
      belief.note = "";  // A --note may speak of the truth, so it is sealed with it.
      call.Write(belief);
    } else if (known == nullptr || !known->believed) {
      call.Write(InPublic(call, enemies, /*believed=*/false));
      return;
    }

    const Subject& subject = call.view().Get(assault);
    if (subject.ended) {
      Refuse(fmt::format("{} is closed.", subject.name), {"Open another.", Try("assault open")});
    }
    const Position& hidden = subject.As<Assault>().PositionNamed(position);
    Draft draft{.date = call.DateFor(assault), .secrecy = Secrecy::kSealed};
    pb::SecretEnemies& secret = *draft.command.mutable_secret_enemies();
    secret.set_assault(assault);
    secret.set_position(hidden.id);
    secret.set_name(hidden.name);
    *secret.mutable_enemies() = enemies.Stored();
    secret.set_thins(change == pb::PostEnemies::THIN);
    call.Write(draft);
    // The rules cannot see a sealed sum, so its limit is kept here.
    Uncover(hidden, call.StrengthChanges(assault), kLastDay);
  }
};

struct AtPosition : Params {
  NameParam position{this, "POSITION", "A position in the assault"};
};

struct AssaultPost : AtPosition {
  EnemiesParam enemy{this, "--enemy ENEMIES", R"(Such as "2 elites, 1 standard, 6 minions")"};
  EnemiesParam believed{this, "[--believed ENEMIES]",
                        "What the players believe of them. The truth is then sealed"};
  AssaultParam assault{this};

  void Run(Call& call) const {
    Posting{assault.Chosen(call), call[position], pb::PostEnemies::ADD}.Write(call, call[enemy],
                                                                              call.Maybe(believed));
  }
};

struct AssaultThin : AtPosition {
  EnemiesParam enemy{this, "--enemy ENEMIES",
                     "Those who leave. At a hidden position this is sealed"};
  EnemiesParam believed{this, "[--believed ENEMIES]", "Those who are believed to leave"};
  AssaultParam assault{this};

  void Run(Call& call) const {
    Posting{assault.Chosen(call), call[position], pb::PostEnemies::THIN}.Write(
        call, call[enemy], call.Maybe(believed));
  }
};

struct AssaultIntel : AtPosition {
  EnemiesParam believed{this, "--believed ENEMIES", "All that is now believed to be there"};
  AssaultParam assault{this};

  void Run(Call& call) const {
    const Posting posting{assault.Chosen(call), call[position], pb::PostEnemies::SCOUT};
    call.Write(posting.InPublic(call, call[believed], /*believed=*/true));
  }
};

struct AssaultEngage : AtPosition {
  SubjectParam<Unit> units{this, "UNIT...",
                           "The highest tier fights each portion; of equals, the first named"};
  ChoiceParam<pb::Engage::Prevent> prevent{
      this, "[--prevent WHEN]",
      "When to spend action points on keeping a tier: best (the default), always, never or ask",
      "best always never ask"};
  NameParam answers{this, "[--answers Y,N]",
                    "With --prevent ask: yes or no for each drop so far. A terminal asks for them"};
  SwitchParam truth{this, "[--true]", "With --dry-run: forecast against the true strength"};
  AssaultParam assault{this};

  // Plays the engagement through, and refuses with a question at the first drop that has no answer.
  void TakeAnswers(Call& call, pb::Engage& order, int points) const {
    const std::vector<std::string> given = Split(Fold(call[answers]), ", ");
    FightPortions(
        TroopsIn(call.view(), order), points, call.view().rules(),
        [&](const Portion& portion, const Outcome& so_far) {
          if (order.answers_size() < std::ssize(given)) {
            const std::optional<bool> yes = ParseYesOrNo(given[order.answers_size()]);
            if (!yes) call.Misuse("Each answer is y or n.");
            order.add_answers(*yes);
            return *yes;
          }
          const std::string prompt = fmt::format(
              "{} takes out {}, with {} to go, and would be {}. Spend 1 of its {} to stay {}?",
              call.view().NameOf(order.units(static_cast<int>(portion.troop))),
              Count(portion.points, "point"), so_far.points_left, TierName(portion.tier - 1),
              Count(so_far.troops[portion.troop].ap, "action point"), TierName(portion.tier));
          Remedy remedy("Nothing was written. Add your answer to the others, and send it again.");
          remedy.question = {.prompt = prompt};
          Refuse(prompt, remedy, Code::kQuestion, answers.Key());
        });
  }

  void Run(Call& call) const {
    if (call[truth] && !call.dry_run()) {
      call.Misuse("--true goes with --dry-run. A real engagement always meets the truth.");
    }
    if (call.Has(answers) && call[prevent] != pb::Engage::ASK) {
      call.Misuse("--answers goes with --prevent ask.");
    }
    call.CheckMayShowTruth();

    pb::Command command;
    pb::Engage& order = *command.mutable_engage();
    order.set_prevent(call[prevent]);
    order.set_assault(assault.Chosen(call));
    const Position target = AssaultState(call, order.assault()).PositionNamed(call[position]);
    order.set_position(target.id);
    std::vector<Id> present = call.AllNamed(units);
    order.mutable_units()->Add(present.begin(), present.end());
    present.push_back(order.assault());

    const pb::Uncovered uncovered =
        Uncover(target, call.StrengthChanges(order.assault()), call.DateForAll(present));
    const Enemies there = Enemies::From(uncovered.truth());
    if (call.dry_run()) {
      call.Hush();
      const KnownStrength known =
          call[truth] ? KnownStrength{.enemies = there, .believed = uncovered.lost()}
                      : PublicStrength(call.view(), order.assault(), target);
      call.report().Heading("A forecast for {}{}", target.name,
                            known.believed ? ", against its believed strength" : "");
      ForecastEngagement(call.view(), order, known.enemies, call.report());
    } else {
      if (order.prevent() == pb::Engage::ASK) TakeAnswers(call, order, there.points());
      for (const EntryNumber secret : uncovered.secrets()) {
        if (call.books().history().RevealOf(secret)) continue;
        call.Write({.command = RevealCommand(call.books().history(), secret), .note = ""});
      }
    }
    call.Write(command, order.assault());
  }
};

struct AssaultCover : Params {
  NumberParam surges{this,
                     "--surges N",
                     "From 1 to 4: it lasts a round for each",
                     "The healing surges of a short rest",
                     1,
                     4};
  AssaultParam assault{this};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_cover()->set_assault(assault.Chosen(call));
    command.mutable_cover()->set_surges(call[surges]);
    call.Write(command, command.cover().assault());
  }
};

struct AssaultClose : Params {
  AssaultParam assault{this, "[ASSAULT]"};
  SwitchParam won{this, "[--won]", "It was won"};
  SwitchParam lost{this, "[--lost]", "It was lost"};
  TextParam consequences{this, "[--consequence TEXT]...", "A note on what came of it"};

  void Run(Call& call) const {
    const Id id = assault.Chosen(call);
    pb::Command command;
    command.mutable_close_assault()->set_assault(id);
    if (const auto result = call.Either(won, lost)) {
      command.mutable_close_assault()->set_won(*result);
    }
    call.Write(command, id);

    for (const std::string& text : call.All(consequences)) {
      command.mutable_note()->set_subject(id);
      command.mutable_note()->set_text(text);
      call.Write(command, id);
    }
  }
};

}  // namespace

Topic AssaultsTopic() {
  return {"Assaults",
          {
              Row<AssaultOpen>("assault open", kRefereePlays, "Open an assault",
                               R"(assault open "Black Keep" --party Lanterns)"),
              Row<AssaultPost>("assault post", kRefereePlays,
                               "Post enemies at a position, or reinforce it",
                               R"(assault post Gate --enemy "5 elites" --believed "2 elites")",
                               "Reinforcements to a hidden position are sealed too."),
              Row<AssaultIntel>("assault intel", kRefereePlays,
                                "Update a believed strength after scouting",
                                R"(assault intel Gate --believed "4 elites")"),
              Row<AssaultThin>("assault thin", kRefereePlays,
                               "Draw enemies away from a position, as by a rumour",
                               R"(assault thin Gate --enemy "1 elite")"),
              Row<AssaultEngage>("assault engage", kRefereePlays, "Send units against a position",
                                 R"(assault engage Gate "Reed Archers" --dry-run)",
                                 "It reveals a hidden strength first."),
              Row<AssaultCover>("assault cover", kRefereePlays,
                                "Take a short rest behind a unit that survived",
                                "assault cover --surges 2"),
              Row<AssaultClose>("assault close", kRefereePlays, "Close an assault",
                                "assault close --won",
                                "The party's units that were not sent heal a tier, and points left "
                                "on those that were sent lapse."),
          }};
}

}  // namespace muster
