#include "campaign/params.h"

#include <fmt/format.h>

#include "campaign/lines/real_time.h"
#include "campaign/query.h"
#include "projections/views/audit.h"
#include "projections/views/inventory.h"
#include "rules/calendar/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

Id Fitting(const Param& param, const Subject& subject) {
  if (!param.Takes(subject.kind())) {
    subject.RefuseAs(NounOf(static_cast<Kind>(std::countr_zero(param.kinds))));
  }
  return subject.id;
}

}  // namespace

std::string TextOf(const Argument& argument) { return std::string(Trim(argument.value())); }

int NumberParam::Read(Query& /*query*/, const Argument& argument) const {
  return InRange(ParseCount(TextOf(argument)).value(), least, most, noun);
}

size_t PlaceAmongChoices(const Param& param, const Argument& argument) {
  const std::vector<std::string> choices = param.Choices();
  return std::ranges::find(choices, Fold(argument.value())) - choices.begin();
}

Id ReadSubject(Query& query, const Param& param, const Argument& argument) {
  if (!argument.has_number()) return Fitting(param, query.view().Named(TextOf(argument)));
  const int64_t id = argument.number();
  const Subject* subject =
      id > kCampaign && id <= query.view().last_entry() ? query.view().Find(id) : nullptr;
  if (subject == nullptr) {
    Refuse(fmt::format("Nobody and nothing has the id {} at that moment.", id),
           {"Look at the list of names.", Try("names")}, Code::kUnknown);
  }
  return Fitting(param, *subject);
}

std::vector<Id> ReadSubjects(Query& query, const Param& param, const Argument& argument) {
  const std::vector<std::string> names = Split(argument.value(), ",");
  if (names.empty() || query.view().FindNamed(TextOf(argument)) != nullptr) {
    return {ReadSubject(query, param, argument)};
  }
  std::vector<Id> ids;
  ids.reserve(names.size());
  for (const std::string& name : names) ids.push_back(Fitting(param, query.view().Named(name)));
  return ids;
}

Player PlayerParam::Read(Query& query, const Argument& argument) {
  CheckName(TextOf(argument));
  return query.PlayerNamed(TextOf(argument));
}

Item ItemParam::Read(Query& query, const Argument& argument) {
  return ItemNamed(query.view(), TextOf(argument));
}

int64_t RealTimeParam::Read(Query& /*query*/, const Argument& argument) {
  return ParseRealTime(TextOf(argument));
}

Day DateParam::Read(Query& query, const Argument& argument) {
  return Read(query, argument, query.today());
}

Day DateParam::Read(Query& query, const Argument& argument, Day today, bool month_will_do) {
  if (argument.has_number()) return query.reckoning().calendar.AddDays({}, argument.number());
  return ParseDate(TextOf(argument), query.reckoning(), today, {.month_will_do = month_will_do});
}

Day RealDateParam::Read(Query& query, const Argument& argument) {
  return ParseDate(TextOf(argument), {Gregorian()}, RealDay(query.caller().now));
}

Amount AmountParam::Read(Query& query, const Argument& argument, std::string_view tally) {
  return query.AmountFrom(TextOf(argument), tally);
}

std::vector<uint32_t> RangeParam::Read(Query& /*query*/, const Argument& argument) {
  return ParseRanges(TextOf(argument));
}

EntryNumber EntryParam::Read(Query& query, const Argument& argument) {
  return ParseEntryNumber(query.view(), TextOf(argument));
}

std::pair<std::string, std::string> AssignmentParam::Read(Query& query, const Argument& argument) {
  const std::string text = TextOf(argument);
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos) {
    query.Misuse(fmt::format("\"{}\" should be written as NAME=VALUE.", Shorten(text)));
  }
  CheckName(text.substr(0, equals));
  return {Fold(text.substr(0, equals)), text.substr(equals + 1)};
}

std::vector<int> FacesParam::Read(Query& query, const Argument& argument) {
  if (Fold(argument.value()) == "ask") return {};
  std::optional<std::vector<int>> faces = ParseFaces(argument.value());
  if (!faces) {
    query.Misuse("Table dice are faces with commas between, such as 3,4,1, or the word ask.");
  }
  return *std::move(faces);
}

std::optional<std::vector<int>> ParseFaces(std::string_view text) {
  std::vector<int> faces;
  for (const std::string& word : Split(text, ", \t")) {
    const std::optional<int64_t> face = ParseInteger(word);
    if (!face) return std::nullopt;
    faces.push_back(static_cast<int>(std::clamp<int64_t>(*face, INT32_MIN, INT32_MAX)));
  }
  return faces;
}

std::filesystem::path PathParam::Read(Query& query, const Argument& argument) {
  return std::filesystem::path(query.request().folder()) / TextOf(argument);
}

}  // namespace muster
