#include <fmt/core.h>

#include "campaign/calendars/calendar_file.h"
#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/files/new_campaign.h"
#include "campaign/help/completion.h"
#include "campaign/help/help.h"
#include "campaign/help/manuals.h"
#include "projections/story/story.h"
#include "rules/text.h"

namespace muster {
namespace {

DatedCalendar ChosenCalendar(Call& call) {
  const std::string choice = call.Text("--calendar", "gregorian");
  if (std::optional<DatedCalendar> preset = CalendarPreset(choice)) {
    if (call.Has("--calendar-name")) {
      call.Misuse("--calendar-name chooses among the calendars of a --calendar FILE.");
    }
    if (preset->data.name() == "gregorian") preset->today = RealDay(call.caller().now);
    return *std::move(preset);
  }
  if (!std::filesystem::exists(choice)) {
    const std::vector<std::string> names = CalendarPresetNames();
    Refuse(
        fmt::format("\"{}\" is neither a calendar that Muster knows nor a file.", Shorten(choice)),
        fmt::format("{}The presets are {}.", Suggestion(choice, names), Listed(names)));
  }
  return ReadCalendarFile(
      ReadFile(choice, kMaxCalendarBytes),
      call.Has("--calendar-name") ? std::optional(call.Text("--calendar-name")) : std::nullopt);
}

// Whether a month of training, by this calendar, would be anything like a month.
bool HasTrueMonths(const Calendar& calendar, Day today) {
  const Day month = calendar.AddMonths(today, 0);
  const int days = (calendar.AddMonths(month, 12).number - month.number) / 12;
  return days >= 20 && days <= 45;
}

void InitCampaign(Call& call) {
  const std::filesystem::path folder = call.Text("DIR", ".");
  const DatedCalendar chosen = ChosenCalendar(call);
  const Calendar calendar(chosen.data);
  const Day today =
      call.Has("--date") ? ParseDate(call.Text("--date"), {calendar}, chosen.today) : chosen.today;
  const bool true_months = HasTrueMonths(calendar, chosen.today);

  pb::Command command;
  pb::Init& init = *command.mutable_init();
  const std::string folder_name =
      (std::filesystem::absolute(folder) / "").lexically_normal().parent_path().filename();
  init.set_name(
      call.Text("--name", folder_name.empty() ? "The campaign" : Shorten(Printable(folder_name))));
  *init.mutable_calendar() = chosen.data;
  init.set_today(today.number);
  for (pb::Rule& rule : StartingRules(call.Text("--tables", "lotfp"))) {
    if (rule.name() == "month-days" && !true_months) rule.set_value("30");
    *init.add_rules() = rule;
  }
  const auto seed =
      call.Has("--seed") ? std::optional(std::string(call.Bytes("--seed"))) : std::nullopt;
  HeldReport story;
  MakeCampaign(folder, [&](Campaign& campaign) {
    campaign.Rekey(command, seed, call.caller(), AuthorOf(call.request(), call.caller()));
    View view(campaign.books(), {}, /*sees_sealed=*/true);
    Report report(story);
    Story(view.Read(kCampaign), view.lexicon()).Tell(report);
    report.Field("key", "", campaign.PublicKey().ToString());
  });

  Report& report = call.report();
  story.Release(report.sink());
  if (!true_months) {
    report.Say(
        "This calendar's months are nothing like a month, so the house rule month-days is 30: a "
        "month of training takes 30 days.");
  }
  report.Field("entries", "", Cell::List({Cell::Link(kCampaign)}));
  report.Say(
      "Next: {}",
      Cell::Command((call.Has("DIR") ? fmt::format("cd {} && ", Quoted(folder.string())) : "") +
                    "muster character add NAME --class fighter --level 4"));
}

void ShowRules(Call& call) {
  call.report().Table({"rules", ""}, {{"name", "Rule"}, {"meaning", "Meaning"}, {"value", "Value"}},
                      {.principal = true});
  for (const RuleRow& row : RuleRows()) {
    call.report().Row({row.name, row.meaning, row.show(call.view().rules())});
  }
  call.report().Say("{} changes one, for later entries only.",
                    Cell::Command("muster rules set NAME VALUE"));
}

void SetHouseRule(Call& call) {
  pb::Command command;
  command.mutable_set_rule()->set_name(call.Text("NAME"));
  command.mutable_set_rule()->set_value(call.Text("VALUE"));
  const std::string before = call.books().rules().Money(Amount::Whole(100));
  call.Write(command);
  const std::string after = call.books().rules().Money(Amount::Whole(100));
  if (after != before) {
    call.report().Say("Beware: every sum keeps its number, so what was {} now reads {}.", before,
                      after);
  }
}

void Help(Call& call) {
  if (call.Has("--manual")) return call.report().Verbatim(ReferenceManual());
  if (call.Has("--man")) return call.report().Verbatim(ManualPage());
  ShowHelp(call.Text("COMMAND"), call.report());
}

void Completion(Call& call) { call.report().Verbatim(CompletionScript(call.Text("SHELL"))); }

}  // namespace

Topic CampaignTopic() {
  return {
      "Campaign",
      {
          {"init",
           kStandsAlone,
           "Start a campaign",
           {{"[DIR]", "Its folder; otherwise the working folder"},
            {"[--name NAME]", "Its name; otherwise the folder's"},
            {"[--calendar PRESET|FILE]",
             "gregorian (the default), harptos, greyhawk, golarion, golarion-1e, eberron, "
             "exandria, or a JSON export from Simple Calendar, Fantasy-Calendar or Calendarium"},
            {"[--calendar-name NAME]", "Which calendar, if that file has several"},
            {"[--date DATE]", "The first day in the world"},
            {"[--tables lotfp|bx]", "The XP table and the coins; lotfp by default"},
            {"[--seed TEXT]",
             "Makes the dice repeatable, for tests. Whoever knows it can foresee them"},
            {"[--by NAME]", "Who is entering it"}},
           R"(init reach --name "The Western Reach" --calendar harptos --date "1 Ches 1492")",
           InitCampaign},
          {"rules", kAnyoneViews, "Show the house rules and tables", {}, "rules", ShowRules},
          {"rules set",
           kRefereeWrites,
           "Change a house rule or a table",
           {{"NAME", "A rule from `muster rules`, or `tables` to take all of lotfp's or bx's"},
            {"VALUE", "In the form that `muster rules` shows"}},
           "rules set gang-loss all",
           SetHouseRule},
          {"run",
           {.needs = Access::kUpkeep, .role = Role::kReferee, .local = true},
           "Give the commands in a file, one a line",
           {{"FILE", "The script, or - for standard input"},
            {"[--encoding NAME]", "Such as windows-1252 or utf-16, if it is not UTF-8"}},
           "run evening.muster",
           nullptr,
           "Lines are quoted as in a shell, may start with `muster`, and # starts a comment. "
           "It stops at the first refusal, and earlier lines stand."},
          {"help",
           {.needs = Access::kNothing, .role = Role::kPlayer},
           "List the commands, or explain one",
           {{"[COMMAND]", "A command, or its first word"},
            {"[--manual]", "Print the whole reference, as Markdown"},
            {"[--man]", "The same, as a manual page"}},
           "help battle start",
           Help},
          {"completion",
           kStandsAlone,
           "Print a script that lets your shell complete commands",
           {{"SHELL", "bash, zsh or fish"}},
           "completion bash",
           Completion},
      }};
}

}  // namespace muster
