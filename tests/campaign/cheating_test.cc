// A referee who holds the keys tries each way to cheat, and is caught or shown.
#include "ledger/seeds.h"
#include "tests/support/forgery.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

class Cheating : public ::testing::Test {
 protected:
  Cheating() {
    game.Play(R"(roll d20
                 battle start B --ally "4 A level 1 morale 12" --foe "4 Z level 1 morale 12"
                 battle scare --group Z --reason fire
                 roll d20 --secret
                 reveal 5
                 roll 2d6+1)");
    kept_head = game.File("head", game.Text("head"));
  }

  static pb::Event& EventOf(Entries& entries, int number) {
    return *entries.at(number - 1).mutable_body()->mutable_events(0);
  }

  void ExpectCaught(const std::function<void(Entries&)>& cheat, const char* message,
                    const std::string& options = "") {
    Forge(game, cheat);
    const Result result = game.Run("verify " + options);
    EXPECT_EQ(result.code, 3);
    EXPECT_THAT(result.err, HasSubstr(message));
  }

  Game game;
  std::string kept_head;
};

TEST_F(Cheating, NotAtAllPasses) {
  Forge(game, [](Entries&) {});
  game.Play("roll d6");
  EXPECT_THAT(game.Run("verify --since " + kept_head).out,
              HasSubstr("its 7 entries are unchanged"));
}

TEST_F(Cheating, AChangedFace) {
  ExpectCaught(
      [](Entries& entries) {
        pb::Rolled& roll = *EventOf(entries, 2).mutable_rolled();
        roll.set_faces(0, (roll.faces(0) % 20) + 1);
        roll.set_total(roll.faces(0));
        roll.set_working(fmt::format("[{}]", roll.faces(0)));
      },
      "Entry 2 fails: in roll 2.1");
  EXPECT_EQ(game.Run("audit 2").code, 3);
}

TEST_F(Cheating, AChangedOutcome) {
  ExpectCaught([](Entries& entries) { EventOf(entries, 4).mutable_morale()->set_held(false); },
               "Entry 4 fails: its outcome");
}

TEST_F(Cheating, AChangedModifier) {
  ExpectCaught(
      [](Entries& entries) {
        EventOf(entries, 4).mutable_morale()->mutable_parts(0)->set_value(13);
      },
      "Entry 4 fails: its outcome");
}

TEST_F(Cheating, ASwappedSeed) {
  ExpectCaught(
      [](Entries& entries) {
        entries[1].mutable_body()->mutable_draw()->set_seed(entries[6].body().draw().seed());
      },
      "Entry 2 fails: its seed");
}

TEST_F(Cheating, ASkippedDraw) {
  ExpectCaught(
      [](Entries& entries) {
        pb::Draw& draw = *entries[6].mutable_body()->mutable_draw();
        draw.set_number(draw.number() + 1);
        draw.set_seed(SeedOf(Sha256({"muster"}), draw.number()).string());
      },
      "Entry 7 fails: its draw is not the next");
}

TEST_F(Cheating, ARemovedRollThatOthersFollow) {
  ExpectCaught([](Entries& entries) { entries.erase(entries.begin() + 3, entries.begin() + 6); },
               "Entry 4 fails: its draw is not the next");
}

TEST_F(Cheating, ARollPassedOffAsUnderOlderRules) {
  ExpectCaught([](Entries& entries) { entries[6].set_rules_version(0); },
               "Entry 7 fails: it claims older rules");
}

TEST_F(Cheating, ARevealThatDiffersFromWhatWasSealed) {
  ExpectCaught(
      [](Entries& entries) {
        std::string& bytes =
            *entries[5].mutable_body()->mutable_command()->mutable_reveal()->mutable_body();
        pb::Body body;
        body.ParseFromString(bytes);
        body.set_note("all along");
        bytes = body.SerializeAsString();
      },
      "not the one that was sealed");
}

TEST_F(Cheating, ADroppedLastEntryShowsAgainstAKeptHead) {
  ExpectCaught([](Entries& entries) { entries.pop_back(); }, "cut short", "--since " + kept_head);
  EXPECT_EQ(game.Run("verify").code, 0);
}

TEST_F(Cheating, AResignedHistoryShowsAgainstAKeptHead) {
  ExpectCaught([](Entries& entries) { entries[1].set_author("Sam"); }, "History was rewritten",
               "--since " + kept_head);
  EXPECT_EQ(game.Run("verify").code, 0);
}

TEST_F(Cheating, AnotherKeyShowsAgainstAKeptHead) {
  Game other;
  for (int i = 0; i < 7; ++i) other.Play("roll d6");
  EXPECT_THAT(other.Run("verify --since " + kept_head).err, HasSubstr("signed by another key"));
  game.Play("adopt --reason moved");
  EXPECT_THAT(game.Text("verify --since " + kept_head),
              HasSubstr("signed by another key, from entry 8"));
}

TEST_F(Cheating, ARollUndoneAndMadeAgainIsShown) {
  game.Play("undo\nroll 2d6+1");
  EXPECT_EQ(game.Do("audit last")["replaces"], List({7}));
  EXPECT_EQ(game.Do("verify")["voided_rolls"], 1);
}

TEST_F(Cheating, AChangedBalanceInTheDerivedDataIsFoundAndMended) {
  game.Play("character add Ana --money 5");
  Books& books = game.campaign().books();
  books.tallies().Post({8, kMoney}, books.today(), Amount::Whole(1));
  books.Flush();
  EXPECT_THAT(game.Run("verify").err, HasSubstr("muster rebuild"));
  game.Run("rebuild");
  EXPECT_EQ(game.Do("status Ana")["money"], 5);
}

TEST_F(Cheating, AFieldThatNoCommandSets) {
  game.Play("character add Ana");
  ExpectCaught(
      [](Entries& entries) {
        pb::Body& body = *entries.back().mutable_body();
        body.mutable_command()->mutable_character()->mutable_change()->set_ap(9);
        body.mutable_events(1)->mutable_character()->set_ap(9);
      },
      "Entry 8 fails: the rules refuse");
}

TEST_F(Cheating, AnAmendmentWithoutItsCorrection) {
  game.Play("character add Ana\naward Ana --money 9\npay Ana 9\namend 9 --money 10 --reason slip");
  ExpectCaught([](Entries& entries) { entries.pop_back(); },
               "Entry 11 fails: its correction is missing");
}

TEST_F(Cheating, AnUnknownEventIsNeverSkipped) {
  ExpectCaught([](Entries& entries) { entries[1].mutable_body()->add_events(); },
               "Entry 2 was written by a newer Muster");
}

}  // namespace
}  // namespace muster
