#pragma once

#include "campaign/arguments.h"
#include "campaign/caller.h"
#include "campaign/params.h"
#include "campaign/proofs/records.h"
#include "projections/report/report.h"
#include "projections/view.h"

namespace muster {

// What a handler that only reads works with: the request's values resolved against the campaign,
// views of the books, and the report.
class Query : public Arguments {
 public:
  // `campaign` is null for a command that needs none.
  Query(const pb::Request& request, const Caller& caller, Campaign* campaign, Sink& sink)
      : Arguments(request), campaign_(campaign), caller_(caller), report_(sink) {}

  const Caller& caller() const { return caller_; }
  // Who its entries are by.
  std::string Author();
  Report& report() { return report_; }
  Records records() { return Records(*campaign_); }

  // At the moment asked for, and with all that has been written so far.
  View& view();
  // Of what is public, at another moment.
  View ViewAt(const Moment& moment);
  // Refuses --true where the view leaves out what is sealed.
  void CheckMayShowTruth();
  // How many rows of a long table people are shown.
  int preview() const { return Has(shared::kAll) ? 0 : 20; }

  // These are the present ones, whatever moment is asked for.
  Day today();
  Reckoning reckoning();
  Player PlayerNamed(std::string_view name);
  Amount AmountFrom(std::string_view text, std::string_view tally);

  // The value of a parameter, if it was given. `more` is what its type's Read takes besides.
  auto Maybe(const auto& param, const auto&... more) {
    const Argument* argument = Find(param);
    return argument == nullptr ? std::nullopt : std::optional(Read(param, *argument, more...));
  }
  // Zero, empty or kWorld if it was not.
  auto operator[](const auto& param) {
    auto value = Maybe(param);
    return value ? *std::move(value) : typename decltype(value)::value_type{};
  }
  Amount AmountOf(const AmountParam& param, std::string_view tally) {
    return Maybe(param, tally).value_or(Amount{});
  }
  // Each value of one that repeats.
  auto All(const auto& param) {
    std::vector<decltype(Read(param, Argument()))> values;
    for (const Argument& argument : request().arguments()) {
      if (argument.name() == param.name) values.push_back(Read(param, argument));
    }
    return values;
  }

  // Of a parameter for subjects, each of whose values may be a list with commas. Nobody comes
  // twice.
  std::vector<Id> AllNamed(const Param& param);
  // The same, with a party standing for its active members.
  std::vector<Id> Characters(const Param& param);
  // The one named or, failing that, the only one open. `opener` is the command that makes one.
  template <typename T>
  Id NamedOrOpen(const SubjectParam<T>& param, const char* opener) {
    return Has(param) ? (*this)[param] : OnlyOpen(param, kKindOf<T>, opener);
  }

 protected:
  Books& books();

  Campaign* campaign() const { return campaign_; }

 private:
  // What it refuses is the parameter's fault.
  template <typename P, typename... More>
  auto Read(const P& param, const Argument& argument, const More&... more)
      -> decltype(param.Read(*this, argument, more...)) {
    try {
      return param.Read(*this, argument, more...);
    } catch (const Failure& failure) {
      throw failure.In(param.Key());
    }
  }

  Id OnlyOpen(const Param& param, Kind kind, const char* opener);

  Campaign* campaign_;
  const Caller& caller_;
  Report report_;
  std::optional<View> view_;
};

}  // namespace muster
