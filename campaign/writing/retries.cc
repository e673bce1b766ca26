#include "campaign/writing/retries.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "campaign/writing/written.h"
#include "projections/story/story.h"
#include "projections/view.h"
#include "proto/entry.pb.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {

RequestMark RequestMark::Of(const pb::Request& request, std::string_view author, const Hash& key) {
  const std::string id =
      fmt::format("request\n{}\n{}\n{}", author, request.command(), request.id());
  // Only the order of one argument's values matters.
  std::vector<const pb::Request::Argument*> arguments;
  for (const pb::Request::Argument& argument : request.arguments()) arguments.push_back(&argument);
  std::ranges::stable_sort(arguments, {}, &pb::Request::Argument::name);
  std::string whole = "arguments of " + id;
  for (const pb::Request::Argument* argument : arguments) {
    whole += fmt::format("\n{}\n{}", argument->name(), Sha256({argument->value()}).view());
    if (argument->has_number()) whole += std::to_string(argument->number());
  }
  return {.id = HmacSha256(key, id).string().substr(0, 16),
          .digest = HmacSha256(key, whole).string().substr(0, 8)};
}

bool Retell(Books& books, const RequestMark& mark, bool sees_sealed, Sink& sink) {
  const auto own = mark.id.empty() ? std::nullopt : books.Requested(mark.id);
  if (!own) return false;
  books.Flush();
  View view(books, {.as_of = books.EndOfRequest(*own)}, sees_sealed);
  const pb::Entry entry = view.Read(*own);
  if (!entry.request_digest().empty() && entry.request_digest() != mark.digest) {
    Refuse(fmt::format("This request was sent before with other values, and wrote entry {} "
                       "(\"{}\"). Nothing more was written.",
                       *own, Shorten(Story(entry, view.lexicon()).Summary(), 80)),
           "If you meant a second action, send it as a new request.", Code::kRepeatedId);
  }
  HeldReport again;
  Report report(again);
  if (entry.body().command().has_roll()) {
    report.Field("total", "", entry.body().events(0).rolled().total());
  }
  report.Field("repeated", "", Cell::Truth(true));
  if (const std::optional<EntryNumber> by = books.history().VoidedBy(*own)) {
    report.Field("voided_by", "", *by);
    report.Say("It has since been taken back, by entry {}.", Cell::Link(*by));
  }
  TellWritten(view, *own - entry.step(), /*dry_run=*/false, /*hushed=*/false, again, sink);
  return true;
}

}  // namespace muster
