#include "server/site/publisher.h"

#include <fmt/format.h>

#include <set>

#include "campaign/arguments.h"
#include "campaign/proofs/receipts.h"
#include "campaign/proofs/records.h"
#include "projections/story/story.h"
#include "projections/views/leaderboard.h"
#include "projections/views/log_view.h"
#include "projections/views/status.h"
#include "proto/entry.pb.h"
#include "rules/text.h"
#include "server/answer.h"
#include "server/assets.h"
#include "server/site/facts.h"
#include "server/wire.h"

namespace muster {
namespace {

using Dates = std::set<Day>;

Dates operator+(Dates some, const Dates& more) {
  some.insert(more.begin(), more.end());
  return some;
}

bool DescribesAnItem(const pb::Entry& entry) {
  return std::ranges::any_of(entry.body().events(), [](const pb::Event& event) {
    const pb::ItemChange& change = event.items().item_changed();
    return change.has_value() || change.has_text() || change.has_truly();
  });
}

class Publisher {
 public:
  Publisher(Campaign& campaign, std::filesystem::path folder, Report& report)
      : campaign_(campaign),
        view_(campaign.books(), {}, /*sees_sealed=*/false),
        folder_(std::move(folder)),
        report_(report) {}

  void Write() {
    Survey();
    Overviews();
    Months();
    Items();
    for (const Id id : subjects_) {
      report_.Progress("Publishing", id, size_t{2} * view_.last_entry());
      Pages(Subject(view_.Get(id)));
    }
    for (EntryNumber number = 1; number <= view_.last_entry(); ++number) {
      report_.Progress("Publishing", size_t{view_.last_entry()} + number,
                       size_t{2} * view_.last_entry());
      Proofs(number);
    }
    SaveTheApp();
  }

 private:
  using Values = nlohmann::json;

  // An answer is asked for only on the dates when it may have changed.
  void Survey() {
    all_ = DatesOf(kWorld) + Dates{view_.today(), view_.books().TodayAsOf(kCampaign)};
    rewordings_ = {*all_.begin()};
    for (const EntryNumber number : view_.history().Live(MentionsOf(kWorld), {})) {
      const pb::Entry entry = view_.Read(number);
      if (entry.body().command().has_rename()) rewordings_.insert(DateOf(entry));
      if (DescribesAnItem(entry)) appraisals_.insert(DateOf(entry));
    }
    for (int kind = pb::Created::CHARACTER; kind <= pb::Created::Kind_MAX; ++kind) {
      for (const Id id : view_.All(static_cast<Kind>(kind), /*with_ended=*/true)) {
        subjects_.insert(id);
        births_.insert(view_.Get(id).born);
        if (kind == pb::Created::ARMY) wars_.merge(DatesOf(id));
      }
    }
  }

  Dates DatesOf(Id id) const {
    Dates dates;
    for (const Feed& feed : {UsesOf(id), MentionsOf(id)}) {
      view_.history().Scan(feed, kLastDay, [&](const Trace& trace) {
        if (!trace.is_void) dates.insert(trace.date);
        return true;
      });
    }
    return dates;
  }

  void Overviews() {
    Store("date", 0, "", {}, all_);
    Store("status", 0, "", {{"--all", true}}, all_);
    Store("names", 0, "", {{"--ended", true}}, births_ + rewordings_);
    Store("rules", 0, "", {}, {});
    Store("dice-stats", 0, "", {}, all_);
    Store("head", 0, "", {}, {});
    Store("games", 0, "", {}, {});
    for (const char* command : {"upkeep", "due", "inventory", "items", "shop"}) {
      Store(command, 0, "", {{"--all", true}}, all_);
    }
    Store("log", 0, "", {{"--void", true}, {"--all", true}}, rewordings_, /*grows=*/true);

    std::set<std::string> boards(kLeaderboards.begin(), kLeaderboards.end());
    for (const Account& account : view_.books().tallies().Accounts()) {
      if (IsPlainTally(account.tally)) boards.insert(account.tally);
    }
    for (const std::string& board : boards) {
      Store("leaderboard", 0, " " + board, {{"BOARD", board}, {"--all", true}},
            board == "soldiers" ? wars_ + rewordings_ : all_);
    }
  }

  void Months() {
    for (int64_t day = all_.begin()->number; day <= all_.rbegin()->number;) {
      const nlohmann::json month = Answer("calendar", {{"DATE", {{"day", day}}}, {"--days", true}});
      FactsOf("calendar").Ask(month["first"]["day"]);
      FactsOf("calendar").Add(std::nullopt, month);
      day = month["last"]["day"].get<int64_t>() + 1;
    }
  }

  // The app finds each by the name that the books give it.
  void Items() {
    const Catalogue& catalogue = view_.books().catalogue();
    for (const std::string& folded : catalogue.Names()) {
      const std::optional<Item> item = catalogue.Find(folded);
      if (!item) continue;
      Dates dates = rewordings_;
      for (const EntryNumber entry : catalogue.EntriesOf(folded, {}, 0)) {
        dates.insert(DateOf(view_.Read(entry)));
      }
      Store("item show", 0, " " + item->name, {{"ITEM", item->name}, {"--all", true}}, dates);
    }
  }

  void Pages(const Subject& subject) {
    // What is under way, or is made of others, changes on their dates too.
    Dates own = DatesOf(subject.id) + rewordings_;
    if (subject.If<Character>() == nullptr && subject.If<Place>() == nullptr) {
      own.insert(all_.lower_bound(subject.born),
                 all_.upper_bound(subject.ended.value_or(kLastDay)));
    }
    if (!view_.books().TalliesOf(subject.id, ItemTally("")).empty()) {
      own.insert(appraisals_.lower_bound(subject.born), appraisals_.end());
    }
    const Values named = {{"NAME", {{"id", subject.id}}}, {"--all", true}};
    const auto with = [&](const Values& more) {
      Values values = named;
      values.update(more);
      return values;
    };
    Store("status", subject.id, "", named, own);
    FactsOf("named-in").Ask(subject.id);
    FactsOf("named-in")
        .Add(std::nullopt,
             {{"entries", SelectEntries(view_, {.subject = subject.id, .with_void = true})}});
    Store("balance", subject.id, "", named, rewordings_, /*grows=*/true);
    Store("trend", subject.id, "", named, rewordings_, /*grows=*/true);
    if (subject.If<Army>() != nullptr) {
      Store("status", subject.id, " fallen", with({{"--fallen", true}}), rewordings_,
            /*grows=*/true);
      Soldiers(subject, DatesOf(subject.id) + rewordings_);
    }
    if (subject.If<Battle>() == nullptr) return;
    for (const EntryNumber step : view_.history().Live(UsesOf(subject.id), {})) {
      Store("status", subject.id, fmt::format(" as-of {}", step), with({{"--as-of", step}}), {});
    }
  }

  // One replay of an army gives every record.
  void Soldiers(const Subject& army, const Dates& dates) {
    std::map<uint32_t, std::vector<std::pair<std::optional<Day>, std::string>>> versions;
    const auto add = [&](std::optional<Day> day) {
      View then(campaign_.books(), {.at = day.value_or(kLastDay)}, /*sees_sealed=*/false);
      for (const auto& record : ServiceRecords(then, army.id)) {
        if (IsHireling(record.first)) continue;
        std::string answer =
            EncodeAnswer(Gather([&](Sink& sink) {
                           Report report(sink);
                           ShowRecord(then, army, record.first, record.second, report);
                         }),
                         Dialect::kTyped);
        auto& its = versions[record.first];
        if (its.empty() || its.back().second != answer) its.emplace_back(day, std::move(answer));
      }
    };
    std::for_each(dates.lower_bound(army.born), dates.end(), add);
    add(std::nullopt);
    for (const auto& [number, its] : versions) {
      FactsOf("soldier").Ask(army.id, fmt::format(" {}", number));
      for (const auto& [day, answer] : its) {
        FactsOf("soldier").Add(day, nlohmann::json::parse(answer));
      }
    }
  }

  // The app makes a receipt from the stored entries, and searches the log by their whole words.
  void Proofs(EntryNumber number) {
    Store("audit", number, "", {{"ENTRY", number}, {"--all", true}}, {});
    Evidence evidence = GatherEvidence(view_, std::to_string(number), /*all=*/false);
    FactsOf("words").Ask(number);
    FactsOf("words").Add(std::nullopt, {{"words", SearchedWords(view_, evidence.entry)}});
    FactsOf("entry").Ask(number);
    FactsOf("entry").Add(std::nullopt, {{"bytes", Base64(view_.history().log().Read(number))},
                                        {"witnesses", EntriesBehind(std::move(evidence), view_)}});
  }

  // An answer that only `grows`, by rows with dates, is stored whole for each wording: as it stands
  // on the last day before the next. The app leaves out the later rows.
  void Store(const std::string& command, int64_t number, const std::string& rest, Values values,
             const Dates& dates, bool grows = false) {
    Facts& facts = FactsOf(command);
    facts.Ask(number, rest);
    const nlohmann::json present = Answer(command, values);
    for (auto day = dates.begin(); day != dates.end(); ++day) {
      const auto next = std::next(day);
      if (grows && next == dates.end()) {
        facts.Add(*day, present);
        break;
      }
      values["--at"] = {{"day", grows ? next->number - 1 : day->number}};
      facts.Add(*day, Answer(command, values));
    }
    facts.Add(std::nullopt, present);
  }

  // Asked as a player from afar, so nothing can come out that the server would keep back.
  nlohmann::json Answer(const std::string& command, const Values& values) {
    const nlohmann::json body = {{"command", command},
                                 {"arguments", values.is_null() ? Values::object() : values}};
    const pb::Answer answer = Gather([&](Sink& sink) {
      campaign_.Handle(DecodeRequest(body.dump(), Dialect::kTyped),
                       {.role = Role::kPlayer, .guest = "the site"}, sink);
    });
    // What does not exist yet has no answer, but damage must stop the whole site.
    if (answer.exit_code() == static_cast<int>(Failure::Kind::kDamage)) ThrowIfFailed(answer);
    if (answer.exit_code() != 0) return nlohmann::json::object();
    nlohmann::json json = nlohmann::json::parse(EncodeAnswer(answer, Dialect::kTyped));
    if (command != "head") json.erase("text");
    return json;
  }

  Facts& FactsOf(const std::string& command) {
    return facts_.try_emplace(command, folder_ / kAnswersFolder, command).first->second;
  }

  void SaveTheApp() {
    nlohmann::json site;
    for (const Day day : all_) site["days"].push_back(day.number);
    for (auto& [command, facts] : facts_) site["scripts"][command] = facts.Finish();
    for (const Asset& asset : SiteAssets()) SaveSiteFile(folder_ / asset.name, asset.contents);
    SaveSiteFile(folder_ / kSourceScript,
                 SourceScript(campaign_.Head(), view_.last_entry(), site.dump()));
  }

  Campaign& campaign_;
  View view_;
  std::filesystem::path folder_;
  Report& report_;
  std::set<Id> subjects_;
  Dates all_;
  Dates rewordings_;  // The first, and those when a name changes, and with it any answer.
  Dates appraisals_;  // Those when an item changes, and with it the page of any holder.
  Dates births_;
  Dates wars_;
  std::map<std::string, Facts> facts_;
};

}  // namespace

void WriteSite(Campaign& campaign, const std::filesystem::path& folder, Report& report) {
  Publisher(campaign, folder, report).Write();
}

}  // namespace muster
