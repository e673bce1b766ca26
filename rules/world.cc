#include "rules/world.h"

#include <fmt/core.h>

#include "proto/failure.h"

namespace muster {

const Subject& World::Get(Id id) {
  const Subject* subject = Find(id);
  if (subject == nullptr) {
    Refuse(fmt::format("What entry {} created is not in the campaign.", id),
           {"Its audit says what became of it.", Try("audit", {{"entry", std::to_string(id)}})},
           Code::kUnknown);
  }
  return *subject;
}

Subject World::On(Id id, Day date) {
  const Subject& latest = Get(id);
  return latest.HasGoneOnSince(date) ? At(id, date) : latest;
}

std::vector<Id> WithMembers(World& world, Id id) {
  const Subject& subject = world.Get(id);
  std::vector<Id> ids;
  if (const auto* session = subject.If<Session>()) ids = session->members;
  if (const auto* party = subject.If<Party>()) {
    ids = party->members;
    for (const Id unit : world.All(pb::Created::UNIT)) {
      if (world.Get(unit).As<Unit>().party == id) ids.push_back(unit);
    }
  }
  ids.push_back(id);
  return ids;
}

}  // namespace muster
