#include "campaign/calendars/calendar_file.h"

#include "tests/support/round_trip.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

const std::filesystem::path kCalendars = kSourceDir / "tests/data/calendars";

// One of the project's files, with a JSON patch of additions.
class Sample {
 public:
  explicit Sample(const std::string& name,
                  std::initializer_list<std::pair<const char*, const char*>> changes = {})
      : dated_(ReadCalendarFile(Changed(name, changes))), calendar_(dated_.data) {
    EXPECT_EQ(FirstDateMisread(dated_, 25), "") << name;
  }

  static std::string Changed(const std::string& name,
                             std::initializer_list<std::pair<const char*, const char*>> changes) {
    Json json = Json::parse(ReadFile(kCalendars / (name + ".json")));
    for (const auto& [path, value] : changes) json[Json::json_pointer(path)] = Json::parse(value);
    return json.dump();
  }

  std::string Today() const { return Whole(dated_.today); }
  std::string Date(const char* text, int days = 0) const {
    return calendar_.Format(calendar_.AddDays(Read(text), days));
  }
  std::string MonthAfter(const char* text) const {
    return calendar_.Format(calendar_.AddMonths(Read(text), 1));
  }
  std::string Weekday(const char* text) const { return calendar_.WeekdayName(Read(text)); }
  // Of the years 1 to `last`, those with that many days.
  std::vector<int> YearsOf(int days, int last) const {
    std::vector<int> years;
    for (int year = 1; year <= last; ++year) {
      if (calendar_.ToDay({.year = year + 1}).number - calendar_.ToDay({.year = year}).number ==
          days) {
        years.push_back(year);
      }
    }
    return years;
  }

 private:
  Day Read(const char* text) const { return ParseDate(text, {calendar_}, dated_.today); }
  std::string Whole(Day day) const {
    return calendar_.WeekdayName(day) + ", " + calendar_.Format(day);
  }

  DatedCalendar dated_;
  Calendar calendar_;
};

std::string CalendarRefusal(const std::string& json) {
  try {
    ReadCalendarFile(json);
    return "";
  } catch (const Failure& failure) {
    return failure.what();
  }
}

using Years = std::vector<int>;
constexpr const char* kLeapDay = "/static_data/year_data/leap_days/0";

TEST(SimpleCalendar, LeapYearsCountFromTheirStartingYear) {
  const Sample calendar("leap-starting-year");
  EXPECT_EQ(calendar.YearsOf(61, 8), Years({1, 4, 7}));
  EXPECT_EQ(calendar.Today(), "Cedar, 1 Thaw 4");
  const Sample gregorian("leap-starting-year", {{"/calendars/0/leapYear/rule", R"("gregorian")"}});
  EXPECT_EQ(gregorian.YearsOf(61, 10), Years({1, 5, 9}));
  EXPECT_THROW(gregorian.Date("31 Frost 101"), Failure);
  EXPECT_EQ(Sample("leap-starting-year", {{"/calendars/0/leapYear/customMod", "0"}}).YearsOf(61, 8),
            Years());
}

TEST(SimpleCalendar, AMonthCanStartItsNumbersLate) {
  const Sample calendar("day-offset");
  EXPECT_EQ(calendar.Today(), "Fir, 11 Long 7");
  EXPECT_EQ(calendar.Date("Newday 7", 1), "2 Long 7");
  EXPECT_EQ(calendar.Date("41 Long 7", 1), "Newday 8");
  EXPECT_EQ(calendar.MonthAfter("41 Long 7"), "41 Long 8");
  for (const char* text : {"10 Long 7 A.V.", "10 Long 7AV", "Long 10th, 7 av", "7-1-10"}) {
    EXPECT_EQ(calendar.Date(text), "10 Long 7");
  }
  EXPECT_THROW(calendar.Date("10 Long 7 BV"), Failure);
  Game game("--calendar " + Quoted((kCalendars / "day-offset.json").string()));
  EXPECT_THAT(game.Refusal("date '1 Long 7'"), HasSubstr("runs from 2 to 41"));
  EXPECT_EQ(game.Do("calendar 'Long 9'")["first"], "2 Long 9");
}

TEST(SimpleCalendar, TheFirstVersionStoredTheNumbersThatItShowed) {
  EXPECT_EQ(Sample("simple-calendar-v1").Today(), "Aa, 1 Frost 101");
  const char* fair =
      R"({"name": "Fair", "numberOfDays": 3, "intercalary": true, "intercalaryInclude": true})";
  EXPECT_EQ(
      Sample("simple-calendar-v1", {{"/monthSettings/1", fair},
                                    {"/currentDate", R"({"year": 5, "month": -1, "day": 2})"}})
          .Today(),
      "Aa, 2 Fair 5");
}

TEST(SimpleCalendar, OneOfSeveralMustBeChosen) {
  const Game files;
  const std::string init = fmt::format("init {} --calendar {}", files.Path("new"),
                                       Quoted((kCalendars / "two-calendars.json").string()));
  EXPECT_THAT(Muster(init).err,
              AllOf(HasSubstr("2 calendars: Default and Ours"), HasSubstr("--calendar-name")));
  EXPECT_THAT(Muster(init + " --calendar-name Mine").err, HasSubstr("no calendar called \"Mine\""));
  EXPECT_THAT(Muster(init + " --calendar-name ours").out, HasSubstr("begins on 1 Seed 900"));
}

TEST(FantasyCalendar, LeapYearsCanBePlacesInACycle) {
  EXPECT_EQ(Sample("cyclic-leap").YearsOf(61, 13), Years({2, 5, 9, 12}));
}

TEST(FantasyCalendar, ALeapDayCountsTheTimesThatItsMonthOccurs) {
  const auto leap_years = [](const char* year_zero) {
    return Sample("cyclic-leap",
                  {{kLeapDay, R"({"name": "Spare", "timespan": 1, "interval": "3", "offset": 0})"},
                   {"/static_data/year_data/timespans/1/interval", "2"},
                   {"/static_data/year_data/timespans/1/offset", "1"},
                   {"/static_data/settings/year_zero_exists", year_zero}})
        .YearsOf(61, 13);
  };
  EXPECT_EQ(leap_years("false"), Years({5, 11}));
  EXPECT_EQ(leap_years("true"), Years({1, 7, 13}));
}

TEST(FantasyCalendar, ALeapDayThatInterruptsAMonthTakesANumberUnlessItIsToldNotTo) {
  const char* lull =
      R"({"name": "Lull", "intercalary": true, "timespan": 0, "day": 10, "interval": "2"})";
  const char* now = R"({"year": 2, "timespan": 0, "day": 12})";
  const Sample numbered("cyclic-leap", {{kLeapDay, lull}, {"/dynamic_data", now}});
  EXPECT_EQ(numbered.Today(), "Ash, 12 Thaw 2");
  EXPECT_EQ(numbered.Date("11 Thaw 2"), "Lull 2");
  EXPECT_EQ(numbered.Date("31 Thaw 2", 1), "1 Frost 2");
  const Sample apart("cyclic-leap", {{kLeapDay, lull},
                                     {"/static_data/year_data/leap_days/0/not_numbered", "true"},
                                     {"/dynamic_data", now}});
  EXPECT_EQ(apart.Today(), "Ash, 11 Thaw 2");
  EXPECT_EQ(apart.Date("10 Thaw 2", 1), "Lull 2");
  EXPECT_EQ(apart.Date("10 Thaw 3", 1), "11 Thaw 3");
  EXPECT_EQ(apart.MonthAfter("25 Frost 1"), "25 Thaw 2");
  EXPECT_EQ(apart.Date("2-1-30", 1), "1 Frost 2");
}

TEST(FantasyCalendar, AnEraCanCountItsYearsAfresh) {
  const Sample calendar("era-restart");
  EXPECT_EQ(calendar.Today(), "Ash, 1 Thaw 12");
  EXPECT_EQ(calendar.Date("1 Thaw 1", -1), "30 Frost 500 (Old Count)");
  for (const char* text : {"1 Thaw 12 Second Age", "1 Thaw 12 S.A.", "12-1-1"}) {
    EXPECT_EQ(calendar.Date(text), "1 Thaw 12");
  }
  for (const char* text : {"1 Thaw 12 TA", "1 Thaw 501 Old Count", "1 Thaw -1"}) {
    EXPECT_THROW(calendar.Date(text), Failure) << text;
  }
  EXPECT_EQ(Sample("era-restart", {{"/static_data/settings/year_zero_exists", "true"}}).Today(),
            "Ash, 1 Thaw 11");

  const char* third =
      R"({"name": "Third Age", "settings": {"restart": true}, "date": {"year": 520, "timespan": 1, "day": 5}})";
  const Sample more("era-restart", {{"/static_data/eras/1", third}});
  EXPECT_EQ(more.Today(), "Ash, 1 Thaw 12 (Second Age)");
  EXPECT_EQ(more.Date("4 Frost 20", 1), "5 Frost 1 (Third Age)");
}

TEST(FantasyCalendar, YearZeroExistsOnlyIfItSaysSo) {
  EXPECT_EQ(Sample("cyclic-leap").Date("1 Thaw 1", -1), "30 Frost -1");
  EXPECT_THROW(Sample("cyclic-leap").Date("1 Thaw 0"), Failure);
  EXPECT_EQ(Sample("cyclic-leap", {{"/static_data/settings/year_zero_exists", "true"}})
                .Date("1 Thaw 1", -1),
            "30 Frost 0");
}

TEST(FantasyCalendar, AMonthCanHaveItsOwnWeek) {
  const Sample calendar("month-own-week");
  EXPECT_EQ(calendar.Today(), "Green, 2 Thaw 1");
  EXPECT_EQ(calendar.Weekday("4 Thaw 1"), "Red");
  EXPECT_EQ(calendar.Weekday("2 Frost 1"), "Birch");
  EXPECT_THAT(
      Game("--calendar " + Quoted((kCalendars / "month-own-week.json").string())).Text("calendar"),
      HasSubstr("Red  Gre  Blu\n"));
}

TEST(Calendarium, IsReadFromItsDataOrFromOneExport) {
  EXPECT_EQ(Sample("calendarium").Today(), "Ash, 1 Thaw 4");
  EXPECT_EQ(Sample("calendarium",
                   {{"/calendars/0/static/firstWeekDay", "1"}, {"/calendars/0/static/offset", "2"}})
                .Today(),
            "Elm, 1 Thaw 4");
  const Json one = Json::parse(Sample::Changed("calendarium", {}))["calendars"][0];
  EXPECT_EQ(ReadCalendarFile(one.dump()).today.number, 180);
}

TEST(Calendarium, HasItsOwnLeapRules) {
  const auto with = [](const char* leap) {
    return Sample("calendarium", {{"/calendars/0/static/leapDays/0", leap}});
  };
  EXPECT_EQ(
      with(
          R"({"timespan": 1, "offset": 1, "interval": [{"interval": 8, "exclusive": true}, {"interval": 2}, {"interval": 16}]})")
          .YearsOf(61, 12),
      Years({1, 3, 5, 7, 11}));
  EXPECT_EQ(
      with(R"({"timespan": 1, "interval": [{"interval": 3, "exclusive": true}]})").YearsOf(61, 6),
      Years({1, 2, 4, 5}));
  const Sample apart = with(
      R"({"name": "Lull", "timespan": 0, "intercalary": true, "after": 10, "interval": [{"interval": 4}]})");
  EXPECT_EQ(apart.Date("10 Thaw 4", 1), "Lull 4");
  EXPECT_EQ(apart.Date("10 Thaw 4", 2), "12 Thaw 4");
  EXPECT_EQ(Sample("calendarium", {{"/calendars/0/static/leapDays/0",
                                    R"({"timespan": 1, "interval": [{"interval": 3}]})"},
                                   {"/calendars/0/static/months/1/interval", "2"}})
                .YearsOf(61, 13),
            Years({6, 12}));
}

TEST(CalendarFile, AnyNameCanBeTypedBack) {
  EXPECT_EQ(Sample("number-in-month-name").Today(), "Fir, 5 2 Frost 4");
  EXPECT_EQ(Sample("number-in-month-name").Date("2 Frost 5th, 4"), "5 2 Frost 4");
  for (const char* name : {"Thaw", "7", "Thaw 2", "2 Thaw", "The", "St. John's, Eve", "Mid-Year",
                           "1st", "today", "Ash", "A/B", "(x) (y)", "+3d", "霜月"}) {
    const std::string quoted = Json(name).dump();
    for (const char* length : {"30", "1"}) {
      Sample("cyclic-leap", {{"/static_data/year_data/timespans/2", R"({"type": "intercalary"})"},
                             {"/static_data/year_data/timespans/2/name", quoted.c_str()},
                             {"/static_data/year_data/timespans/2/length", length},
                             {"/static_data/year_data/global_week/1", quoted.c_str()}});
    }
  }
}

TEST(CalendarFile, WhatCannotBeFollowedIsRefusedByName) {
  for (
      const auto& [name, path, value, field] :
      {std::tuple{"era-restart", "/static_data/eras/0/settings/ends_year", "true", "\"ends_year\""},
       {"cyclic-leap", "/static_data/year_data/leap_days/0/adds_week_day", "true",
        "\"adds_week_day\""},
       {"cyclic-leap", "/static_data/year_data/leap_days/0/removes_day", "true", "\"removes_day\""},
       {"cyclic-leap", "/static_data/year_data/leap_days/0/offset", "4", "\"cyclic_interval\""},
       {"cyclic-leap", "/static_data/year_data/leap_days/0/timespan", "2", "\"timespan\""},
       {"month-own-week", "/static_data/year_data/overflow", "true", "\"week\""},
       {"day-offset", "/calendars/0/leapYear/rule", R"("lunar")", "\"rule\""},
       {"day-offset", "/calendars/0/months/0/intercalary", R"("maybe")", "\"intercalary\""},
       {"calendarium", "/calendars/0/static/useCustomYears", "true", "\"useCustomYears\""},
       {"calendarium", "/calendars/0/static/eras/0", R"({"name": "Fall", "endsYear": true})",
        "\"endsYear\""},
       {"calendarium", "/calendars/0/static/leapDays/0",
        R"({"timespan": 0, "interval": [{"interval": 2}, {"interval": 4}, {"interval": 8, "exclusive": true}]})",
        "\"exclusive\""},
       {"calendarium", "/calendars", "[]", "no calendar"}}) {
    EXPECT_THAT(CalendarRefusal(Sample::Changed(name, {{path, value}})), HasSubstr(field)) << path;
  }
  for (const char* bad : {"[]", "{\"calendar\": 3}", "{", "3", "{\"year_len\": 3}"}) {
    EXPECT_NE(CalendarRefusal(bad), "") << bad;
  }
}

TEST(CalendarFile, MonthsThatAreNothingLikeAMonthGetThirtyDays) {
  const Game files;
  const std::string file = files.File(
      "long.json", Sample::Changed("day-offset", {{"/calendars/0/months/1/numberOfDays", "180"}}));
  EXPECT_THAT(Muster(fmt::format("init {} --calendar {}", files.Path("long"), file)).out,
              HasSubstr("month-days is 30"));
  EXPECT_THAT(Muster(fmt::format("-C {} date +1m", files.Path("long"))).out,
              HasSubstr("41 Long 7"));
}

DatedCalendar SharedCalendar(const std::string& name) {
  return ReadCalendarFile(ReadFile(kSharedData / "calendars" / (name + ".json")));
}

TEST(RealCalendars, EveryDateOfALeapCycleCanBeTypedBack) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& file : std::filesystem::directory_iterator(kSharedData / "calendars")) {
    const std::string name = file.path().stem();
    EXPECT_EQ(FirstDateMisread(SharedCalendar(name), name.ends_with("gregorian") ? 400 : 8), "")
        << name;
  }
}

TEST(RealCalendars, FantasyCalendarsGiveTheirOwnCountOfDays) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, first_year, today] :
       {std::tuple{"fantasy-calendar-harptos", 1, "2 Marpenoth 1498"},
        {"fantasy-calendar-gregorian", 1, "1 February 2022"},
        {"fantasy-calendar-imperial", 0, "336 Month 1 1135"}}) {
    const DatedCalendar read = SharedCalendar(name);
    const Calendar calendar(read.data);
    EXPECT_EQ(read.today.number - calendar.ToDay({.year = first_year}).number,
              Json::parse(ReadFile(
                  kSharedData / fmt::format("calendars/{}.json", name)))["dynamic_data"]["epoch"]);
    EXPECT_EQ(calendar.Format(read.today), today);
  }
  const Calendar harptos(SharedCalendar("fantasy-calendar-harptos").data);
  EXPECT_EQ(harptos.Format(harptos.AddDays(ParseDate("Midsummer 1492", {harptos}, {}), 1)),
            "Shieldsmeet 1492");
  EXPECT_EQ(harptos.Format(ParseDate("3 Deepwinter 1492", {harptos}, {})), "3 Hammer 1492");
}

TEST(RealCalendars, SimpleCalendarsMatchThePresets) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, file, today, weekday] :
       {std::tuple{"harptos", "harptos", "1 Hammer 1495", 0},
        {"greyhawk", "greyhawk", "1 Needfest 591", 0},
        {"golarion-1e", "golarion-pf1e", "1 Abadius 4710", 6}}) {
    const DatedCalendar read = SharedCalendar(fmt::format("simple-calendar-{}", file));
    for (const Calendar& calendar :
         {Calendar(read.data), Calendar(CalendarPreset(name).value().data)}) {
      EXPECT_EQ(calendar.Format(read.today), today);
      EXPECT_EQ(calendar.Weekday(read.today), weekday);
    }
  }
}

}  // namespace
}  // namespace muster
