#include "projections/views/accounts.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "projections/story/story.h"
#include "rules/calendar/presets.h"
#include "rules/text.h"

namespace muster {
namespace {

// `only` is the one tally that was asked for, if one was.
bool IsShown(const std::string& tally, const std::string& only) {
  return IsPlainTally(tally) && (only.empty() || tally == only);
}

Balances OpenBalances(View& view, Id holder, const std::string& only) {
  Balances balances = view.BalancesOf(holder, kNoItems);
  std::erase_if(balances, [&](const auto& one) {
    return !IsShown(one.first, only) || one.second == Amount{};
  });
  return balances;
}

Cell Plain(Amount amount) { return Cell::Decimal(amount, FormatAmount(amount)); }

struct Posting {
  Day date;
  EntryNumber entry;
  std::string tally;
  Amount amount;
};

// The latest first.
std::vector<Posting> PostingsOf(View& view, Id holder, const std::string& only, size_t most) {
  std::vector<Posting> postings;
  for (const Feed& feed : {MentionsOf(holder), UsesOf(holder)}) {
    const size_t before = postings.size();
    const Day oldest = before >= most ? postings.back().date : kFirstDay;
    view.history().Scan(feed, view.moment().at, [&](const Trace& trace) {
      if (trace.date < oldest) return false;
      if (!view.history().Counts(trace, view.moment())) return true;
      Balances sums;
      ForEachPosting(view.history().Read(trace.entry).body(),
                     [&](const Account& account, Amount amount) {
                       if (account.holder == holder && IsShown(account.tally, only)) {
                         sums[account.tally] += amount;
                       }
                     });
      for (const auto& [tally, sum] : sums) {
        postings.push_back({trace.date, trace.entry, tally, sum});
      }
      return postings.size() - before < most;
    });
  }
  std::ranges::stable_sort(postings, std::greater(),
                           [](const Posting& one) { return std::pair(one.date, one.entry); });
  postings.resize(std::min(most, postings.size()), {});
  return postings;
}

// Semicolons start comments, and two spaces end an account's name.
std::string JournalText(std::string_view text) {
  std::string plain = Printable(text);
  std::ranges::replace_if(plain, [](char c) { return c == ';' || c == '|'; }, ' ');
  return Squeezed(plain);
}

class Journal {
 public:
  explicit Journal(View& view) : view_(view) {
    const auto& coins = view.rules().coins;
    coin_ = std::ranges::find(coins, Amount::Whole(1), &Coin::worth)->name;
    // ledger takes the first three for units of time, and the rest for parts of an expression.
    constexpr std::array kReserved = {"s",   "m",  "h",    "and",  "or",   "not",
                                      "div", "if", "else", "true", "false"};
    if (coin_.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos ||
        std::ranges::count(kReserved, coin_) > 0) {
      coin_ = "coin";
    }
  }

  void Write(Report& report) {
    const std::vector<EntryNumber> entries =
        view_.history().Live(MentionsOf(kWorld), view_.moment());
    if (!entries.empty()) {
      ChooseDates(DateOf(view_.Read(entries.front())), DateOf(view_.Read(entries.back())));
    }
    report.Verbatim(fmt::format("; The money of {}\n", JournalText(view_.Get(kCampaign).name)));
    if (first_day_) {
      report.Verbatim(
          fmt::format("; 2000-01-01 stands for {}\n", JournalText(DateText(*first_day_))));
    }
    for (const EntryNumber number : entries) {
      report.Verbatim(Transaction(view_.history().Read(number)));
    }
  }

 private:
  // ledger reads Gregorian years from 1400 to 9999.
  void ChooseDates(Day first, Day last) {
    const Calendar& calendar = view_.lexicon().calendar();
    const bool real = calendar.data().SerializeAsString() == gregorian_.data().SerializeAsString();
    if (real && calendar.ToCivil(first).year >= 1400 && calendar.ToCivil(last).year <= 9999) return;
    first_day_ = std::min(first, view_.books().TodayAsOf(kCampaign));
  }

  std::string DateText(Day day) { return view_.lexicon().Date(day).text(); }

  std::string Transaction(const pb::Entry& entry) {
    std::string postings;
    for (const pb::Event& event : entry.body().events()) {
      const pb::Transfer& transfer = event.transfer();
      if (transfer.tally() != kMoney) continue;
      postings += fmt::format("    {}  {} {}\n", AccountOf(transfer.to()),
                              PlainAmount({transfer.amount()}), coin_);
      postings += fmt::format("    {}  {} {}\n", AccountOf(transfer.from()),
                              PlainAmount({-transfer.amount()}), coin_);
    }
    if (postings.empty()) return "";
    Day day = DateOf(entry);
    if (first_day_) {
      day = gregorian_.AddDays(gregorian_.ToDay({.year = 2000}),
                               int64_t{day.number} - first_day_->number);
    }
    const CivilDate date = gregorian_.ToCivil(day);
    return fmt::format(
        "\n{}-{:02}-{:02} ({}) {}\n{}{}", date.year, date.span + 1, date.day, entry.number(),
        JournalText(Shorten(Story(entry, view_.lexicon()).Summary(), 120)),
        first_day_ ? fmt::format("    ; in-world: {}\n", JournalText(DateText(DateOf(entry)))) : "",
        postings);
  }

  // Two names that differ only in what a journal cannot hold are told apart by their ids.
  const std::string& AccountOf(Id id) {
    const auto [found, is_new] = accounts_.try_emplace(id, "world");
    if (!is_new || id == kWorld) return found->second;
    std::string name = view_.NameOf(id);
    std::ranges::replace(name, ':', ' ');  // It would make a sub-account.
    found->second = "purses:" + JournalText(name);
    while (!taken_.insert(found->second).second) found->second += fmt::format(" #{}", id);
    return found->second;
  }

  View& view_;
  const Calendar& gregorian_ = Gregorian();
  std::string coin_;
  std::optional<Day> first_day_;  // Set if days are counted from 2000-01-01.
  std::map<Id, std::string> accounts_;
  std::set<std::string> taken_{"purses:"};
};

}  // namespace

void ShowBalances(View& view, const std::string& tally, int preview, Report& report) {
  Balances totals;
  report.Table({"balances", ""}, {{"name", "Holder"}, {"tally", "Tally"}, {"balance", "Balance"}},
               {.preview = preview * 5, .principal = true});
  for (const Account& account : view.books().tallies().Accounts()) {
    const Amount balance = IsShown(account.tally, tally) ? view.Balance(account) : Amount{};
    if (balance == Amount{}) continue;
    report.Row({view.lexicon().Name(account.holder), account.tally, Plain(balance)});
    totals[account.tally] += balance;
  }
  report.Table({"totals", ""}, {{"tally", "In all"}, {"total", "Total"}});
  for (const auto& [name, total] : totals) report.Row({name, view.lexicon().Tally(total, name)});
  if (totals.empty()) report.Say("Nobody holds anything.");
}

void ShowStatement(View& view, Id holder, const std::string& tally, int latest, Report& report) {
  const Lexicon& words = view.lexicon();
  Balances balances = OpenBalances(view, holder, tally);
  report.Heading("The books of {}", words.Name(holder));
  report.Field("name", "", words.Name(holder));
  report.Field("money", "", words.Money(view.Balance({holder, kMoney})));
  report.Field("xp", "", Plain(view.Balance({holder, kXp})));
  report.Table({"balances", ""}, {{"tally", "Tally"}, {"balance", "Balance"}});
  for (const auto& [name, balance] : balances) report.Row({name, words.Tally(balance, name)});

  const std::vector<Posting> postings =
      PostingsOf(view, holder, tally, latest == 0 ? SIZE_MAX : latest);
  for (const Posting& posting : postings) balances[posting.tally] += -posting.amount;
  report.Table({"statement", ""},
               {{"entry", "Entry"},
                {"date", "Date"},
                {"tally", "Tally"},
                {"amount", "Change"},
                {"balance", "Balance"},
                {"text", kStoryLabel}},
               {.principal = true});
  for (const Posting& posting : postings | std::views::reverse) {
    report.Row({Cell::Link(posting.entry), words.Date(posting.date), posting.tally,
                Plain(posting.amount), Plain(balances[posting.tally] += posting.amount),
                view.Summary(view.history().Read(posting.entry))});
  }
  if (postings.empty()) report.Say("Nothing has come in or gone out.");
  if (latest > 0 && std::ssize(postings) == latest) {
    report.Say("These are the latest {}, and the balances count everything. Add {} for the rest.",
               latest, Cell::Command("--all"));
  }
}

void WriteJournal(View& view, Report& report) { Journal(view).Write(report); }

}  // namespace muster
