#include "projections/views/service_records.h"

#include "projections/entries/scratch_arena.h"

namespace muster {
namespace {

class Archivist {
 public:
  // It keeps the record of the soldier `only`, or with 0 of all.
  Archivist(View& view, Id army, uint32_t only) : view_(view), only_(only) { army_.id = army; }

  std::map<uint32_t, ServiceRecord> Replay(Day from, Day to) && {
    const EntryNumber as_of = view_.moment().as_of;
    if (from != kFirstDay) {
      army_ = view_.books()
                  .subjects()
                  .Load(army_.id, {.at = {from.number - 1}, .as_of = as_of})
                  .value_or(army_);
    }
    ScratchArena scratch;
    for (const EntryNumber number :
         view_.history().Live(UsesOf(army_.id), {.at = to, .as_of = as_of}, from)) {
      Read(ParseEntry(view_.history().log().Read(number), number, scratch.New<pb::Entry>(),
                      EntryParts::kEvents));
    }
    for (const auto& [number, soldier] : army_.As<Army>().soldiers) {
      if (Wanted(number)) records_[number].soldier = soldier;
    }
    return std::move(records_);
  }

 private:
  bool Wanted(uint32_t number) const { return only_ == 0 || number == only_; }

  void Read(const pb::Entry& entry) {
    stamp_ = {.entry = entry.number(), .date = DateOf(entry)};
    for (const pb::Event& event : entry.body().events()) {
      if (event.subject() != army_.id) continue;
      Notice(event);
      Apply(army_, event, stamp_);
    }
  }

  void Notice(const pb::Event& event) {
    if (event.deployed().battle() != kWorld) {
      const Cell name = view_.lexicon().Name(event.deployed().battle());
      for (const uint32_t number : event.deployed().soldiers()) {
        if (Wanted(number)) records_[number].battles.push_back(name);
      }
    }
    for (const uint32_t number : Leavers(event)) {
      if (!Wanted(number)) continue;
      const std::vector<Cell>& battles = records_[number].battles;
      const bool killed = event.left().fate() == pb::Left::KILLED && !battles.empty();
      const char* sent_away =
          event.left().fate() == pb::Left::DISMISSED ? "dismissed" : "went home";
      if (event.has_morale()) sent_away = "deserted";
      Close(number, killed ? "killed at " + battles.back().text() : sent_away);
    }
  }

  void Close(uint32_t number, std::string fate) {
    ServiceRecord& record = records_[number];
    record.soldier = army_.As<Army>().soldiers.at(number);
    record.fate = std::move(fate);
    record.left = stamp_.date;
    record.left_in = stamp_.entry;
  }

  View& view_;
  uint32_t only_;
  Subject army_;
  Stamp stamp_;
  std::map<uint32_t, ServiceRecord> records_;
};

}  // namespace

std::map<uint32_t, ServiceRecord> ServiceRecords(View& view, Id army) {
  return Archivist(view, army, /*only=*/0).Replay(kFirstDay, view.moment().at);
}

std::optional<ServiceRecord> ServiceRecordOf(View& view, Id army, uint32_t number) {
  const auto& soldiers = view.Get(army).As<Army>().soldiers;
  const std::optional<Service> service =
      soldiers.contains(number)
          ? Service{.joined = soldiers.at(number).joined, .left = view.moment().at}
          : view.books().subjects().EndedService(army, number, view.moment());
  if (!service) return std::nullopt;
  return Archivist(view, army, number).Replay(service->joined, service->left).at(number);
}

}  // namespace muster
