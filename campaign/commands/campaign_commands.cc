#include <fmt/format.h>

#include "campaign/calendars/calendar_file.h"
#include "campaign/call.h"
#include "campaign/commands/interface_commands.h"
#include "campaign/commands/topics.h"
#include "campaign/files/new_campaign.h"
#include "campaign/help.h"
#include "projections/story/story.h"
#include "rules/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

// Whether a month of training, by this calendar, would be anything like a month.
bool HasTrueMonths(const Calendar& calendar, Day today) {
  const Day month = calendar.AddMonths(today, 0);
  const int days = (calendar.AddMonths(month, 12).number - month.number) / 12;
  return days >= 20 && days <= 45;
}

void SayCredit(std::string_view preset, Report& report) {
  if (!CreditFor(preset).empty()) report.Say("{}", CreditFor(preset));
}

struct InitCampaign : Params {
  PathParam folder{this, "[DIR]", "Its folder; otherwise the working folder"};
  NameParam name{this, "[--name NAME]", "Its name; otherwise the folder's"};
  PathParam calendar{
      this, "[--calendar PRESET|FILE]",
      "gregorian (the default), harptos, greyhawk, golarion, golarion-1e, eberron, exandria, or a "
      "JSON export from Simple Calendar, Fantasy-Calendar or Calendarium",
      CalendarPresetNames};
  NameParam calendar_name{this, "[--calendar-name NAME]",
                          "Which calendar, if that file has several"};
  DateParam date{this, "[--date DATE]", "The first day in the world"};
  NameParam tables{this, "[--tables lotfp|bx|5e]", "The XP table and the coins; lotfp by default",
                   "lotfp bx 5e"};
  TextParam seed{this, "[--seed TEXT]",
                 "Makes the dice repeatable, for tests. Whoever knows it can foresee them"};
  NameParam by{this, "[--by NAME]", "Who is entering it"};

  DatedCalendar ChosenCalendar(Query& query) const {
    const std::string choice = query.Typed(calendar, "gregorian");
    if (std::optional<DatedCalendar> preset = CalendarPreset(choice)) {
      if (query.Has(calendar_name)) {
        query.Misuse("--calendar-name chooses among the calendars of a --calendar FILE.");
      }
      if (preset->data.name() == "gregorian") preset->today = RealDay(query.caller().now);
      return *std::move(preset);
    }
    if (!std::filesystem::exists(query[calendar])) {
      const std::vector<std::string> names = calendar.Choices();
      Refuse(fmt::format("\"{}\" is neither a calendar that Muster knows nor a file.",
                         Shorten(choice)),
             fmt::format("{}The presets are {}.", Suggestion(choice, names), Listed(names)),
             Code::kUnknown, calendar.Key());
    }
    return ReadCalendarFile(ReadFile(query[calendar], kMaxCalendarBytes),
                            query.Maybe(calendar_name));
  }

  void Run(Query& query) const {
    const std::filesystem::path where = query.Maybe(folder).value_or(".");
    const DatedCalendar chosen = ChosenCalendar(query);
    const Calendar days(chosen.data);
    const Day today =
        query.Has(date) ? ParseDate(query.Typed(date), {days}, chosen.today) : chosen.today;
    const bool true_months = HasTrueMonths(days, chosen.today);

    pb::Command command;
    pb::Init& init = *command.mutable_init();
    const std::string folder_name =
        (std::filesystem::absolute(where) / "").lexically_normal().parent_path().filename();
    init.set_name(
        query.Typed(name, folder_name.empty() ? "The campaign" : Shorten(Printable(folder_name))));
    *init.mutable_calendar() = chosen.data;
    init.set_today(today.number);
    for (pb::Rule& rule : StartingRules(query.Typed(tables, "lotfp"))) {
      if (rule.name() == "month-days" && !true_months) rule.set_value("30");
      *init.add_rules() = rule;
    }

    const auto secret = query.Has(seed) ? std::optional(query.Find(seed)->value()) : std::nullopt;
    HeldReport story;
    MakeCampaign(where, [&](Campaign& campaign) {
      campaign.Rekey(command, secret, query.Author(), query.caller().now);
      View view(campaign.books(), {}, /*sees_sealed=*/true);
      Report report(story);
      Story(view.Read(kCampaign), view.lexicon()).Tell(report);
      report.Field("key", "", campaign.PublicKey().ToString());
    });

    Report& report = query.report();
    story.Release(report.sink());
    if (!true_months) {
      report.Say(
          "This calendar's months are nothing like a month, so the house rule month-days is 30: a "
          "month of training takes 30 days.");
    }
    SayCredit(query[tables], report);
    report.Field("entries", "", Cell::List({Cell::Link(kCampaign)}));
    report.Say(
        "Next: {}",
        Cell::Command((query.Has(folder) ? fmt::format("cd {} && ", Quoted(where.string())) : "") +
                      "muster character add NAME --class fighter --level 4"));
  }
};

struct ShowRules : Params {
  static void Run(Query& query) {
    query.report().Table(
        {"rules", ""},
        {{"name", "Rule"}, {"meaning", "Meaning"}, {"value", "Value"}, {"choices", ""}},
        {.principal = true});
    for (const RuleRow& row : RuleRows(query.view().rules())) {
      const auto [off, on] = row.choices;
      query.report().Row({row.name, row.meaning, row.show(query.view().rules()),
                          on.empty() ? Cell::List({}) : Cell::List({off, on})});
    }
    query.report().Say("{} changes one, for later entries only.",
                       Cell::Command("muster rules set NAME VALUE"));
  }
};

std::vector<std::string> RuleNames() {
  std::vector<std::string> names = {"tables"};
  for (const RuleRow& row : RuleRows({})) names.emplace_back(row.name);
  return names;
}

struct SetHouseRule : Params {
  NameParam name{this, "NAME",
                 "A rule from `muster rules`; xp.CLASS for a class's levels; or `tables` to take "
                 "all of lotfp, bx or 5e",
                 RuleNames};
  TextParam value{this, "VALUE", "In the form that `muster rules` shows"};

  void Run(Call& call) const {
    pb::Command command;
    command.mutable_set_rule()->set_name(call[name]);
    command.mutable_set_rule()->set_value(call[value]);
    const std::string before = call.books().rules().Money(Amount::Whole(100));
    call.Write(command);
    if (Fold(call[name]) == "tables") SayCredit(call[value], call.report());
    const std::string after = call.books().rules().Money(Amount::Whole(100));
    if (after == before) return;
    call.report().Say("Beware: every sum keeps its number, so what was {} now reads {}.", before,
                      after);
  }
};

}  // namespace

void Help::Run(Query& query) const {
  if (query.HasAny({manual, man})) {
    Refuse("The whole reference is printed only at a terminal.", "Ask for help on one command.",
           Code::kNotAllowed);
  }
  ShowHelp(query[words], query.report());
}

Topic CampaignTopic() {
  return {
      "Campaign",
      {
          Row<InitCampaign>(
              "init", kStandsAlone, "Start a campaign",
              R"(init reach --name "The Western Reach" --calendar harptos --date "1 Ches 1492")"),
          Row<ShowRules>("rules", kAnyoneViews, "Show the house rules and tables", "rules"),
          Row<SetHouseRule>("rules set", kRefereeWrites, "Change a house rule or a table",
                            "rules set gang-loss all"),
          Row<RunScriptFile>(
              "run", kLocalMaintenance, "Give the commands in a file, one a line",
              "run evening.muster",
              "Lines are quoted as in a shell, may start with `muster`, and # starts a comment. It "
              "stops at the first refusal, and earlier lines stand."),
          Row<Help>("help", {Access::kNothing, Access::kAlways},
                    "List the commands, or explain one", "help battle start"),
          Row<Completion>("completion", kStandsAlone,
                          "Print a script that lets your shell complete commands",
                          "completion bash"),
      }};
}

}  // namespace muster
