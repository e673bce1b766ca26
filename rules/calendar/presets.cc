#include "rules/calendar/presets.h"

#include <algorithm>
#include <array>

#include "rules/text.h"

namespace muster {
namespace {

// `spans` reads "Name days, ...", with a * before each festival.
struct Preset {
  std::string_view name;
  std::string_view spans;
  std::string_view weekdays;
  int first_weekday = 0;
  bool weeks_restart = false;
  // The span that gains a day, and the years in which it does.
  std::string_view leap_span;
  std::string_view leap_years;
  int usual_year = 0;  // Where a campaign starts if it is given no date.
};

constexpr std::string_view kGolarionMonths =
    "Abadius 31, Calistril 28, Pharast 31, Gozran 30, Desnus 31, Sarenith 30, Erastus 31, "
    "Arodus 31, Rova 30, Lamashan 31, Neth 30, Kuthona 31";
constexpr std::string_view kGolarionWeek = "Moonday Toilday Wealday Oathday Fireday Starday Sunday";

constexpr std::array kCalendarPresets = {
    Preset{.name = "gregorian",
           .spans = "January 31, February 28, March 31, April 30, May 31, June 30, July 31, "
                    "August 31, September 30, October 31, November 30, December 31",
           .weekdays = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
           .leap_span = "February",
           .leap_years = kGregorianLeapYears},
    Preset{.name = "harptos",
           .spans = "Hammer 30, *Midwinter 1, Alturiak 30, Ches 30, Tarsakh 30, *Greengrass 1, "
                    "Mirtul 30, Kythorn 30, Flamerule 30, *Midsummer 1, *Shieldmeet 0, Eleasis 30, "
                    "Eleint 30, *Highharvestide 1, Marpenoth 30, Uktar 30, *Feast of the Moon 1, "
                    "Nightal 30",
           .weekdays = "First-day Second-day Third-day Fourth-day Fifth-day Sixth-day Seventh-day "
                       "Eighth-day Ninth-day Tenth-day",
           .weeks_restart = true,
           .leap_span = "Shieldmeet",
           .leap_years = "4",
           .usual_year = 1492},
    Preset{.name = "greyhawk",
           .spans =
               "*Needfest 7, Fireseek 28, Readying 28, Coldeven 28, *Growfest 7, Planting 28, "
               "Flocktime 28, Wealsun 28, *Richfest 7, Reaping 28, Goodmonth 28, Harvester 28, "
               "*Brewfest 7, Patchwall 28, Ready'reat 28, Sunsebb 28",
           .weekdays = "Starday Sunday Moonday Godsday Waterday Earthday Freeday",
           .usual_year = 576},
    // The second edition's: 1 Abadius 4725 is a Wealday, as 1 January 2025 was a Wednesday.
    Preset{.name = "golarion",
           .spans = kGolarionMonths,
           .weekdays = kGolarionWeek,
           .first_weekday = 5,
           .leap_span = "Calistril",
           .leap_years = "4",
           .usual_year = 4725},
    // As in Simple Calendar: 5 Kuthona 4710 is a Toilday.
    Preset{.name = "golarion-1e",
           .spans = kGolarionMonths,
           .weekdays = kGolarionWeek,
           .first_weekday = 1,
           .leap_span = "Calistril",
           .leap_years = "8",
           .usual_year = 4710},
    Preset{.name = "eberron",
           .spans = "Zarantyr 28, Olarune 28, Therendor 28, Eyre 28, Dravago 28, Nymm 28, "
                    "Lharvion 28, Barrakas 28, Rhaan 28, Sypheros 28, Aryth 28, Vult 28",
           .weekdays = "Sul Mol Zol Wir Zor Far Sar",
           .usual_year = 998},
    Preset{.name = "exandria",
           .spans =
               "Horisal 29, Misuthar 30, Dualahei 30, Thunsheer 31, Unndilar 28, Brussendar 31, "
               "Sydenstar 32, Fessuran 29, Quen'pillar 27, Cuersaar 29, Duscar 32",
           .weekdays = "Miresen Grissen Whelsen Conthsen Folsen Yulisen Da'leysen",
           .first_weekday = 2,
           .usual_year = 812},
};

void AddPresetSpan(const Preset& preset, std::string_view text, pb::Calendar::Span& span) {
  span.set_festival(text.starts_with('*'));
  text.remove_prefix(span.festival() ? 1 : 0);
  const size_t space = text.rfind(' ');
  span.set_name(std::string(text.substr(0, space)));
  span.set_days(std::stoi(std::string(text.substr(space))));
  span.set_weekless(span.festival() && span.days() <= 1);
  if (preset.weeks_restart) span.set_starts_on(0);
  if (span.name() == preset.leap_span) *span.add_leaps() = LeapRule(preset.leap_years, 0, 1);
}

}  // namespace

pb::Calendar::Leap LeapRule(std::string_view years, int offset, int days) {
  pb::Calendar::Leap leap;
  leap.set_days(days);
  for (const std::string& word : Split(years, ", ")) {
    pb::Calendar::Cycle& cycle = *leap.add_cycles();
    const size_t marks = std::min(word.find_first_not_of("!+"), word.size());
    cycle.set_every(InRange(ParseInteger(word.substr(marks)).value_or(0), 1, kMaxYear,
                            "The years between leap years"));
    cycle.set_except(word.find('!') < marks);
    cycle.set_offset(word.find('+') < marks ? 0 : offset);
  }
  return leap;
}

std::vector<std::string> CalendarPresetNames() {
  std::vector<std::string> names;
  names.reserve(kCalendarPresets.size());
  for (const Preset& preset : kCalendarPresets) names.emplace_back(preset.name);
  return names;
}

std::optional<DatedCalendar> CalendarPreset(std::string_view name) {
  for (const Preset& preset : kCalendarPresets) {
    if (preset.name != Fold(name)) continue;
    pb::Calendar calendar;
    calendar.set_name(std::string(preset.name));
    calendar.set_first_weekday(preset.first_weekday);
    for (const std::string& weekday : Split(preset.weekdays)) calendar.add_weekdays(weekday);
    for (const std::string& span : Split(preset.spans, ",")) {
      AddPresetSpan(preset, span, *calendar.add_spans());
    }
    return DatedCalendar{.data = calendar,
                         .today = Calendar(calendar).ToDay({.year = preset.usual_year})};
  }
  return std::nullopt;
}

const Calendar& Gregorian() {
  static const Calendar calendar(CalendarPreset("gregorian").value_or(DatedCalendar()).data);
  return calendar;
}

}  // namespace muster
