#include "projections/views/log_view.h"

#include <algorithm>
#include <ranges>

#include "projections/story/story.h"
#include "rules/people/shares.h"
#include "rules/text.h"

namespace muster {
namespace {

class Selector {
 public:
  Selector(View& view, const LogFilter& filter)
      : view_(view),
        filter_(filter),
        search_(Fold(filter.search)),
        to_(std::min(filter.to, view.moment().at)) {}

  std::vector<EntryNumber> Select() {
    if (filter_.subject != kWorld) {
      ScanFeed(UsesOf(filter_.subject));
      ScanFeed(MentionsOf(filter_.subject));
      KeepLatest();
      ScanSealed();
    } else if (filter_.from != kFirstDay || to_ != kLastDay) {
      ScanFeed(MentionsOf(kWorld));
    } else {
      ScanLog();
    }
    KeepLatest();
    std::vector<EntryNumber> entries;
    entries.reserve(found_.size());
    for (const auto& [date, entry] : found_) entries.push_back(entry);
    std::ranges::sort(entries);
    return entries;
  }

 private:
  bool Enough(size_t count) const {
    return filter_.latest > 0 && std::cmp_greater_equal(count, filter_.latest);
  }

  void KeepLatest() {
    std::ranges::sort(found_, std::greater());
    if (Enough(found_.size())) found_.resize(filter_.latest);
  }

  void ScanFeed(const Feed& feed) {
    const size_t before = found_.size();
    view_.history().Scan(feed, to_, [&](const Trace& trace) {
      if (trace.date < filter_.from) return false;
      const bool counts = filter_.with_void ? trace.entry <= view_.last_entry()
                                            : view_.history().Counts(trace, view_.moment());
      // A feed has a revealed entry from the start, but a view from before the reveal must not.
      const bool was_sealed = feed.subject != kWorld && view_.moment().as_of != kLastEntry &&
                              !view_.Read(trace.entry).has_body();
      if (counts && !was_sealed && Matches(trace.entry)) {
        found_.emplace_back(trace.date, trace.entry);
      }
      return !Enough(found_.size() - before);
    });
  }

  void ScanLog() {
    for (EntryNumber number = view_.last_entry(); number > 0 && !Enough(found_.size()); --number) {
      if (Matches(number) && Shown(number)) found_.emplace_back(kFirstDay, number);
    }
  }

  // No index holds what is sealed, so the referee's view opens each in turn.
  void ScanSealed() {
    if (!view_.sees_sealed()) return;
    const size_t before = found_.size();
    // Nothing older than the subject can name it, and nothing older than a full page is shown.
    const EntryNumber oldest =
        Enough(before) ? std::ranges::min(found_ | std::views::values) : filter_.subject;
    view_.history().ScanSealed([&](EntryNumber number) {
      if (number > view_.last_entry()) return true;
      const pb::Entry entry = view_.Read(number);
      const Day date = DateOf(entry);
      if (std::ranges::count(entry.body().mentions(), filter_.subject) > 0 &&
          date >= filter_.from && date <= to_ && Shown(number) && Matches(number)) {
        found_.emplace_back(date, number);
      }
      return number > oldest && !Enough(found_.size() - before);
    });
  }

  bool Shown(EntryNumber number) const {
    return filter_.with_void || !view_.history().VoidedBy(number, view_.moment().as_of);
  }

  bool Matches(EntryNumber number) {
    if (filter_.kinds.empty() && filter_.except.empty() && !filter_.played && search_.empty()) {
      return true;
    }
    const pb::Entry entry = view_.Read(number);
    const auto among = [&](const std::vector<std::string>& kinds) {
      return std::ranges::any_of(kinds, [&](const std::string& kind) {
        return kind == KindOf(entry) || (kind == "sealed" && view_.IsSealed(entry));
      });
    };
    if ((!filter_.kinds.empty() && !among(filter_.kinds)) || among(filter_.except)) return false;
    if (filter_.played && RealDay(entry.time()) != filter_.played) return false;
    return search_.empty() || SearchedWords(view_, entry).find(search_) != std::string::npos;
  }

  View& view_;
  const LogFilter& filter_;
  std::string search_;
  Day to_;
  std::vector<std::pair<Day, EntryNumber>> found_;
};

}  // namespace

std::string SearchedWords(View& view, const pb::Entry& entry) {
  return Fold(Story(entry, view.lexicon()).Whole() + " " + entry.author());
}

std::vector<EntryNumber> SelectEntries(View& view, const LogFilter& filter) {
  return Selector(view, filter).Select();
}

void ListEntries(View& view, const Label& title, std::span<const EntryNumber> entries,
                 const TableStyle& style, Report& report) {
  report.Table(title,
               {{"entry", "Entry"},
                {"date", "Date"},
                {"kind", ""},
                {"author", "By"},
                {"time", ""},
                {"void", ""},
                {"sealed", ""},
                {view.for_screen() ? "closes" : "", ""},
                {"", "Mark"},
                {"text", kStoryLabel}},
               style);
  for (const EntryNumber number : entries) {
    const pb::Entry entry = view.Read(number);
    const bool is_void = view.history().VoidedBy(number, view.moment().as_of).has_value();
    const bool sealed = view.IsSealed(entry);
    std::vector<std::string> marks;
    if (is_void) marks.emplace_back("void");
    if (sealed) marks.emplace_back("sealed");
    report.Row({Cell::Link(number),
                entry.has_date() ? view.lexicon().Date(DateOf(entry)) : Cell::Nothing(),
                KindOf(entry), entry.author(), RealTime(entry.time()), Cell::Truth(is_void),
                Cell::Truth(sealed), view.lexicon().Name(SessionClosedBy(entry.body().command())),
                Listed(marks), view.Summary(entry)});
  }
}

void ShowLog(View& view, const LogFilter& filter, Report& report) {
  const std::vector<EntryNumber> entries = SelectEntries(view, filter);
  ListEntries(view, {"entries", ""}, entries, {.principal = true, .one_per_line = true}, report);
  if (entries.empty()) report.Say("No entry matches.");
  if (filter.latest > 0 && std::ssize(entries) == filter.latest) {
    report.Say("These are the latest {}. Add {} for any before them.", filter.latest,
               Cell::Command("--all"));
  }
}

}  // namespace muster
