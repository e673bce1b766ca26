#include "tests/support/testing.h"

namespace muster {
namespace {

class Items : public testing::Test {
 protected:
  Items() { game.Play("character add Ada --money 100\ncharacter add Bo\nplace add Torch"); }
  void TearDown() override { EXPECT_NO_THROW(game.Play("verify")); }

  // Such as "2 Torch".
  std::string HeldBy(const std::string& who) {
    std::vector<std::string> held;
    for (const Json& row : Json(game.Do("inventory " + who)["items"])) {
      held.push_back(row["count"].dump() + " " + row["name"].get<std::string>());
    }
    return fmt::to_string(fmt::join(held, ", "));
  }

  Game game;
};

TEST_F(Items, HaveNamesOfTheirOwnAndKeepTheirCapitals) {
  game.Play(R"(item add Torch --price 0.5 --value 0.2
               item buy TORCH Ada --count 10
               item add torch --to Torch --count 3
               item give torch Ada Bo --count 4
               item use Torch Bo
               item sell Torch Bo "1 gold" --count 2)");
  EXPECT_EQ(HeldBy("Ada"), "6 Torch");
  EXPECT_EQ(HeldBy("Torch"), "3 Torch");
  EXPECT_EQ(game.Do("inventory Ada")["total"], 1.2);
  EXPECT_EQ(Pluck(game.Do("balance")["balances"], "balance"), List({95, 50}));
  EXPECT_EQ(Pluck(game.Do("item show torch")["history"], "entry"), List({5, 6, 7, 8, 9, 10}));
  EXPECT_EQ(Pluck(game.Do("leaderboard torch")["rows"], "value"), List({6, 3, 1}));
}

TEST_F(Items, BadOrdersWriteNothing) {
  game.Play("item add Rope --to Ada --price 30\nitem add Gem --to Ada\nunit add Levy");
  const EntryNumber size = game.size();
  for (const auto& [line, cause] : std::vector<std::pair<const char*, const char*>>{
           {"item give Rope Ada Bo --count 2", "has 1 × Rope"},
           {"item use Rope Bo", "has 0 × Rope"},
           {"item give Rope Ada Ada", "themselves"},
           {"item give Rope Ada Levy", "is a troop unit"},
           {"item buy Rope Ada --count 4", "takes 120 sp"},
           {"item buy Gem Ada", "not in the shop"},
           {"item buy Rop Ada", "Did you mean"},
           {"item use Rope Ada --count 0", "from 1"},
           {"item sell Rope Ada -1", "less than nothing"},
           {"item add Rope --to Bo --truly cursed", "known already"},
           {"item set Rope --price -0.01", "negative"},
           {"item set Rope --value -1", "negative"},
           {"item identify Rope", "No secret"}}) {
    EXPECT_THAT(game.Refusal(line), HasSubstr(cause)) << line;
  }
  EXPECT_EQ(game.Run("item use Rope Ada --count 1.5").code, 2);
  EXPECT_EQ(game.size(), size);
  game.Play("item set Rope --price 1000000000000");
  EXPECT_THAT(game.Refusal("item buy Rope Ada --count 1000000000"), HasSubstr("limit"));
}

TEST_F(Items, IgnoreClocksSoTwoPartiesCanFindTheSameKind) {
  game.Play(R"(item add Potion --to Ada --value 50 --on +40d
               item add Potion --to Bo --on +10d
               item set Potion --value 60 --on +20d)");
  EXPECT_EQ(game.Do("item show Potion")["value"], 60);
  EXPECT_EQ(game.Do("item show Potion --at +10d")["value"], nullptr);
  EXPECT_EQ(game.Do("item show Potion --as-of 6")["value"], 50);
  EXPECT_NE(game.Refusal("item show Potion --at +9d"), "");
  game.Play("rewind +15d --reason again");
  EXPECT_EQ(HeldBy("Ada") + "|" + HeldBy("Bo"), "|1 Potion");
}

TEST_F(Items, ASaleIsCorrectedAndSharedAfreshWithLaterPlayKept) {
  game.Play(R"(character add Cy
               session open Night --with Ada,Bo
               item add Opal --to Night --count 2
               session close Night)");
  const std::string close = std::to_string(game.size());
  game.Play("item sell Opal Night 90 --count 2");
  const std::string sale = std::to_string(game.size());
  game.Play("pay Bo 30");
  const auto purses = [&] { return Pluck(game.Do("status")["characters"], "money"); };

  EXPECT_THAT(game.Text("amend " + close + " --with Ada,Bo,Cy --reason forgot"),
              HasSubstr("stays as it was shared, in entry " + sale));
  EXPECT_EQ(purses(), List({145, 15, 0}));
  EXPECT_THAT(game.Refusal("amend " + sale + " --amount 60 --reason slip"),
              HasSubstr("Bo would go below zero"));
  game.Play("amend " + sale + " --reason forgot");
  EXPECT_EQ(purses(), List({130, 0, 30}));
  game.Play("amend last --amount 120 --reason slip");
  EXPECT_EQ(purses(), List({140, 10, 40}));
  EXPECT_EQ(HeldBy("Night"), "");
}

TEST_F(Items, AreNotTakenForUnknownNames) {
  game.Play("item add Gem");
  EXPECT_THAT(game.Refusal("rename Gem Jewel"), HasSubstr("Gem is an item"));
}

TEST_F(Items, NeverGoBelowZeroThroughAnUndo) {
  game.Play("item add Gem --to Ada\nitem give Gem Ada Bo\nitem sell Gem Bo 9\npay Bo 9");
  EXPECT_THAT(game.Refusal("undo 5"), HasSubstr("6-8"));
  EXPECT_EQ(game.Do("undo 5 --cascade")["voided"], List({5, 6, 7, 8}));
  EXPECT_NE(game.Refusal("item show Gem"), "");
  game.Play("restore 9");
  EXPECT_EQ(game.Do("item show Gem")["holders"], Json::array());
}

TEST_F(Items, AreIdentifiedFromWhatWasSealedWhenTheyWereFound) {
  game.Play("item add Ring --to Ada --truly 'It turns you to XYZZY' --on +5d");
  EXPECT_EQ(game.Do("item show Ring --true")["secret"], "It turns you to XYZZY");
  EXPECT_THAT(game.Text("item show Ring") + game.Text("inventory Ada"), Not(HasSubstr("XYZZY")));
  EXPECT_NE(game.Refusal("item identify Ring --on +4d"), "");
  game.Play("item identify Ring --on +9d --value 900");
  EXPECT_THAT(game.Text("audit 8"), HasSubstr("sealed in entry 6"));
  EXPECT_EQ(game.Do("inventory Ada")["items"][0]["truly"], "It turns you to XYZZY");
  EXPECT_EQ(game.Do("inventory Ada --at +8d")["items"][0]["truly"], "");
  EXPECT_THAT(game.Refusal("item identify Ring"), HasSubstr("identified already"));
  game.Play("undo\nitem identify Ring");
  game.Play("export archive --players -o " + game.Path("archive"));
  EXPECT_EQ(Game::CloneOf(game.Path("archive"))->Do("status Ring")["truly"],
            "It turns you to XYZZY");
}

TEST_F(Items, KeepOneSecretThroughAnyUndo) {
  game.Play("item add Ring --to Ada --truly One\nitem add Ring --to Bo\nundo 5");
  EXPECT_EQ(game.Do("item show Ring --true")["secret"], "One");
  game.Play("undo 6,7\nitem add Ring --to Bo --truly Two");
  EXPECT_THAT(game.Refusal("restore 8"), HasSubstr("has taken the name Ring"));
  EXPECT_THAT(game.Text("item identify Ring"), HasSubstr("identified: Two"));
}

TEST_F(Items, AreImportedOnceEach) {
  const auto import = [&](const std::string& sheet) {
    return "import items " + game.File("items.csv", sheet);
  };
  const std::string sheet =
      "Hoard\nItem;Qty;Held by;Value "
      "(gp);Price;Notes\nGem;2;ada;1,5;;Red\nGem;2;Ada;1,5;;Red\nOil;;;;3;\n";
  EXPECT_EQ(game.Do(import(sheet))["entered"], 3);
  EXPECT_EQ(game.Do("inventory Ada")["total"], 4 * 75);
  EXPECT_EQ(game.Do("shop")["items"][0]["price"], 3);
  EXPECT_THAT(game.Refusal(import(sheet)), HasSubstr("imported before"));
  const Json again = game.Do(import(sheet + "Axe;1;Bo;;;\n"));
  EXPECT_EQ(List({again["entered"], again["skipped"]}), List({1, 3}));
  EXPECT_THAT(game.Refusal(import("name,holder,count\nAxe,Bo,2\n")), HasSubstr("other figures"));
  EXPECT_THAT(game.Refusal(import("name,holder,count\nMap,Cy,1\nKey,Bo,0.5\n")),
              AllOf(HasSubstr("\"Cy\""), HasSubstr("ine 3")));
  EXPECT_EQ(HeldBy("Bo"), "1 Axe");
}

}  // namespace
}  // namespace muster
