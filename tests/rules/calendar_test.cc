#include <chrono>

#include "campaign/files/calendar_file.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

std::string DateIn(const Calendar& calendar, const char* text, int days = 0, int months = 0) {
  const Day day = ParseDate(text, {calendar}, calendar.ToDay({.year = 1492}));
  return calendar.Format(
      calendar.AddDays(months == 0 ? day : calendar.AddMonths(day, months), days));
}

Calendar Preset(const char* name) { return Calendar(CalendarPreset(name).value().data); }

TEST(Calendar, GregorianAgreesWithTheStandardLibrary) {
  using namespace std::chrono;
  const sys_days epoch = year(1) / January / 1;
  for (int number = -200'000; number < 1'000'000; number += 97) {
    const year_month_day expected(epoch + days(number));
    const CivilDate date = Gregorian().ToCivil({number});
    ASSERT_EQ(year(date.year) / (date.span + 1) / date.day, expected);
    ASSERT_EQ(Gregorian().Weekday({number}), weekday(expected).iso_encoding() - 1);
  }
}

TEST(Calendar, EveryPresetReadsWhatItWrites) {
  for (const std::string& name : CalendarPresetNames()) {
    const Calendar calendar = Preset(name.c_str());
    for (Day day{-800}; day.number < 1'600; ++day.number) {
      ASSERT_EQ(ParseDate(calendar.Format(day), {calendar}, {}), day) << calendar.Format(day);
    }
  }
}

TEST(Calendar, HarptosHasItsFestivals) {
  const Calendar harptos = Preset("harptos");
  EXPECT_EQ(DateIn(harptos, "Midsummer 1492", 1), "Shieldmeet 1492");
  EXPECT_EQ(DateIn(harptos, "Midsummer 1493", 1), "1 Eleasis 1493");
  EXPECT_EQ(DateIn(harptos, "29 Nightal 1492", 1), "30 Nightal 1492");
  EXPECT_EQ(DateIn(harptos, "Shieldmeet 1492", 0, 1), "30 Eleasis 1492");
  EXPECT_EQ(DateIn(Gregorian(), "2024-01-31", 0, 1), "29 February 2024");
}

TEST(Calendar, EveryGreyhawkMonthStartsOnStarday) {
  const Calendar greyhawk = Preset("greyhawk");
  for (int span = 0; span < greyhawk.data().spans_size(); ++span) {
    EXPECT_EQ(greyhawk.WeekdayName(greyhawk.ToDay({.year = 576 + span, .span = span})), "Starday");
  }
  EXPECT_EQ(DateIn(greyhawk, "3 Needfest 576"), "3 Needfest 576");
}

TEST(Calendar, DatesHaveManySpellings) {
  const Calendar harptos = Preset("harptos");
  for (const char* text : {"1492-03-01", "1 ches 1492", "Ches 1st, 1492", "1st of Ches, 1492 DR",
                           "1 Ches", "1492/3/1", "1-Che-1492", "+61d"}) {
    EXPECT_EQ(DateIn(harptos, text), "1 Ches 1492") << text;
  }
  for (const char* bad : {"31 Ches 1492", "Shieldmeet 1493", "1492-13-01", "01/03/1492", "Ches",
                          "1 Ele 1492", "1 Ches 1000001", "", "+9999999999y"}) {
    EXPECT_THROW(DateIn(harptos, bad), Failure) << bad;
  }
}

TEST(CalendarFile, FantasyCalendarsGiveTheirOwnCountOfDays) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"fantasy-calendar-harptos.json", "fantasy-calendar-gregorian.json"}) {
    const std::string file = ReadFile(kSharedData / "calendars" / name);
    EXPECT_EQ(ReadCalendarFile(file).today.number, Json::parse(file)["dynamic_data"]["epoch"])
        << name;
  }
  const Calendar harptos(
      ReadCalendarFile(ReadFile(kSharedData / "calendars/fantasy-calendar-harptos.json")).data);
  EXPECT_EQ(DateIn(harptos, "Midsummer 1492", 1), "Shieldsmeet 1492");
  EXPECT_EQ(DateIn(harptos, "3 Deepwinter 1492"), "3 Hammer 1492");
}

TEST(CalendarFile, SimpleCalendarsMatchThePresets) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, today] :
       {std::pair{"harptos", "1 Hammer 1495"}, {"greyhawk", "1 Needfest 591"}}) {
    const DatedCalendar read = ReadCalendarFile(
        ReadFile(kSharedData / fmt::format("calendars/simple-calendar-{}.json", name)));
    const Calendar calendar(read.data);
    EXPECT_EQ(calendar.Format(read.today), today);
    EXPECT_EQ(Preset(name).Format(read.today), today);
    EXPECT_EQ(calendar.Weekday(read.today), 0);
  }
}

std::string TwoSeasons(const char* interval, int length = 30) {
  return fmt::format(
      R"({{"static_data": {{"year_data": {{"overflow": true, "global_week": ["Up", "Down"],
      "timespans": [{{"name": "Wet", "type": "month", "length": {1}}}, {{"name": "Dry", "type": "month", "length": {1}}}],
      "leap_days": [{{"name": "Lull", "intercalary": true, "timespan": 0, "day": 10, "interval": "{0}"}}]}}}},
      "dynamic_data": {{"year": 2, "timespan": 0, "day": 12}}}})",
      interval, length);
}

TEST(CalendarFile, ALeapDayCanInterruptAMonth) {
  const DatedCalendar read = ReadCalendarFile(TwoSeasons("2"));
  const Calendar calendar(read.data);
  EXPECT_EQ(calendar.Format(read.today), "11 Wet 2");
  EXPECT_EQ(DateIn(calendar, "10 Wet 2", 1), "Lull 2");
  EXPECT_EQ(DateIn(calendar, "10 Wet 3", 1), "11 Wet 3");
  EXPECT_EQ(DateIn(calendar, "25 Dry 1", 0, 1), "25 Wet 2");
  EXPECT_EQ(DateIn(calendar, "2-1-30", 1), "1 Dry 2");
}

TEST(CalendarFile, NonsenseIsRefused) {
  for (const std::string& bad : {TwoSeasons("0"), TwoSeasons("2", 0), std::string("[]"),
                                 std::string("{\"calendar\": 3}"), std::string("{")}) {
    EXPECT_THROW(ReadCalendarFile(bad), Failure) << bad;
  }
}

TEST(CalendarFile, MonthsThatAreNothingLikeAMonthGetThirtyDays) {
  const Game files;
  const Result result = Muster(fmt::format("init {} --calendar {}", files.Path("long"),
                                           files.File("long.json", TwoSeasons("2", 180))));
  EXPECT_THAT(result.out, HasSubstr("month-days is 30"));
  EXPECT_THAT(Muster(fmt::format("-C {} date +1m", files.Path("long"))).out, HasSubstr("41 Wet 2"));
}

}  // namespace
}  // namespace muster
