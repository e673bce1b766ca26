// The short cuts that keep a long campaign quick must give what the long way does.
#include "projections/view.h"
#include "projections/views/service_records.h"
#include "tests/support/simulator.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

class LongCampaign : public ::testing::Test {
 protected:
  LongCampaign() {
    Simulator simulator(game, 3);
    simulator.Populate(2);
    for (int evening = 1; evening <= 150; ++evening) {
      simulator.PlayEvening();
      if (evening == 100) game.Play("rewind -20d --reason again");
    }
    game.Close();
  }

  Game game;
};

TEST_F(LongCampaign, OneServiceRecordIsAsInTheWholeReplay) {
  Books& books = game.campaign().books();
  const Id army = books.Named("Army0")->id;
  for (const Moment& moment : {Moment{}, Moment{.at = {books.Get(army).clock.number - 60}},
                               Moment{.as_of = game.size() * 3 / 5}}) {
    View view(books, moment, /*sees_sealed=*/false);
    const auto records = ServiceRecords(view, army);
    EXPECT_GT(records.size(), view.Get(army).As<Army>().soldiers.size());
    for (const auto& [number, all] : records) {
      const ServiceRecord one = ServiceRecordOf(view, army, number).value();
      EXPECT_EQ(Cell::List(one.battles).text(), Cell::List(all.battles).text());
      EXPECT_EQ(std::tie(one.fate, one.left_in, one.soldier.name, one.soldier.kills),
                std::tie(all.fate, all.left_in, all.soldier.name, all.soldier.kills));
    }
    EXPECT_FALSE(ServiceRecordOf(view, army, records.size() + 1));
  }
}

TEST_F(LongCampaign, ATrendHasTheSizeOnEachDate) {
  const Json points = game.Do("trend Army0")["points"];
  EXPECT_GT(points.size(), 5);
  for (const Json& point : points) {
    EXPECT_EQ(point["value"], game.Do("status Army0 --at " + point["date"].dump())["size"]);
  }
}

TEST(Directory, HasWhatWasUnderWayHoweverLongItLasted) {
  Game game;
  game.Play("character add Ana");
  for (const int days : {1, 7, 8, 400, 401, 5'000}) {
    const std::string name = fmt::format("Trip{}", days);
    game.Play(fmt::format("session open {} --with Ana\nsession close --days {}\nadvance {} days",
                          name, days, days));
    for (const int back : {days, 1}) {
      EXPECT_EQ(Pluck(game.Do(fmt::format("status --at -{}d", back))["open"], "name"),
                List({name}));
    }
    EXPECT_EQ(game.Do("status --at today")["open"], List({}));
  }
}

TEST(Rulings, OfManyTheLatestAreShownAndTheRestNamed) {
  Game game;
  game.Play("character add Ana");
  for (int level = 2; level <= 31; ++level) {
    game.Play(fmt::format("ruling Ana level={} --reason why", level));
  }
  game.Play("character set Ana --cha 9");
  EXPECT_THAT(game.Text("audit 33"), HasSubstr("the latest of 30: 3-32"));
  EXPECT_EQ(game.Do("audit 33")["rulings"].size(), 30);
  EXPECT_THAT(game.Text("status Ana"), HasSubstr("the latest of 30"));
  EXPECT_EQ(game.Do("status Ana")["rulings"].size(), 30);
}

}  // namespace
}  // namespace muster
