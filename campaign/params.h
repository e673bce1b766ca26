// A parameter of each type. `query[param]` gives what its Read makes of the request's value.
#pragma once

#include <filesystem>

#include "campaign/param.h"
#include "proto/report.pb.h"
#include "rules/books/item.h"
#include "rules/subject.h"

namespace muster {

class Query;
using Argument = pb::Request::Argument;

template <Type ItsType>
struct ParamOf : Param {
  constexpr ParamOf(Params* command, std::string_view its_synopsis, std::string_view its_help,
                    std::string_view its_words = "")
      : Param(command, ItsType, its_synopsis, its_help) {
    words = its_words;
  }
  constexpr ParamOf(Params* command, std::string_view its_synopsis, std::string_view its_help,
                    std::vector<std::string> (*list)())
      : Param(command, ItsType, its_synopsis, its_help) {
    list_words = list;
  }
};

// Without spaces at its ends.
std::string TextOf(const Argument& argument);

// The types that the rules read for themselves.
template <Type ItsType>
struct WordsParam : ParamOf<ItsType> {
  using ParamOf<ItsType>::ParamOf;
  static std::string Read(Query& /*query*/, const Argument& argument) { return TextOf(argument); }
};

using TextParam = WordsParam<Type::kText>;
using NameParam = WordsParam<Type::kName>;
using TacticsParam = WordsParam<Type::kTactics>;
using DiceParam = WordsParam<Type::kDice>;
using GameParam = WordsParam<Type::kGame>;
using CommandParam = WordsParam<Type::kCommand>;

struct SwitchParam : ParamOf<Type::kSwitch> {
  using ParamOf::ParamOf;
  static bool Read(Query& /*query*/, const Argument& /*argument*/) { return true; }
};

struct NumberParam : ParamOf<Type::kNumber> {
  // `its_noun` starts a sentence: "A level".
  constexpr NumberParam(Params* command, std::string_view its_synopsis, std::string_view its_help,
                        std::string_view its_noun, int its_least, int its_most,
                        std::string_view its_words = "")
      : ParamOf(command, its_synopsis, its_help, its_words), noun(its_noun) {
    least = its_least;
    most = its_most;
  }
  int Read(Query& query, const Argument& argument) const;

  std::string_view noun;
};

struct SoldierParam : NumberParam {
  constexpr SoldierParam(Params* command, std::string_view its_synopsis, std::string_view its_help)
      : NumberParam(command, its_synopsis, its_help, "A soldier's number", 1, kFirstHireling - 1) {}
};

size_t PlaceAmongChoices(const Param& param, const Argument& argument);

// Its words are in the order of the enum, from the value `First`.
template <typename Enum, Enum First = Enum{}>
struct ChoiceParam : ParamOf<Type::kChoice> {
  using ParamOf::ParamOf;
  Enum Read(Query& /*query*/, const Argument& argument) const {
    return static_cast<Enum>(static_cast<size_t>(First) + PlaceAmongChoices(*this, argument));
  }
};

// A subject by its id or its name. Refuses one of a kind that the parameter does not take.
Id ReadSubject(Query& query, const Param& param, const Argument& argument);
// The same for a list with commas.
std::vector<Id> ReadSubjects(Query& query, const Param& param, const Argument& argument);

// With no kinds, it takes any.
template <typename... Kinds>
struct SubjectParam : ParamOf<Type::kSubject> {
  constexpr SubjectParam(Params* command, std::string_view its_synopsis, std::string_view its_help)
      : ParamOf(command, its_synopsis, its_help) {
    kinds = KindSet<Kinds...>::kBits;
  }
  Id Read(Query& query, const Argument& argument) const {
    return ReadSubject(query, *this, argument);
  }
};

struct PlayerParam : ParamOf<Type::kPlayer> {
  using ParamOf::ParamOf;
  static Player Read(Query& query, const Argument& argument);
};

struct ItemParam : ParamOf<Type::kItem> {
  using ParamOf::ParamOf;
  static Item Read(Query& query, const Argument& argument);
};

// By its day, or in words that count from the campaign's today.
struct DateParam : ParamOf<Type::kDate> {
  using ParamOf::ParamOf;
  static Day Read(Query& query, const Argument& argument);
  static Day Read(Query& query, const Argument& argument, Day today, bool month_will_do = false);
};

struct RealDateParam : ParamOf<Type::kRealDate> {
  using ParamOf::ParamOf;
  static Day Read(Query& query, const Argument& argument);
};

// As seconds since 1970.
struct RealTimeParam : ParamOf<Type::kRealTime> {
  using ParamOf::ParamOf;
  static int64_t Read(Query& query, const Argument& argument);
};

// Coins count only for money.
struct AmountParam : ParamOf<Type::kAmount> {
  using ParamOf::ParamOf;
  static Amount Read(Query& query, const Argument& argument, std::string_view tally);
};

struct RangeParam : ParamOf<Type::kRange> {
  using ParamOf::ParamOf;
  static std::vector<uint32_t> Read(Query& query, const Argument& argument);
};

struct EntryParam : ParamOf<Type::kEntry> {
  using ParamOf::ParamOf;
  static EntryNumber Read(Query& query, const Argument& argument);
};

// "NAME=VALUE", with the name folded.
struct AssignmentParam : ParamOf<Type::kAssignment> {
  using ParamOf::ParamOf;
  static std::pair<std::string, std::string> Read(Query& query, const Argument& argument);
};

// None for `ask`.
struct FacesParam : ParamOf<Type::kFaces> {
  using ParamOf::ParamOf;
  static std::vector<int> Read(Query& query, const Argument& argument);
};

// "3,4,1" or "3 4 1". Empty if anything else is there.
std::optional<std::vector<int>> ParseFaces(std::string_view text);

struct FileParam : ParamOf<Type::kFile> {
  using ParamOf::ParamOf;
  static std::string_view Read(Query& /*query*/, const Argument& argument) {
    return argument.value();
  }
};

struct PathParam : ParamOf<Type::kPath> {
  using ParamOf::ParamOf;
  static std::filesystem::path Read(Query& query, const Argument& argument);
};

// The parameters that mean the same in every command that has them.
namespace shared {

inline constexpr DateParam kAt{nullptr, "[--at DATE]",
                               "As things stood at the end of that in-world date"};
inline constexpr EntryParam kAsOf{nullptr, "[--as-of ENTRY]",
                                  "As the books stood just after that entry"};
inline constexpr NameParam kBy{nullptr, "[--by NAME]",
                               "Who is entering it; otherwise MUSTER_AUTHOR, or your login name"};
inline constexpr SwitchParam kDryRun{
    nullptr, "[--dry-run]", "Show what it would do, cost and risk; write and roll nothing"};
inline constexpr NameParam kExpect{
    nullptr, "[--expect PREVIEW]",
    "Refuse it unless it still does what the dry run with that `preview` in its JSON did"};
inline constexpr DateParam kOn{
    nullptr, "[--on DATE]",
    "Its in-world date; otherwise today, or later if anyone in it is further on"};
inline constexpr TextParam kNote{nullptr, "[--note TEXT]", "A remark to keep with the entry"};
inline constexpr TextParam kCut{
    nullptr, "[--cut TEXT]",
    "A player's words, mixed into the dice so that nobody can foresee them"};
inline constexpr FacesParam kDice{
    nullptr, "[--dice FACES]",
    "Real dice, in order, such as 3,4,1; or `ask`, to be asked for each roll", "ask"};

// A command that takes one of these declares it, with its own help.
inline constexpr SwitchParam kAll{nullptr, "[--all]", ""};
inline constexpr SwitchParam kSecret{nullptr, "[--secret]", ""};
inline constexpr TextParam kTruly{nullptr, "[--truly TEXT]", ""};
inline constexpr SwitchParam kTrue{nullptr, "[--true]", ""};
inline constexpr SwitchParam kTemplate{nullptr, "[--template]", ""};
inline constexpr PathParam kOutput{nullptr, "[--output FILE]", ""};

}  // namespace shared

}  // namespace muster
