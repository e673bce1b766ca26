#include "projections/views/diff.h"

#include <algorithm>
#include <set>

#include "projections/views/status.h"

namespace muster {
namespace {

// A subject's status as labelled facts. Reading them off the report keeps a diff in step with it.
class Facts : public Sink {
 public:
  Facts(View& view, Id id) {
    Report report(*this);
    if (const Subject* subject = view.Find(id)) ShowSubject(view, *subject, {}, report);
  }

  void Put(const pb::Block& block) override {
    if (block.has_table()) table_ = block.table();
    if (block.has_field()) {
      const pb::Column& column = block.field().column();
      if (!column.label().empty() || column.key() == "name" ||
          (column.key() == "debt" && block.field().value().number() != 0)) {
        Add(column.key(), block.field().value().text());
      }
    }
    const std::string& key = table_.title().key();
    constexpr std::array kLeftOut = {"soldiers", "rulings", "notes", "reports", "debts"};
    if (!block.has_row() || std::ranges::count(kLeftOut, key) > 0) return;
    std::string rest;
    for (int column = 1; column < table_.columns_size(); ++column) {
      const pb::Column& heading = table_.columns(column);
      const std::string& text = block.row().cells(column).text();
      if (text.empty() || heading.label().empty()) continue;
      rest += key == "tallies" ? text : (rest.empty() ? "" : ", ") + heading.key() + " " + text;
    }
    const std::string& first = block.row().cells(0).text();
    Add(key == "tallies" ? first : key + ": " + first, rest.empty() ? "yes" : rest);
  }

  const std::vector<std::string>& names() const { return names_; }
  std::string Value(const std::string& name) const {
    return values_.contains(name) ? values_.at(name) : "";
  }

 private:
  void Add(const std::string& name, const std::string& value) {
    if (values_.emplace(name, value).second) names_.push_back(name);
  }

  pb::Block::Table table_;
  std::vector<std::string> names_;
  std::map<std::string, std::string> values_;
};

// The subjects of the entries between the two dates.
std::set<Id> Touched(View& before, View& after) {
  const auto [first, last] = std::minmax({before.moment().at, after.moment().at});
  std::set<Id> ids;
  after.history().Scan(MentionsOf(kWorld), last, [&, from = first](const Trace& trace) {
    if (trace.date > from && after.history().Counts(trace, {.as_of = after.moment().as_of})) {
      for (const Id id : SubjectsOf(after.history().Read(trace.entry).body())) ids.insert(id);
    }
    return trace.date > from;
  });
  return ids;
}

}  // namespace

void ShowDiff(View& before, View& after, Id only, int preview, Report& report) {
  const Lexicon& words = after.lexicon();
  report.Heading("From {} to {}", words.Date(before.today()), words.Date(after.today()));
  report.Table({"changes", ""},
               {{"name", "Who"}, {"what", "What"}, {"before", "Before"}, {"after", "After"}},
               {.preview = preview * 5, .principal = true});
  bool any = false;
  for (const Id id : only == kWorld ? Touched(before, after) : std::set{only}) {
    const Facts was(before, id);
    const Facts is(after, id);
    std::vector<std::string> names = is.names();
    std::ranges::copy_if(was.names(), std::back_inserter(names),
                         [&](const auto& name) { return is.Value(name).empty(); });
    for (const std::string& name : names) {
      if (was.Value(name) == is.Value(name)) continue;
      report.Row({words.Name(id), name, was.Value(name), is.Value(name)});
      any = true;
    }
  }
  if (!any) report.Say("Nothing differs.");
}

}  // namespace muster
