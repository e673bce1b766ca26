#include "ledger/seeds.h"

#include "tests/support/testing.h"

namespace muster {
namespace {

TEST(Seeds, GiveTheKnownFaces) {
  const Json vectors = Json::parse(ReadFile(kSourceDir / "tests/data/dice-vectors.json"));
  ASSERT_FALSE(vectors.empty());
  for (const Json& known : vectors) {
    const Hash seed = SeedOf(Sha256({known["seed_text"].get<std::string>()}), known["draw"]);
    EXPECT_EQ(Hex(seed.view()), known["seed"].get<std::string>());
    EXPECT_EQ(Hex(CommitmentTo(seed).view()), known["commitment"].get<std::string>());
    FaceStream stream(seed, known["cut"].get<std::string>());
    Json faces;
    for (const int sides : known["sides"]) faces.push_back(stream.Next(sides));
    EXPECT_EQ(faces, known["faces"]);
  }
}

TEST(Seeds, ACampaignTakesOneDrawForEachEntryThatRolls) {
  Game game;
  EXPECT_EQ(game.Do("roll 4d4")["total"], 12);
  game.Play("roll 10-2\nroll d6 --dice 4\nroll d6 --dry-run\nroll 20d6 --cut \"for Greywatch\"");
  const Json audit = game.Do("audit last");
  EXPECT_EQ(audit["seed"], "a2e070c6732f4d670237c0f13d2bc8d65d0f71d689acaf1cfdd9559149a46262");
  EXPECT_EQ(audit["commitment"],
            "d8b4941738b4119d402239a6efc641e67291ca83b06eacfd57b79ab51c1eeb0f");
  EXPECT_EQ(audit["cut"], "for Greywatch");
  EXPECT_EQ(Pluck(audit["dice"], "face"),
            List({4, 3, 1, 1, 2, 2, 6, 4, 2, 6, 1, 6, 5, 5, 3, 3, 3, 2, 1, 6}));
  EXPECT_EQ(game.Do("audit 4")["seed"], "");
}

}  // namespace
}  // namespace muster
