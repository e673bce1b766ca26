#include <fmt/format.h>

#include <ranges>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "campaign/files/new_campaign.h"
#include "projections/views/agenda.h"
#include "projections/views/diff.h"
#include "projections/views/month.h"
#include "proto/books.pb.h"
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

struct AdvanceTime : Params {
  TextParam count{this, "[N]", "How many"};
  NameParam unit{this, "[UNIT]", "days, weeks (of the calendar's own length), months or years",
                 "days weeks months years"};
  DateParam to{this, "[--to DATE]", "Or up to a date"};
  SwitchParam real{
      this, "[--real]",
      "Or by the real days since today last moved, times the house rule days-per-real-day"};

  Day Target(Call& call) const {
    if (call.Has(to)) return call[to];
    if (call[real]) {
      return call.reckoning().calendar.AddDays(call.today(),
                                               std::max<int64_t>(0, DaysOfRealTime(call)));
    }

    // "2 months", or "2m".
    const std::string length = call[count] + call[unit];
    const size_t letters = std::min(length.find_first_not_of("+-0123456789,"), length.size());
    const std::optional<int64_t> number = ParseCount(length.substr(0, letters));
    if (!number || letters == length.size()) {
      call.Misuse("Give a whole number, and then days, weeks, months or years.");
    }
    return call.reckoning().Add(call.today(), *number, length.substr(letters));
  }

  void Run(Call& call) const {
    call.NeedAny({count, to, real});
    call.AtMostOne({count, to, real, shared::kOn});
    const Day tomorrow{call.today().number + 1};
    Draft draft{.date = Target(call)};
    draft.command.mutable_advance();
    if (call[real] && draft.date == call.today()) {
      call.report().Say("The campaign has kept pace: today is still {}.",
                        call.view().lexicon().Date(call.today()));
    } else {
      call.Write(draft);
    }
    call.WriteDue(call.today());
    ListAppointments(call.view(), MemosFor(call.view(), tomorrow, call.today()),
                     {"passed", "Fell due"}, {}, call.report());
    call.report().Field("today", "", call.view().lexicon().Date(call.today()));
  }
};

struct ShowDate : Params {
  DateParam date{this, "[DATE]", R"(Such as +40d or "Midsummer 1492")"};

  void Run(Query& query) const {
    View& view = query.view();
    const Day day = query.Maybe(date, view.today()).value_or(view.today());
    const Cell text = view.lexicon().Date(day);
    const std::string weekday = view.lexicon().calendar().WeekdayName(day);
    const int64_t away = int64_t{day.number} - view.today().number;

    Report& report = query.report();
    report.Field("date", "", text);
    report.Field("day", "", day.number);
    report.Field("weekday", "", weekday);
    if (view.for_screen()) ShowSpan(view, report);
    report.Say("{}{}{}{}", weekday, weekday.empty() ? "" : ", ", text,
               away == 0 ? ""
                         : fmt::format(" ({} {})", Count(std::abs(away), "day"),
                                       away > 0 ? "from today" : "ago"));
  }
};

struct ShowCalendar : Params {
  DateParam date{this, "[DATE]", "A month, or any day of it; otherwise today's"};
  SwitchParam days{this, "[--days]", "Only list its days, each with its place in the grid"};
  SwitchParam all{this, "[--all]", "Show every row"};

  void Run(Query& query) const {
    const Day day =
        query.Maybe(date, query.today(), /*month_will_do=*/true).value_or(query.view().today());
    if (query[days]) return ListDays(query.view(), day, query.report());
    ShowMonth(query.view(), day, query.preview() * 2, query.report());
  }
};

struct DiffDates : Params {
  DateParam from{this, "FROM", "A date"};
  DateParam to{this, "TO", "Another"};
  SubjectParam<> name{this, "[NAME]", "Only for this subject"};
  SwitchParam all{this, "[--all]", "Show every row"};

  void Run(Query& query) const {
    View before = query.ViewAt({.at = query[from]});
    View after = query.ViewAt({.at = query[to]});
    ShowDiff(before, after, query[name], query.preview(), query.report());
  }
};

struct Fork : Params {
  PathParam folder{this, "DIR", "The copy's folder"};
  DateParam date{this, "[--at DATE]", "Rewind the copy to that date"};
  TextParam reason{this, "[--reason TEXT]", "Why"};
  NameParam by{this, "[--by NAME]", "Who is entering it"};

  // Takes it back to the end of the date, if anything came after that.
  void Rewind(Query& query, Campaign& fork) const {
    const Day day = query[date];
    bool later = fork.books().today() > day;
    fork.books().history().Scan(MentionsOf(kWorld), kLastDay, [&](const Trace& trace) {
      later |= trace.date > day && !trace.is_void;
      return !later && trace.date > day;
    });
    if (!later) return;

    pb::Request request;
    request.set_command("rewind");
    request.set_author(query.Author());
    AddArgument(request, "DATE", query.Typed(date));
    AddArgument(request, "--reason", "the fork starts here");
    HeldReport unheard;
    fork.Handle(request, query.caller(), unheard);
  }

  void Run(Query& query) const {
    MakeCampaign(query[folder], [&](Campaign& fork) {
      query.records().CopyInto(fork, query.report());
      fork.Adopt(query.Typed(reason, "a fork"), query.Author(), query.caller().now);
      if (query.Has(date)) Rewind(query, fork);
    });
    query.report().Field("folder", "", query.Typed(folder));
    query.report().Say(
        "{} is a campaign of its own now, with its own dice and key. This one is unchanged.",
        query.Typed(folder));
  }
};

}  // namespace

Topic TimeTopic() {
  return {"Time",
          {
              Row<AdvanceTime>("advance", kRefereePlays,
                               "Move today forward, and write what falls due", "advance 2 months"),
              Row<ShowDate>("date", kAnyoneViews, "Show today, or work out a date", "date +40d"),
              Row<ShowCalendar>("calendar", kAnyoneViews, "Draw a month, with what happened in it",
                                R"(calendar "Ches 1492")"),
              Row<DiffDates>("diff", kAnyoneReads, "Show what changed between two dates",
                             R"(diff "1 Ches 1492" today Aldric)"),
              Row<Fork>("fork", kLocalCopy,
                        "Copy the campaign for a what-if, with new dice and a new key",
                        R"(fork what-if --at "30 Tarsakh 1492")"),
          }};
}

}  // namespace muster
