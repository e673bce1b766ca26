#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/campaign.h"
#include "campaign/commands/topics.h"
#include "projections/story/story.h"
#include "projections/views/accounts.h"
#include "projections/views/dice_stats.h"
#include "projections/views/leaderboard.h"
#include "projections/views/log_view.h"
#include "projections/views/status.h"
#include "projections/views/trend.h"
#include "rules/calendar/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr int kLogPage = 30;

void Status(Call& call) {
  call.AtMostOne({"--soldier", "--fallen"});
  View& view = call.view();
  if (!call.Has("NAME")) {
    if (call.Has("--soldier") || call.Has("--fallen")) call.Misuse("Name the army too.");
    return ShowCampaign(view, call.preview() * 3, call.report());
  }
  if (view.FindNamed(call.Text("NAME")) == nullptr &&
      ShowPlayer(view, call.Text("NAME"), call.report())) {
    return;
  }
  const Subject& subject = view.Named(call.Text("NAME"));
  if (call.Has("--soldier") || call.Has("--fallen")) subject.As<Army>();
  if (call.Has("--soldier")) {
    return ShowSoldier(view, subject, call.SoldierNumber("--soldier"), call.report());
  }
  if (call.Has("--fallen")) return ShowFallen(view, subject, call.preview(), call.report());
  call.CheckMayShowTruth();
  ShowSubject(view, subject, {.preview = call.preview(), .truth = call.Has("--true")},
              call.report());
}

std::vector<std::string> ChosenKinds(Call& call) {
  const std::vector<std::string> known = EntryKinds();
  std::vector<std::string> kinds;
  for (const std::string& value : call.All("--kind")) {
    for (const std::string& kind : Split(Fold(value), ",")) {
      if (std::ranges::count(known, kind) == 0) {
        Refuse(fmt::format("There is no kind of entry called \"{}\".", Shorten(kind)),
               fmt::format("{}The kinds are {}.", Suggestion(kind, known), Listed(known)));
      }
      kinds.push_back(kind);
    }
  }
  return kinds;
}

// With voided entries asked for, a subject that was itself voided can be named.
Id LogSubject(Call& call) {
  if (call.Has("--void") && call.Has("NAME") &&
      call.view().FindNamed(call.Text("NAME")) == nullptr) {
    const std::vector<Id> ids = call.books().directory().EverNamed(call.Text("NAME"));
    if (!ids.empty()) return ids.front();
  }
  return call.Named("NAME");
}

void ShowEntries(Call& call) {
  if (call.Has("--raw")) {
    for (const char* filter :
         {"NAME", "--kind", "--from", "--to", "--played", "--search", "--at"}) {
      call.AtMostOne({"--raw", filter});
    }
    return call.campaign().ledger().log().ForEach(
        1, call.view().last_entry(),
        [&](EntryNumber, std::string_view bytes) { call.report().Verbatim(Base64(bytes) + "\n"); });
  }
  LogFilter filter{.subject = LogSubject(call),
                   .kinds = ChosenKinds(call),
                   .search = call.Text("--search"),
                   .with_void = call.Has("--void"),
                   .latest = call.Has("--all") ? 0 : kLogPage};
  if (call.Has("--from")) filter.from = call.Date("--from");
  if (call.Has("--to")) filter.to = call.Date("--to");
  if (call.Has("--played")) {
    filter.played = ParseDate(call.Text("--played"), {Gregorian()}, RealDay(call.caller().now));
  }
  ShowLog(call.view(), filter, call.report());
}

void Balance(Call& call) {
  const std::string tally = Fold(call.Text("--tally"));
  if (!call.Has("NAME")) return ShowBalances(call.view(), tally, call.preview(), call.report());
  ShowStatement(call.view(), call.Named("NAME"), tally, call.preview(), call.report());
}

void Trend(Call& call) {
  ShowTrend(call.view(), call.view().Named(call.Text("NAME")), call.preview(), call.report());
}

void Leaderboard(Call& call) {
  ShowLeaderboard(call.view(), call.Text("BOARD"), call.Has("--all"), call.report());
}
void DiceStats(Call& call) { ShowDiceStats(call.view(), call.Named("NAME"), call.report()); }

}  // namespace

Topic ReadingTopic() {
  const Param all{"[--all]", "Show every row. --json and --csv always do"};
  static const std::string boards = fmt::format("{}, or any tally", fmt::join(kLeaderboards, ", "));
  return {"Reading",
          {
              {"status",
               kAnyoneViews,
               "Show the campaign at a glance, or one thing in it",
               {{"[NAME]",
                 "A player, character, party, army, unit, place, battle, assault or game session"},
                {"[--soldier N]", "One soldier's service record"},
                {"[--fallen]", "An army's dead and departed"},
                {"[--true]", "An assault's true strengths, for the referee"},
                all},
               R"(status "Iron Company" --at "5 Tarsakh 1492")",
               Status},
              {"log",
               kAnyoneViews,
               "List what has happened",
               {{"[NAME]", "Only the entries that touch this subject"},
                {"[--kind KIND]...",
                 "Such as roll, pay, award, battle, train, session, note or sealed"},
                {"[--from DATE]", "From this in-world date"},
                {"[--to DATE]", "Up to this one"},
                {"[--played REAL-DATE]", "Entered on that real date"},
                {"[--search TEXT]", "With these words"},
                {"[--void]", "With the voided entries too"},
                all,
                {"[--raw]", "The stored bytes of every entry, in base64, one a line"}},
               "log Aldric --kind pay",
               ShowEntries},
              {"balance",
               kAnyoneViews,
               "Show everyone's tallies, or one holder's with a statement",
               {{"[NAME]", "The holder"}, {"[--tally NAME]", "Only this tally"}, all},
               "balance Aldric",
               Balance},
              {"trend",
               kAnyoneViews,
               "Chart an army's strength, or a purse, over time",
               {{"NAME", "An army, a character or a party"}, all},
               "trend Aldric",
               Trend},
              {"leaderboard",
               kAnyoneViews,
               "Rank characters, armies or soldiers",
               {{"BOARD", boards}, all},
               "leaderboard kills",
               Leaderboard},
              {"dice-stats",
               kAnyoneViews,
               "Show whether the dice have been fair, and who has been lucky",
               {{"[NAME]", "Only this character's or army's dice"}},
               "dice-stats",
               DiceStats},
          }};
}

}  // namespace muster
