#include "projections/service_records.h"

namespace muster {
namespace {

class Archivist {
 public:
  Archivist(View& view, Id army) : view_(view) { army_.id = army; }

  void Read(const pb::Entry& entry) {
    stamp_ = {.entry = entry.number(), .date = DateOf(entry)};
    for (const pb::Event& event : entry.body().events()) {
      if (event.subject() != army_.id) continue;
      Notice(event);
      Apply(army_, event, stamp_);
    }
  }

  std::map<uint32_t, ServiceRecord> Finish() && {
    for (const auto& [number, soldier] : army_.As<Army>().soldiers) {
      records_[number].soldier = soldier;
    }
    return std::move(records_);
  }

 private:
  void Notice(const pb::Event& event) {
    if (event.deployed().battle() != kWorld) {
      const std::string name = view_.NameOf(event.deployed().battle());
      for (const uint32_t number : event.deployed().soldiers()) {
        records_[number].battles.push_back(name);
      }
    }
    if (event.has_morale() && !event.morale().held()) Close(event.morale().who(), "deserted");
    for (const uint32_t number : event.left().soldiers().numbers()) {
      const std::vector<std::string>& battles = records_[number].battles;
      const bool killed = event.left().fate() == pb::Left::KILLED && !battles.empty();
      const char* sent_away =
          event.left().fate() == pb::Left::DISMISSED ? "dismissed" : "went home";
      Close(number, killed ? "killed at " + battles.back() : sent_away);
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
  Subject army_;
  Stamp stamp_;
  std::map<uint32_t, ServiceRecord> records_;
};

}  // namespace

std::map<uint32_t, ServiceRecord> ServiceRecords(View& view, Id army) {
  Archivist archivist(view, army);
  for (const EntryNumber number : view.history().Live(UsesOf(army), view.moment())) {
    archivist.Read(view.Read(number));
  }
  return std::move(archivist).Finish();
}

}  // namespace muster
