#include "projections/entries/read_ahead.h"

#include "tests/support/testing.h"

namespace muster {
namespace {

// Enough for several threads, with a run of large entries in the middle.
class ReadingAhead : public ::testing::Test {
 protected:
  ReadingAhead() {
    for (int i = 1; i <= 20'000; ++i) {
      log.Append(std::string(i > 5'000 && i < 5'200 ? 100'000 : 1, 'x'));
    }
    store.WriteUnlogged();
  }

  // The last entry that was visited, when preparing one fails and visiting another does.
  EntryNumber Reached(EntryNumber unprepared, EntryNumber unvisited) {
    EntryNumber reached = 0;
    const auto unless = [](EntryNumber number, EntryNumber failing) {
      if (number == failing) BadEntry(number, "it is the one");
      return number;
    };
    try {
      ReadAhead(
          log, [&](EntryNumber number, auto, auto&) { return unless(number, unprepared); },
          [&](EntryNumber number) {
            unless(number, unvisited);
            EXPECT_EQ(number, ++reached);
          });
    } catch (const Failure& failure) {
      EXPECT_THAT(failure.what(),
                  HasSubstr(fmt::format("Entry {} fails", std::min(unprepared, unvisited))));
    }
    return reached;
  }

  DraftFolder folder{std::filesystem::temp_directory_path()};
  Store store{folder.path(), Store::Mode::kScratch};
  Log log{store, store};
};

TEST_F(ReadingAhead, VisitsInOrderUpToTheFirstFault) {
  EXPECT_EQ(Reached(kLastEntry, kLastEntry), 20'000);
  EXPECT_EQ(Reached(9'000, kLastEntry), 8'999);
  EXPECT_EQ(Reached(4'100, 4'000), 3'999);
  EXPECT_EQ(Reached(kLastEntry, 5'050), 5'049);
}

}  // namespace
}  // namespace muster
