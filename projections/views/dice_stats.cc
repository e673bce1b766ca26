#include "projections/views/dice_stats.h"

#include <fmt/core.h>

#include <boost/math/distributions/chi_squared.hpp>
#include <cmath>

#include "rules/text.h"

namespace muster {
namespace {

// The usual floor for a chi-square test, of rolls expected on each face.
constexpr int kFewestExpected = 5;
constexpr int kFewestForLuck = 20;

// The running counts have no dates, so a past moment is counted afresh.
FaceTable FacesAt(View& view) {
  if (view.moment().is_present()) return view.books().face_counts().All();
  FaceTable table;
  view.history().Scan(MentionsOf(kWorld), view.moment().at, [&](const Trace& trace) {
    if (trace.entry <= view.last_entry()) {
      const pb::Entry entry = view.history().Read(trace.entry, view.moment().as_of);
      CountFaces(entry.body(), DiceOf(entry.body()), table);
    }
    return true;
  });
  return table;
}

// The lowest face of a bin.
int FirstFace(int sides, size_t bin) {
  const int64_t bins = std::min(sides, kMaxFaceBins);
  return static_cast<int>(((static_cast<int64_t>(bin) * sides) + bins - 1) / bins) + 1;
}

double Expected(int sides, const FaceCount& count, size_t bin) {
  return static_cast<double>(count.luck.dice) *
         (FirstFace(sides, bin + 1) - FirstFace(sides, bin)) / sides;
}

// How often fair dice would be at least this uneven.
std::optional<double> ChanceIfFair(int sides, const FaceCount& count) {
  if (count.luck.dice < kFewestExpected * std::ssize(count.bins)) return std::nullopt;
  double statistic = 0;
  for (size_t bin = 0; bin < count.bins.size(); ++bin) {
    const double expected = Expected(sides, count, bin);
    statistic += std::pow(static_cast<double>(count.bins[bin]) - expected, 2) / expected;
  }
  const boost::math::chi_squared distribution(static_cast<double>(count.bins.size() - 1));
  return cdf(complement(distribution, statistic));
}

std::string Verdict(const FaceCount& count, std::optional<double> chance) {
  if (!chance) {
    return fmt::format("Too few rolls to tell: it takes {}.", kFewestExpected * count.bins.size());
  }
  if (*chance >= 0.05) return "Nothing unusual.";
  if (*chance >= 0.001) return "Uneven, but fair dice do this now and then.";
  return "Very uneven: fair dice do this less than once in 1,000 times.";
}

std::string LuckText(const Luck& luck) {
  if (luck.dice < kFewestForLuck) return "Too few dice to tell.";
  const char* fortune = luck.Score() > 0 ? "lucky" : "unlucky";
  if (std::abs(luck.Score()) < 2) return "Ordinary luck.";
  return fmt::format("{} {}.", std::abs(luck.Score()) < 3 ? "Rather" : "Remarkably", fortune);
}

std::string DieName(const DiceKind& kind) {
  return fmt::format("d{}{}", kind.sides, kind.table ? ", table" : "");
}

void ShowFaces(const FaceTable& dice, Report& report) {
  report.Table({"faces", ""}, {{"", "Die"},
                               {"sides", ""},
                               {"table", ""},
                               {"face", "Face"},
                               {"count", "Rolled"},
                               {"expected", "Expected"},
                               {"", " "}});
  for (const auto& [kind, count] : dice) {
    // A die with many sides is drawn in tenths.
    const size_t bins = count.bins.size();
    const size_t step = bins <= 20 ? 1 : (bins + 9) / 10;
    std::vector<std::pair<int64_t, double>> rows((bins + step - 1) / step);
    for (size_t bin = 0; bin < bins; ++bin) {
      rows[bin / step].first += count.bins[bin];
      rows[bin / step].second += Expected(kind.sides, count, bin);
    }
    for (size_t row = 0; row < rows.size(); ++row) {
      const int first = FirstFace(kind.sides, row * step);
      const int last = FirstFace(kind.sides, std::min(bins, (row + 1) * step)) - 1;
      report.Row(
          {row == 0 ? DieName(kind) : "", kind.sides, Cell::Truth(kind.table),
           Cell::Integer(first, first == last ? Grouped(first) : fmt::format("{}-{}", first, last)),
           rows[row].first, Cell::Mean(rows[row].second),
           Cell::Bar(static_cast<double>(rows[row].first) /
                     static_cast<double>(std::ranges::max(rows).first))});
    }
  }
}

void ShowLuck(View& view, const FaceTable& table, Id only, Report& report) {
  std::map<std::pair<Id, bool>, Luck> lucks;
  for (const auto& [kind, count] : table) {
    if (kind.owner == kWorld || (only != kWorld && kind.owner != only) || count.luck.dice == 0) {
      continue;
    }
    Luck& luck = lucks[{kind.owner, kind.table}];
    luck.dice += count.luck.dice;
    luck.millionths += count.luck.millionths;
  }
  report.Table({"luck", ""}, {{"name", "Whose"},
                              {"table", "Source"},
                              {"dice", "Dice"},
                              {"luck", "Luck"},
                              {"verdict", "Verdict"}});
  for (const auto& [whose, luck] : lucks) {
    report.Row({view.lexicon().Name(whose.first), Cell::Truth(whose.second, "table", "seeded"),
                luck.dice, Cell::Mean(luck.Score()), LuckText(luck)});
  }
  if (!lucks.empty()) {
    report.Say(
        "Luck is in standard deviations from fair dice. High is good, except in morale checks.");
  }
}

}  // namespace

void ShowDiceStats(View& view, Id owner, Report& report) {
  const FaceTable table = FacesAt(view);
  FaceTable dice = table;
  std::erase_if(dice,
                [&](const auto& one) { return one.first.owner != owner || one.first.sides < 2; });
  report.Heading("The dice of {}", owner == kWorld ? view.Get(kCampaign).name : view.NameOf(owner));
  report.Table({"dice", ""}, {{"", "Die"},
                              {"sides", ""},
                              {"table", ""},
                              {"rolls", "Rolls"},
                              {"p", "Chance if fair"},
                              {"verdict", "Verdict"}});
  for (const auto& [kind, count] : dice) {
    const std::optional<double> chance = ChanceIfFair(kind.sides, count);
    report.Row({DieName(kind), kind.sides, Cell::Truth(kind.table), count.luck.dice,
                chance ? Cell::Chance(*chance) : Cell::Nothing(), Verdict(count, chance)});
  }
  ShowFaces(dice, report);
  ShowLuck(view, table, owner, report);
  report.Say(dice.empty()
                 ? "None have been rolled yet."
                 : "The test is chi-square. Voided rolls are counted, and sealed ones are not.");
}

}  // namespace muster
