#include "projections/views/agenda.h"

#include <fmt/format.h>

#include <algorithm>

#include "projections/story/teller.h"
#include "projections/views/upkeep_view.h"
#include "rules/text.h"

namespace muster {
namespace {

using Agenda = std::vector<Appointment>;

// No more of one upkeep's dates are worked out.
constexpr int kMostPeriods = 4'000;

Agenda InOrder(Agenda agenda) {
  std::ranges::stable_sort(agenda, {}, &Appointment::date);
  return agenda;
}

Appointment AppointmentIn(View& view, const pb::Entry& entry) {
  const pb::BetweenEvent& event = entry.body().events(0).between();
  if (const pb::Reminder& reminder = event.reminded(); event.has_reminded()) {
    const Id about = reminder.about();
    return {.date = {reminder.date()},
            .kind = "reminder",
            .what = (about == kWorld ? "" : view.NameOf(about) + ": ") + reminder.text(),
            .about = about};
  }
  const pb::Downtime& downtime = event.downtime_began();
  return {.date = {downtime.ends()},
          .kind = "downtime",
          .what = fmt::format("The downtime of {} ends: {}", view.NameOf(downtime.character()),
                              downtime.text()),
          .about = downtime.character()};
}

void AddSealed(View& view, Day first, Day last, Agenda& agenda) {
  if (!view.sees_sealed()) return;
  for (const EntryNumber number : view.history().SealedMemos(kWorld, view.last_entry())) {
    const pb::Entry entry = view.Read(number);
    Appointment reminder = AppointmentIn(view, entry);
    if (reminder.date < first || reminder.date > last || DateOf(entry) > view.moment().at) continue;
    reminder.sealed = true;
    agenda.push_back(std::move(reminder));
  }
}

void AddArmies(View& view, Day last, Agenda& agenda) {
  // The index of what is due knows only the present.
  std::vector<Id> ids = view.moment().is_present() ? view.books().directory().DueBy(last)
                                                   : view.All(pb::Created::ARMY);
  std::ranges::sort(ids);
  for (const Id id : ids) {
    const Subject& subject = view.Get(id);
    if (subject.If<Army>() == nullptr) continue;
    const auto& army = subject.As<Army>();
    if (army.on_the_road()) {
      agenda.push_back({army.road->ends, "march", "The end of the march of " + subject.name, id});
    }
    for (const Course& course : army.courses) {
      agenda.push_back({course.due, "training",
                        fmt::format("Month {} of training for {} of {}", course.months_done + 1,
                                    Count(course.trainees, "soldier"), subject.name),
                        id});
    }
  }
}

void AddUpkeep(View& view, Day last, int most_periods, Agenda& agenda) {
  const Reckoning reckoning{view.lexicon().calendar(), view.rules().month_days};
  for (const Id id : view.All(pb::Created::UPKEEP)) {
    const Subject& subject = view.Get(id);
    if (subject.ended) continue;
    Upkeep upkeep = subject.As<Upkeep>();
    for (int period = 1; *upkeep.next <= last; ++period, upkeep.Advance(reckoning)) {
      const std::optional<std::string> terms = NextTerms(view, upkeep);
      if (!terms) break;
      agenda.push_back({*upkeep.next, "upkeep", subject.name + ": " + *terms, id});
      if (period == most_periods) break;
    }
  }
}

}  // namespace

Agenda MemosFor(View& view, Day first, Day last) {
  std::vector<EntryNumber> entries = view.books().memos().LookingTo(first, last, view.moment());
  std::ranges::sort(entries);
  Agenda agenda;
  for (const EntryNumber number : entries) agenda.push_back(AppointmentIn(view, view.Read(number)));
  AddSealed(view, first, last, agenda);
  return InOrder(std::move(agenda));
}

Agenda AgendaFor(View& view, Day first, Day last) {
  Agenda agenda = MemosFor(view, first, last);
  AddArmies(view, last, agenda);
  AddUpkeep(view, last, kMostPeriods, agenda);
  std::erase_if(agenda,
                [&](const Appointment& one) { return one.date < first || one.date > last; });
  return InOrder(std::move(agenda));
}

Agenda NextOfEach(View& view) {
  Agenda agenda = MemosFor(view, view.today(), kLastDay);
  AddArmies(view, kLastDay, agenda);
  AddUpkeep(view, kLastDay, 1, agenda);
  return InOrder(std::move(agenda));
}

void ListAppointments(View& view, const Agenda& agenda, const Label& title, const TableStyle& style,
                      Report& report) {
  report.Table({title.key, ""},
               {{"date", title.label},
                {"what", "What"},
                {"kind", ""},
                {"about", ""},
                {"sealed", ""},
                {"", "Mark"}},
               style);
  for (const Appointment& one : agenda) {
    report.Row({view.lexicon().Date(one.date), one.what, one.kind, view.lexicon().Name(one.about),
                Cell::Truth(one.sealed), one.sealed ? "sealed" : ""});
  }
}

}  // namespace muster
