// Receipts, archives, clones and forks, and what must stay out of them.
#include <fstream>
#include <sstream>

#include "ledger/archive.h"
#include "ledger/receipt.h"
#include "tests/support/gunzip.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

constexpr const char* kMarker = "XYZZY";

std::string KeyOf(Game& game) { return game.Do("head")["key"]; }

TEST(Receipt, ExplainsTheRollAsTheAuditDoes) {
  Game game;
  RaiseHost(game, 4, {0, 0});
  game.Play(fmt::format(R"(ruling Host morale=6 --reason "double pay"
                           battle start B --army Host --foe "1 Rat level 0 fearless"
                           battle scare --group Host --reason squeaking --cut mine
                           undo
                           receipt 7.1 -o {})",
                        game.Path("receipt")));
  const std::string check = fmt::format("check {} --key ", game.Path("receipt"));
  const Result result = Muster(check + KeyOf(game));
  EXPECT_THAT(result.out, ::testing::StartsWith(game.Text("audit 7.1")));
  Game other;
  EXPECT_EQ(Muster(check + KeyOf(other)).code, 3);
}

TEST(Receipt, WithAnyByteChangedIsRefusedOrSaysTheSame) {
  Game game("--calendar eberron");
  game.Play("roll d6\nroll d20");
  const std::string receipt = game.Text("receipt last");
  const std::string check = fmt::format("check {} --key {}", game.Path("receipt"), KeyOf(game));
  game.File("receipt", receipt);
  const Result whole = Muster(check);
  ASSERT_EQ(whole.code, 0) << whole.err;
  for (size_t at = 0; at < receipt.size(); ++at) {
    std::string changed = receipt;
    changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
    std::ofstream(game.Path("receipt")) << changed;
    const Result result = Muster(check);
    ASSERT_TRUE(result.code == 3 || result.out == whole.out) << "byte " << at;
  }
}

TEST(Archive, WithAnyByteChangedOrCutShortIsRefusedWithThePlace) {
  Game game("--calendar eberron");
  game.Play("note hush --secret\nexport archive -o " + game.Path("archive"));
  const std::string archive = ReadFile(game.Path("archive"));
  Store store(game.Path("scratch"), Store::Mode::kScratch);
  const auto refusal = [&](const std::string& bytes) -> std::string {
    store.RollBack();
    Log log(store, store);
    std::istringstream file(bytes);
    try {
      ReadArchive(file, log, [] {});
      return "";
    } catch (const Failure& failure) {
      return failure.what();
    }
  };
  ASSERT_EQ(refusal(archive), "");
  for (size_t at = 0; at < archive.size(); ++at) {
    std::string changed = archive;
    changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
    ASSERT_NE(refusal(changed), "") << "byte " << at;
    ASSERT_THAT(refusal(archive.substr(0, at)), HasSubstr("damaged at byte"));
  }
  const Result result = Muster(fmt::format(
      "clone {} {}", game.File("cut", archive.substr(0, archive.size() - 20)), game.Path("half")));
  EXPECT_EQ(result.code, 3);
  EXPECT_THAT(result.err, HasSubstr("after entry 2"));
  EXPECT_FALSE(std::filesystem::exists(game.Path("half")));
}

TEST(Clone, ShowsEveryViewAndWritesOnlyOnceAdopted) {
  Game game;
  game.Play(ReadFile(kSourceDir / "examples/first-evening.muster"));
  game.Play("export archive --players -o " + game.Path("archive"));
  const auto copy = Game::CloneOf(game.Path("archive"));
  for (const char* view : {"status", "status 'Iron Company'", "log --void", "audit 10", "head",
                           "verify", "dice-stats", "balance Aldric", "receipt 10"}) {
    EXPECT_EQ(copy->Text(view), game.Text(view)) << view;
  }
  EXPECT_THAT(copy->Refusal("roll d6"), HasSubstr("read-only"));
  copy->Play("adopt --reason \"the laptop died\"\nroll d6");
  game.Play("roll d6");
  EXPECT_NE(copy->Do("audit last")["seed"], game.Do("audit last")["seed"]);
  EXPECT_EQ(copy->Do("verify")["key_changes"], 1);
}

TEST(Fork, StartsFromADateWithItsOwnDice) {
  Game game;
  game.Play("character add Ana\nadvance 5 days\naward Ana --money 5\nfork " + game.Path("fork") +
            " --at -1d");
  const auto in_fork = [&](const char* line) {
    return Json::parse(Muster(fmt::format("-C {} {} --json", game.Path("fork"), line)).out);
  };
  EXPECT_EQ(in_fork("status Ana")["money"], 0);
  EXPECT_NE(in_fork("head")["key"], KeyOf(game));
  EXPECT_EQ(in_fork("verify")["key_changes"], 1);
  EXPECT_EQ(game.size(), 4);
}

class Sealed : public ::testing::Test {
 protected:
  Sealed() {
    game.Play(fmt::format(R"(character add Ana
                             roll d777[{0}] --secret --for Ana --cut {0} --note {0}
                             note {0} --secret --about Ana
                             roll d20 --for Ana
                             export archive -o {1}
                             export archive --players -o {2})",
                          kMarker, game.Path("referee"), game.Path("players")));
  }

  static void ExpectNoMarker(Game& seen_by_player) {
    for (const char* view :
         {"status", "status Ana", "log --void", "log Ana", "log --search xyzzy", "audit 3",
          "audit 4", "audit last", "dice-stats", "dice-stats Ana --as-of 4", "leaderboard luck",
          "calendar", "export journal"}) {
      for (const Format format : {Format::kText, Format::kJson}) {
        EXPECT_THAT(seen_by_player.Text(view, format),
                    Not(::testing::AnyOf(HasSubstr(kMarker), HasSubstr("d777"))))
            << view;
      }
    }
    EXPECT_EQ(JsonLines(seen_by_player.Text("log Ana", Format::kJson)).size(), 2);
  }

  Game game;
};

TEST_F(Sealed, TheRefereeSeesThemAndAPlayerDoesNot) {
  EXPECT_THAT(game.Text("log Ana"), HasSubstr(kMarker));
  EXPECT_THAT(Game::CloneOf(game.Path("referee"))->Text("audit 3"), HasSubstr(kMarker));
  EXPECT_THAT(game.Text("dice-stats"), Not(HasSubstr("d777")));
  ExpectNoMarker(*Game::CloneOf(game.Path("players")));
  game.caller.role = Role::kPlayer;
  ExpectNoMarker(game);
  EXPECT_THAT(game.Refusal("roll d6 --secret"), HasSubstr("Only a referee"));
  EXPECT_THAT(game.Refusal("reveal 3"), HasSubstr("Only a referee"));
}

TEST_F(Sealed, NoFileForPlayersHoldsThemAndNoArchiveHoldsAKey) {
  EXPECT_THAT(ReadFile(game.Path("players")), Not(HasSubstr(kMarker)));
  for (const char* entry : {"3", "4", "5"}) {
    const Receipt receipt =
        ReadReceipt(game.Text(fmt::format("receipt {}", entry)), game.campaign().PublicKey());
    for (const auto& [number, bytes] : receipt.entries) EXPECT_THAT(bytes, Not(HasSubstr(kMarker)));
  }
  const Secrets secrets = game.campaign().ledger().ReadSecrets().value();
  const std::string archive = ReadFile(game.Path("referee"));
  EXPECT_THAT(archive, HasSubstr(kMarker));
  for (const Hash& key : {secrets.dice, secrets.signing_key}) {
    for (const std::string& form : {key.string(), Hex(key.view()), Base64(key.view())}) {
      EXPECT_EQ(archive.find(form), std::string::npos);
    }
  }
}

TEST_F(Sealed, NeitherArchiveReplacesTheOtherAndChatGetsThePlayersView) {
  EXPECT_THAT(game.Refusal("export archive --players -o " + game.Path("referee")),
              HasSubstr("another kind"));
  EXPECT_THAT(game.Refusal("export archive -o " + game.Path("players")), HasSubstr("another kind"));
  EXPECT_EQ(game.Refusal("export archive -o " + game.Path("referee")), "");
  EXPECT_THAT(game.Run("log --markdown").out,
              AllOf(HasSubstr("seals an entry"), Not(HasSubstr(kMarker))));
}

std::string FactsIn(const std::string& script) {
  return Gunzip(FromBase64(Split(script, "\"").at(3)).value());
}

TEST_F(Sealed, APublishedSiteHoldsNoneAndReplacesNoOtherSite) {
  ASSERT_EQ(game.Run("publish " + game.Path("site")).code, 0);
  std::string site;
  for (const auto& file : std::filesystem::directory_iterator(game.Path("site/answers"))) {
    site += FactsIn(ReadFile(file));
  }
  EXPECT_THAT(site, AllOf(HasSubstr("d20 for Ana"), Not(HasSubstr(kMarker))));
  EXPECT_EQ(game.Run("publish " + game.Path("site")).code, 0);
  game.File("index.html", "mine");
  EXPECT_EQ(game.Run("publish " + game.Path("")).code, 1);
}

TEST_F(Sealed, TheyJoinNoCascadeAndAreRevealedOnlyIfTheyCanCount) {
  EXPECT_EQ(game.Do("undo 2 --cascade")["voided"], List({2, 5}));
  EXPECT_THAT(game.Refusal("reveal 3"), HasSubstr("taken back"));
  game.Play("undo 3\nreveal 3\nrestore 6\nrestore 7");
  EXPECT_EQ(game.Do("audit 3")["void"], false);
}

TEST_F(Sealed, OnceRevealedTheyCountAndCanBeChecked) {
  game.Play(fmt::format("reveal 3\nexport archive --players -o {}\nreceipt 3 -o {}",
                        game.Path("players"), game.Path("receipt")));
  const auto copy = Game::CloneOf(game.Path("players"));
  EXPECT_THAT(copy->Text("log Ana"), HasSubstr(kMarker));
  EXPECT_THAT(copy->Text("log Ana --as-of 5"), Not(HasSubstr("seals")));
  EXPECT_THAT(copy->Text("dice-stats"), HasSubstr("d777"));
  EXPECT_THAT(Muster(fmt::format("check {} --key {}", game.Path("receipt"), KeyOf(game))).out,
              HasSubstr("the die was worked out again"));
  EXPECT_THAT(game.Refusal("reveal 3"), HasSubstr("revealed already"));
  copy->Play("adopt --reason lost");
  EXPECT_THAT(copy->Refusal("reveal 4"), HasSubstr("lost"));
}

}  // namespace
}  // namespace muster
