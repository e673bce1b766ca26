#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/files/copies.h"
#include "projections/views/diff.h"
#include "projections/views/month.h"
#include "rules/text.h"

namespace muster {
namespace {

// A computer whose battery has run down thinks that it is 1970, and an entry made then says so.
void CheckClock(Books& books, const pb::Entry& kept, int64_t now) {
  constexpr int64_t kDay = int64_t{24} * 60 * 60;
  constexpr int64_t kLongestPause = kDay * 3'650;
  constexpr EntryNumber kLookBack = 200;
  const auto ran_backwards = [&](EntryNumber earlier) {
    const int64_t time = books.history().Read(earlier).time();
    return time - kDay > kept.time() && time <= now;
  };
  const auto earlier =
      std::views::iota(std::max(kept.number(), kLookBack + 1) - kLookBack, kept.number());
  if (kept.time() > now - kLongestPause && kept.time() < now + kDay && !ran_backwards(kCampaign) &&
      std::ranges::none_of(earlier, ran_backwards)) {
    return;
  }
  Refuse(fmt::format("Today last moved in entry {}, when the computer's clock said {}, and now it "
                     "says {}. One of those must be wrong.",
                     kept.number(), RealTime(kept.time()), RealTime(now)),
         "Check the clock. Then give the days yourself, as in `muster advance 7 days`, and --real "
         "will count from there.");
}

// Whole days are counted from a fixed point, so that no fraction is lost between one call and the
// next.
int64_t DaysOfRealTime(Call& call) {
  const pb::Entry kept = call.books().LastTimeKept();
  CheckClock(call.books(), kept, call.caller().now);
  const int64_t pace = call.books().rules().days_per_real_day.hundredths;
  const auto count = [&](int64_t time) { return RealDay(time).number * pace / 100; };
  return count(call.caller().now) - count(kept.time());
}

Day AdvanceTarget(Call& call) {
  Books& books = call.books();
  if (call.Has("--to")) return call.Date("--to");
  if (call.Has("--real")) {
    return books.calendar().AddDays(books.today(), std::max<int64_t>(0, DaysOfRealTime(call)));
  }
  // "2 months", or "2m".
  const std::string length = call.Text("N") + call.Text("UNIT");
  const size_t unit = std::min(length.find_first_not_of("+-0123456789,"), length.size());
  const std::optional<int64_t> count = ParseCount(length.substr(0, unit));
  if (!count || unit == length.size()) {
    call.Misuse("Give a whole number, and then days, weeks, months or years.");
  }
  return books.reckoning().Add(books.today(), *count, length.substr(unit));
}

void AdvanceTime(Call& call) {
  call.NeedAny({"N", "--to", "--real"});
  call.AtMostOne({"N", "--to", "--real", "--on"});
  Draft draft{.date = AdvanceTarget(call)};
  draft.command.mutable_advance();
  if (call.Has("--real") && draft.date == call.books().today()) {
    call.report().Say("The campaign has kept pace: today is still {}.",
                      call.view().lexicon().Date(call.books().today()));
  } else {
    call.Write(draft);
  }
  call.WriteMonths(call.books().today());
  call.report().Field("today", "", call.view().lexicon().Date(call.books().today()));
}

void ShowDate(Call& call) {
  View& view = call.view();
  const Day day = call.Has("DATE")
                      ? ParseDate(call.Text("DATE"), call.books().reckoning(), view.today())
                      : view.today();
  const Cell date = view.lexicon().Date(day);
  const std::string weekday = call.books().calendar().WeekdayName(day);
  const int64_t away = int64_t{day.number} - view.today().number;
  call.report().Field("date", "", date);
  call.report().Field("day", "", day.number);
  call.report().Field("weekday", "", weekday);
  call.report().Say("{}{}{}{}", weekday, weekday.empty() ? "" : ", ", date,
                    away == 0 ? ""
                              : fmt::format(" ({} {})", Count(std::abs(away), "day"),
                                            away > 0 ? "from today" : "ago"));
}

void ShowCalendar(Call& call) {
  const Day day = call.Has("DATE") ? ParseDate(call.Text("DATE"), call.books().reckoning(),
                                               call.books().today(), {.month_will_do = true})
                                   : call.view().today();
  ShowMonth(call.view(), day, call.preview() * 2, call.report());
}

void DiffDates(Call& call) {
  View before(call.books(), {.at = call.Date("FROM")}, /*sees_sealed=*/false);
  View after(call.books(), {.at = call.Date("TO")}, /*sees_sealed=*/false);
  ShowDiff(before, after, call.Named("NAME"), call.preview(), call.report());
}

}  // namespace

Topic TimeTopic() {
  const Param all{"[--all]", "Show every row"};
  return {
      "Time",
      {
          {"advance",
           kRefereePlays,
           "Move today forward, and write the training that falls due",
           {{"[N]", "How many"},
            {"[UNIT]", "days, weeks (of the calendar's own length), months or years"},
            {"[--to DATE]", "Or up to a date"},
            {"[--real]",
             "Or by the real days since today last moved, times the house rule days-per-real-day"}},
           "advance 2 months",
           AdvanceTime},
          {"date",
           kAnyoneViews,
           "Show today, or work out a date",
           {{"[DATE]", "Such as +40d or \"Midsummer 1492\""}},
           "date +40d",
           ShowDate},
          {"calendar",
           kAnyoneViews,
           "Draw a month, with what happened in it",
           {{"[DATE]", "A month, or any day of it; otherwise today's"}, all},
           R"(calendar "Ches 1492")",
           ShowCalendar},
          {"diff",
           kAnyoneReads,
           "Show what changed between two dates",
           {{"FROM", "A date"}, {"TO", "Another"}, {"[NAME]", "Only for this subject"}, all},
           R"(diff "1 Ches 1492" today Aldric)",
           DiffDates},
          {"fork",
           {.needs = Access::kLog, .role = Role::kReferee, .local = true},
           "Copy the campaign for a what-if, with new dice and a new key",
           {{"DIR", "The copy's folder"},
            {"[--at DATE]", "Rewind the copy to that date"},
            {"[--reason TEXT]", "Why"},
            {"[--by NAME]", "Who is entering it"}},
           R"(fork what-if --at "30 Tarsakh 1492")",
           Fork},
      }};
}

}  // namespace muster
