#include "campaign/files/imports.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <ranges>
#include <unordered_map>

#include "rules/text.h"

namespace muster {
namespace {

// Gathers a file's rows, and then writes them in order of date.
class Import {
 public:
  struct Row {
    size_t line;
    Draft draft;
  };

  Import(Call& call, std::span<const SheetColumn> columns)
      : call_(call),
        sheet_(DecodeText(call.Bytes("FILE"), call.Text("--encoding", "utf-8")), columns) {}

  void Run(const std::function<void(Sheet::Reader&, Draft&)>& read) {
    rows_.reserve(sheet_.size());
    sheet_.Read([&](Sheet::Reader& reader) {
      Draft& draft = rows_.emplace_back(Row{.line = reader.line()}).draft;
      reader.Cell("date", [&](const std::string& text) { draft.date = DateOf(text); });
      read(reader, draft);
    });
    Write(CheckIsNew());
    call_.Hush();
    call_.report().Field("rows", "", rows_.size());
    call_.report().Say("{} {}.", Count(std::ssize(rows_), "row"),
                       call_.dry_run() ? "would be entered" : "entered");
    if (!sheet_.ignored().empty()) {
      call_.report().Say("Columns left unread: {}.", Listed(sheet_.ignored()));
    }
  }

 private:
  Day DateOf(const std::string& text) {
    const auto known = dates_.find(text);
    return known != dates_.end() ? known->second
                                 : dates_[text] = call_.DateFrom(WithoutMidnight(text));
  }

  // A spreadsheet may save a date with a time of day.
  static std::string_view WithoutMidnight(std::string_view text) {
    const size_t colon = text.find(':');
    return colon == std::string_view::npos ? text : text.substr(0, text.find_last_of(" T", colon));
  }

  std::vector<Hash> HashRows() const {
    std::vector<Hash> hashes(rows_.size());
    const auto hash = [&](size_t from, size_t to) {
      std::string meaning;
      for (size_t row = from; row < to; ++row) {
        const Draft& draft = rows_[row].draft;
        const std::string note = draft.note.value_or("");
        meaning.assign(BigEndian(draft.date.value_or(kFirstDay).number))
            .append(BigEndian<uint64_t>(note.size()))
            .append(note);
        draft.command.AppendToString(&meaning);
        hashes[row] = Sha256({meaning});
      }
    };
    std::future<void> first_half = std::async(std::launch::async, hash, 0, rows_.size() / 2);
    hash(rows_.size() / 2, rows_.size());
    first_half.get();
    return hashes;
  }

  // Returns a hash of what the rows mean, whatever their spelling or order: the sum of their own.
  // A running sheet is the same file with more rows at its end, so each sum so far is looked up.
  std::string CheckIsNew() {
    const std::set<std::string, std::less<>> known = call_.books().ImportHashes();
    std::vector<std::pair<size_t, Hash>> seen;
    std::array<uint64_t, Hash::kSize / sizeof(uint64_t)> sums{};
    Hash sum;
    const std::vector<Hash> hashes = HashRows();
    for (size_t row = 0; row < rows_.size(); ++row) {
      for (size_t at = 0; uint64_t& part : sums) {
        part += ReadBigEndian<uint64_t>(hashes[row].view(), at);
        at += BigEndian(part).copy(&sum.bytes.at(at), sizeof part);
      }
      if (known.contains(sum.view())) seen.emplace_back(row + 1, sum);
    }
    for (const auto& [rows, hash] : seen | std::views::reverse) {
      const std::optional<EntryNumber> earlier = call_.books().Imported(hash.view());
      if (!earlier) continue;
      if (rows == rows_.size()) {
        Refuse(fmt::format("These rows were imported before, from entry {} on.", *earlier),
               "Import only the rows that are new. To do it over, first take that import back with "
               "`muster undo`.");
      }
      Refuse(fmt::format("The rows down to line {} were imported before, from entry {} on.",
                         rows_[rows - 1].line, *earlier),
             "Import a copy that has only the header and the rows below that line. If they are "
             "meant to count again, give them their own date.");
    }
    return sum.string();
  }

  void Write(const std::string& hash) {
    // What comes in on a date can pay for what goes out on it, wherever it stands in the file.
    std::vector<std::tuple<Day, bool, Row*>> order;
    order.reserve(rows_.size());
    for (Row& row : rows_) {
      const auto& transfers = row.draft.command.award().transfers();
      if (!row.draft.date) {
        row.draft.date = call_.DateFor(transfers.empty() ? kWorld : transfers[0].to());
      }
      const bool takes =
          std::ranges::any_of(transfers, [](const pb::Transfer& one) { return one.amount() < 0; });
      order.emplace_back(*row.draft.date, takes, &row);
    }
    if (!std::ranges::is_sorted(order)) std::ranges::sort(order);
    for (const auto& [date, takes, row] : order) {
      if (takes) call_.WriteMonthsBefore(row->draft);
    }
    std::get<Row*>(order.front())->draft.import = hash;
    Faults faults;
    for (size_t done = 0; done < order.size(); ++done) {
      if (done % 10'000 == 0) call_.report().Progress("Importing", done, order.size());
      Row& row = *std::get<Row*>(order[done]);
      faults.Try(row.line, "", [&] { call_.Write(row.draft); });
      row.draft.command.Clear();  // The entries that follow can use its memory.
    }
    faults.RefuseIfAny();
  }

  Call& call_;
  Sheet sheet_;
  std::vector<Row> rows_;
  std::unordered_map<std::string, Day> dates_;
};

Amount NotNegative(Amount amount) {
  if (amount < Amount{}) Refuse("Nobody can start below zero.", "Give 0 or more.");
  return amount;
}

}  // namespace

std::span<const SheetColumn> CharacterColumns() {
  static const std::vector<SheetColumn> columns = {{"name", {"character", "character name"}, true},
                                                   {"player", {"player name"}},
                                                   {"class"},
                                                   {"level", {"lvl"}},
                                                   {"cha", {"charisma"}},
                                                   {"xp", {"experience"}},
                                                   {"money"},
                                                   {"date"}};
  return columns;
}

std::span<const SheetColumn> AwardColumns() {
  static const std::vector<SheetColumn> columns = {{"date"},
                                                   {"character", {"name", "character name"}, true},
                                                   {"xp", {"experience"}},
                                                   {"money"},
                                                   {"note", {"notes"}}};
  return columns;
}

void ImportCharacters(Call& call) {
  const std::vector<Coin> coins = call.books().rules().coins;
  Import(call, CharacterColumns()).Run([&](Sheet::Reader& row, Draft& draft) {
    pb::SetCharacter& command = *draft.command.mutable_character();
    pb::CharacterChange& change = *command.mutable_change();
    const auto name = [](const std::string& text) {
      CheckName(text);
      return text;
    };
    row.Cell("name", [&](const std::string& text) { command.set_name(name(text)); });
    row.Cell("player", [&](const std::string& text) { change.set_player(name(text)); });
    row.Cell("class", [&](const std::string& text) { change.set_class_name(name(text)); });
    row.Cell("level", [&](const std::string& text) {
      change.set_level(SheetInteger(text, 0, kMaxLevel, "A level"));
    });
    row.Cell("cha", [&](const std::string& text) {
      change.set_charisma(SheetInteger(text, kMinCharisma, kMaxCharisma, "Charisma"));
    });
    row.Cell("xp", [&](const std::string& text) {
      command.set_xp(NotNegative(SheetAmount(text)).hundredths);
    });
    row.Cell("money", [&](const std::string& text) {
      command.set_money(NotNegative(SheetAmount(text, coins)).hundredths);
    });
  });
}

void ImportAwards(Call& call) {
  const std::vector<Coin> coins = call.books().rules().coins;
  std::unordered_map<std::string, const Subject*> known;
  Import(call, AwardColumns()).Run([&](Sheet::Reader& row, Draft& draft) {
    Id id = kWorld;
    row.Cell("character", [&](const std::string& text) {
      const Subject*& subject = known[text];
      if (subject == nullptr) subject = &call.view().Named(text);
      id = subject->id;
      if (draft.date.value_or(kLastDay) >= subject->born) return;
      Refuse(fmt::format("{} does not exist until {}.", subject->name,
                         call.books().calendar().Format(subject->born)),
             "Give each character the date when they began: the column `date` of `import "
             "characters`, or `character add --on`.");
    });
    for (const std::string tally : {kXp, kMoney}) {
      row.Cell(tally, [&](const std::string& text) {
        const Amount amount = SheetAmount(text, tally == kMoney ? coins : std::span<const Coin>());
        if (amount == Amount{}) return;
        pb::Transfer& transfer = *draft.command.mutable_award()->add_transfers();
        transfer.set_tally(tally);
        transfer.set_to(id);
        transfer.set_amount(amount.hundredths);
      });
    }
    row.Cell("note", [&](const std::string& text) {
      CheckNote(text);
      draft.note = text;
    });
    if (draft.command.has_award()) return;
    draft.command.mutable_note()->set_subject(id);
    draft.command.mutable_note()->set_text(
        std::exchange(draft.note, std::nullopt).value_or("No award."));
  });
}

pb::Soldiers ReadRoster(std::string_view text) {
  static const std::vector<SheetColumn> columns = {
      {"name", {"soldier"}}, {"level", {"lvl"}}, {"count"}};
  pb::Soldiers roster;
  Sheet(text, columns).Read([&](Sheet::Reader& row) {
    std::string name;
    int level = 0;
    int count = 1;
    row.Cell("name", [&](const std::string& cell) { CheckName(name = cell); });
    row.Cell("level",
             [&](const std::string& cell) { level = SheetInteger(cell, 0, kMaxLevel, "A level"); });
    row.Cell("count", [&](const std::string& cell) {
      count = SheetInteger(cell, 0, kMaxFighters, "A count");
    });
    // One too many is enough for the rules to refuse it.
    for (; count > 0 && roster.names_size() <= kMaxFighters; --count) {
      roster.add_names(name);
      roster.add_levels(level);
    }
  });
  return roster;
}

}  // namespace muster
