#include <chrono>

#include "rules/calendar/presets.h"
#include "tests/support/round_trip.h"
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
    const DatedCalendar preset = CalendarPreset(name).value();
    EXPECT_EQ(FirstDateMisread(preset, name == "gregorian" ? 400 : 8), "");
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
  for (const char* text :
       {"1492-03-01", "1 ches 1492", "Ches 1st, 1492", "1st of Ches, 1492 DR", "1 Ches", "1492/3/1",
        "1-Che-1492", "+61d", "First-day, 1 Ches 1492", "1-Ches-92", "Ches 1 '92", "1 Che 92",
        "92-03-01", "01CHES1492", "1. Ches 1492 D.R.", "1492-Ches-01", "1\u00a0Ches\u00a01492"}) {
    EXPECT_EQ(DateIn(harptos, text), "1 Ches 1492") << text;
  }
  for (const char* bad : {"31 Ches 1492", "Shieldmeet 1493", "1492-13-01", "01/03/1492", "Ches",
                          "1 Ele 1492", "1 Ches 1000001", "", "+9999999999y"}) {
    EXPECT_THROW(DateIn(harptos, bad), Failure) << bad;
  }
}

TEST(Calendar, AWeekdayMayComeFirstAndMustBeRight) {
  for (const char* text :
       {"Friday, 5 January 2024", "Fri 5 Jan 2024", "Fri., Jan. 5, 2024", "friday 2024-01-05"}) {
    EXPECT_EQ(DateIn(Gregorian(), text), "5 January 2024") << text;
  }
  EXPECT_THAT(Game("--date 2024-01-01").Refusal("date 'Monday, 5 January 2024'"),
              HasSubstr("is a Friday"));
  EXPECT_EQ(DateIn(Preset("greyhawk"), "Sun 3 576"), "3 Sunsebb 576");
}

TEST(Calendar, GolarionsFirstEditionHasSimpleCalendarsWeekdays) {
  EXPECT_EQ(Game("--calendar golarion-1e --date '5 Kuthona 4710'").Do("date")["weekday"],
            "Toilday");
}

}  // namespace
}  // namespace muster
