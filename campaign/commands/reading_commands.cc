#include <fmt/format.h>

#include "campaign/commands/topics.h"
#include "campaign/query.h"
#include "projections/views/accounts.h"
#include "projections/views/dice_stats.h"
#include "projections/views/games.h"
#include "projections/views/inventory.h"
#include "projections/views/leaderboard.h"
#include "projections/views/log_view.h"
#include "projections/views/status.h"
#include "projections/views/trend.h"
#include "rules/decide.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr int kLogPage = 30;

struct AllRowsParam : SwitchParam {
  explicit AllRowsParam(Params* command)
      : SwitchParam(command, shared::kAll.synopsis, "Show every row. --json and --csv always do") {}
};

void ShowHistory(View& view, const Subject& subject, Report& report) {
  constexpr int kLatest = 12;
  ShowTrend(view, subject, /*stretches=*/0, report);
  ListEntries(view, {"history", "Latest entries"},
              SelectEntries(view, {.subject = subject.id, .latest = kLatest}), {}, report);
}

struct Status : Params {
  SubjectParam<> name{this, "[NAME]",
                      "A player, character, party, army, unit, place, battle, assault, game "
                      "session, upkeep or item"};
  SoldierParam soldier{this, "[--soldier N]", "One soldier's service record"};
  SwitchParam fallen{this, "[--fallen]", "An army's dead and departed"};
  SwitchParam truth{this, "[--true]",
                    "An assault's true strengths, or an item's secret, for the referee"};
  SwitchParam history{this, "[--history]", "With its chart and its latest entries"};
  AllRowsParam all{this};

  // False if the name is a subject's, or nothing's.
  bool ShowWhatIsNoSubject(Query& query) const {
    View& view = query.view();
    const std::string typed = query.Typed(name);
    if (typed.empty() || view.FindNamed(typed) != nullptr) return false;
    if (const auto plan = view.books().arrangements().PlanNamed(typed, view.moment().as_of)) {
      ShowPlan(view, *plan, query.report());
    } else if (const auto item = view.books().catalogue().Find(typed, view.moment())) {
      ShowItem(view, *item, query[truth], query.preview(), query.report());
    } else if (const auto cast = CastByPlayer(view).extract(query.PlayerNamed(typed).id)) {
      ShowPlayer(view, cast.mapped(), query.report());
    } else {
      return false;
    }
    return true;
  }

  void Run(Query& query) const {
    query.AtMostOne({soldier, fallen});
    View& view = query.view();
    if (!query.Has(name)) {
      if (query.HasAny({soldier, fallen})) query.Misuse("Name the army too.");
      return ShowCampaign(view, query.preview() * 3, query.report());
    }
    query.CheckMayShowTruth();
    if (ShowWhatIsNoSubject(query)) return;

    const Subject& subject = view.Get(query[name]);
    if (query.HasAny({soldier, fallen})) subject.As<Army>();
    if (query.Has(soldier)) return ShowSoldier(view, subject, query[soldier], query.report());
    if (query[fallen]) return ShowFallen(view, subject, query.preview(), query.report());
    ShowSubject(view, subject,
                {.preview = query.preview(), .sealed_notes = query[history], .truth = query[truth]},
                query.report());
    if (query[history]) ShowHistory(view, subject, query.report());
  }
};

std::vector<std::string> KindWords() {
  std::vector<std::string> words;
  for (int kind = pb::Created::CHARACTER; kind <= pb::Created::Kind_MAX; ++kind) {
    words.push_back(KindWord(static_cast<Kind>(kind)));
  }
  return words;
}

struct ListNames : Params {
  ChoiceParam<Kind, pb::Created::CHARACTER> kinds{
      this, "[KIND]...", "Only those of this kind, such as character or army", KindWords};
  SwitchParam ended{this, "[--ended]",
                    "With the battles, assaults, game sessions, upkeep and armies that are over"};

  void Run(Query& query) const {
    const std::vector<Kind> wanted = query.All(kinds);
    View& view = query.view();
    query.report().Table({"names", ""}, {{"id", ""}, {"name", "Name"}, {"kind", "Kind"}},
                         {.principal = true});
    for (int number = pb::Created::CHARACTER; number <= pb::Created::Kind_MAX; ++number) {
      const auto kind = static_cast<Kind>(number);
      if (!wanted.empty() && std::ranges::count(wanted, kind) == 0) continue;
      for (const Id id : view.All(kind, query[ended])) {
        query.report().Row({id, view.lexicon().Name(id), KindWord(kind)});
      }
    }
  }
};

struct ShowEntries : Params {
  SubjectParam<> name{this, "[NAME]", "Only the entries that touch this subject"};
  NameParam kinds{this, "[--kind KIND]...",
                  "Such as roll, pay, award, battle, train, session, note or sealed", CommandWords};
  NameParam except{this, "[--except KIND]...", "Leave out these kinds, such as upkeep and due",
                   CommandWords};
  DateParam from{this, "[--from DATE]", "From this in-world date"};
  DateParam to{this, "[--to DATE]", "Up to this one"};
  RealDateParam played{this, "[--played REAL-DATE]", "Entered on that real date"};
  TextParam search{this, "[--search TEXT]", "With these words"};
  SwitchParam with_void{this, "[--void]", "With the voided entries too"};
  NumberParam latest{
      this, "[--latest N]", "That many of the latest; 30 if not given", "The number of entries",
      1,    kMaxRows};
  AllRowsParam all{this};
  SwitchParam raw{this, "[--raw]", "The stored bytes of every entry, in base64, one a line"};

  static std::vector<std::string> ChosenKinds(Query& query, const NameParam& kinds) {
    std::vector<std::string> chosen;
    for (const std::string& value : query.All(kinds)) {
      const std::vector<std::string> known = kinds.Choices();
      for (const std::string& kind : Split(Fold(value), ",")) {
        if (std::ranges::count(known, kind) == 0) {
          Refuse(fmt::format("There is no kind of entry called \"{}\".", Shorten(kind)),
                 fmt::format("{}The kinds are {}.", Suggestion(kind, known), Listed(known)),
                 Code::kUnknown, kinds.Key());
        }
        chosen.push_back(kind);
      }
    }
    return chosen;
  }

  // With voided entries asked for, a subject that was itself voided can be named.
  Id ChosenSubject(Query& query) const {
    if (query[with_void] && query.Has(name) &&
        query.view().FindNamed(query.Typed(name)) == nullptr) {
      const std::vector<Id> ids = query.view().books().directory().EverNamed(query.Typed(name));
      if (!ids.empty()) return ids.front();
    }
    return query[name];
  }

  void Run(Query& query) const {
    if (query[raw]) {
      for (const Param& filter :
           Query::ParamList{name, kinds, except, from, to, played, search, shared::kAt}) {
        query.AtMostOne({raw, filter});
      }
      return query.records().ForEachEntry(query.view().last_entry(), [&](std::string_view bytes) {
        query.report().Verbatim(Base64(bytes) + "\n");
      });
    }
    LogFilter filter{.subject = ChosenSubject(query),
                     .kinds = ChosenKinds(query, kinds),
                     .except = ChosenKinds(query, except),
                     .search = query[search],
                     .with_void = query[with_void],
                     .latest = query.Maybe(latest).value_or(query[all] ? 0 : kLogPage)};
    filter.from = query.Maybe(from).value_or(kFirstDay);
    filter.to = query.Maybe(to).value_or(kLastDay);
    filter.played = query.Maybe(played);
    ShowLog(query.view(), filter, query.report());
  }
};

struct Balance : Params {
  SubjectParam<> holder{this, "[NAME]", "The holder"};
  NameParam tally{this, "[--tally NAME]", "Only this tally"};
  AllRowsParam all{this};

  void Run(Query& query) const {
    const std::string only = Fold(query[tally]);
    if (!query.Has(holder)) {
      return ShowBalances(query.view(), only, query.preview(), query.report());
    }
    ShowStatement(query.view(), query[holder], only, query.preview(), query.report());
  }
};

struct Trend : Params {
  SubjectParam<> name{this, "NAME", "An army, a character or a party"};
  AllRowsParam all{this};

  void Run(Query& query) const {
    ShowTrend(query.view(), query.view().Get(query[name]), query.preview(), query.report());
  }
};

std::vector<std::string> BoardNames() { return {kLeaderboards.begin(), kLeaderboards.end()}; }

struct Leaderboard : Params {
  std::string help = fmt::format("{}, or any tally", fmt::join(kLeaderboards, ", "));
  NameParam board{this, "BOARD", help, BoardNames};
  AllRowsParam all{this};

  void Run(Query& query) const {
    ShowLeaderboard(query.view(), query[board], query[all], query.report());
  }
};

struct DiceStats : Params {
  SubjectParam<> name{this, "[NAME]", "Only this character's or army's dice"};

  void Run(Query& query) const { ShowDiceStats(query.view(), query[name], query.report()); }
};

}  // namespace

Topic ReadingTopic() {
  return {
      "Reading",
      {
          Row<Status>("status", kAnyoneViews, "Show the campaign at a glance, or one thing in it",
                      R"(status "Iron Company" --at "5 Tarsakh 1492")"),
          Row<ListNames>("names", kAnyoneViews, "List all that can be named", "names army"),
          Row<ShowEntries>("log", kAnyoneViews, "List what has happened", "log Aldric --kind pay"),
          Row<Balance>("balance", kAnyoneViews,
                       "Show everyone's tallies, or one holder's with a statement",
                       "balance Aldric"),
          Row<Trend>("trend", kAnyoneViews, "Chart an army's strength, or a purse, over time",
                     "trend Aldric"),
          Row<Leaderboard>("leaderboard", kAnyoneViews, "Rank characters, armies or soldiers",
                           "leaderboard kills"),
          Row<DiceStats>("dice-stats", kAnyoneViews,
                         "Show whether the dice have been fair, and who has been lucky",
                         "dice-stats"),
      }};
}

}  // namespace muster
