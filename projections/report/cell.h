#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "proto/report.pb.h"
#include "rules/types.h"

namespace muster {

// A typed value in a report. Text and whole numbers convert by themselves, so that a row reads as
// a row.
class Cell {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Cell(std::string text) : Cell(pb::Cell::TEXT, std::move(text), 0) {}
  Cell(std::string_view text) : Cell(std::string(text)) {}
  Cell(const char* text) : Cell(std::string(text)) {}
  template <std::integral Number>
    requires(!std::same_as<Number, bool>)
  Cell(Number number) : Cell(Integer(static_cast<int64_t>(number))) {}
  // NOLINTEND(google-explicit-constructor)

  static Cell Name(Id id, std::string name) { return {pb::Cell::NAME, std::move(name), id}; }
  static Cell Player(uint64_t id, std::string name) {
    return {pb::Cell::PLAYER, std::move(name), static_cast<int64_t>(id)};
  }
  static Cell Date(Day day, std::string text) {
    return {pb::Cell::DATE, std::move(text), day.number};
  }
  static Cell Time(int64_t seconds, std::string text) {
    return {pb::Cell::TIME, std::move(text), seconds};
  }
  static Cell Item(std::string name) { return {pb::Cell::ITEM, std::move(name), 0}; }
  static Cell Integer(int64_t number);
  static Cell Integer(int64_t number, std::string text);
  static Cell Decimal(Amount amount, std::string text);
  // To a tenth for people, and a hundredth for programs.
  static Cell Mean(double value);
  // Never rounds a possibility to 0% or 100%.
  static Cell Chance(double chance);
  static Cell Truth(bool truth, std::string yes = "yes", std::string no = "no");
  // An entry, or one of its rolls.
  static Cell Link(EntryNumber entry, int roll = 0);
  static Cell Links(const std::vector<EntryNumber>& entries);
  // The same for programs, in far less room.
  static Cell Entries(const std::vector<EntryNumber>& entries);
  static Cell Command(std::string text) { return {pb::Cell::COMMAND, std::move(text), 0}; }
  static Cell Bar(double share);
  static Cell List(const std::vector<Cell>& items);
  // Text whose names, dates and rolls keep their types.
  static Cell Prose(pb::Cells parts);
  // Null for programs.
  static Cell Nothing(std::string text = "") { return {pb::Cell::NOTHING, std::move(text), 0}; }

  const pb::Cell& value() const { return value_; }
  const std::string& text() const { return value_.text(); }

 private:
  Cell(pb::Cell::Kind kind, std::string text, int64_t number);

  pb::Cell value_;
};

// The pattern's text, with a cell in place of each {}.
pb::Cells Sentence(std::string_view pattern, std::initializer_list<Cell> cells);
std::string PlainText(const pb::Cells& cells);

bool IsNumeric(const pb::Cell& cell);
// A numeric cell's value, as JSON and spreadsheets write it.
std::string PlainNumber(const pb::Cell& cell);

}  // namespace muster
