#include "ledger/merkle.h"

#include <boost/algorithm/hex.hpp>

#include "ledger/signed_note.h"
#include "tests/support/testing.h"

namespace muster {
namespace {

std::string Unhex(const Json& text) { return boost::algorithm::unhex(text.get<std::string>()); }

// Empty if any has the wrong length, which no Hash can.
std::optional<std::vector<Hash>> Hashes(const Json& texts) {
  std::vector<Hash> hashes;
  for (const Json& text : texts) {
    const std::optional<Hash> hash = Hash::From(Unhex(text));
    if (!hash) return std::nullopt;
    hashes.push_back(*hash);
  }
  return hashes;
}

class StoredTree {
 public:
  const DraftFolder folder{std::filesystem::temp_directory_path()};
  Store store{folder.path(), Store::Mode::kScratch};
  Log log{store, store};
};

Json Rfc6962() { return Json::parse(ReadFile(kSharedData / "rfc6962.json")); }

TEST(Merkle, MakesThePublishedRootsAndProofs) {
  SKIP_WITHOUT_SHARED_DATA();
  const Json vectors = Rfc6962();
  StoredTree tree;
  for (const Json& leaf : vectors["leaves"]) tree.log.Append(Unhex(leaf));
  for (uint64_t size = 0; size <= 8; ++size) {
    EXPECT_EQ(Hex(tree.log.tree().Head(size).root.view()),
              vectors["roots_by_size"][size].get<std::string>());
  }
  for (const Json& test : vectors["inclusion"]) {
    EXPECT_EQ(tree.log.tree().ProveInclusion(test["index"], test["size"]), Hashes(test["proof"]));
  }
  for (const Json& test : vectors["consistency"]) {
    EXPECT_EQ(tree.log.tree().ProveConsistency(test["size1"], test["size2"]),
              Hashes(test["proof"]));
  }
}

TEST(Merkle, JudgesThePublishedProofs) {
  SKIP_WITHOUT_SHARED_DATA();
  const Json vectors = Rfc6962();
  for (const char* list : {"inclusion", "inclusion_edge_and_invalid"}) {
    for (const Json& test : vectors[list]) {
      const auto ends = Hashes(List({test["leaf_hash"], test["root"]}));
      const auto proof = Hashes(test["proof"]);
      EXPECT_EQ(ends && proof &&
                    InclusionHolds(test["index"], (*ends)[0], *proof, {test["size"], (*ends)[1]}),
                test["valid"])
          << test;
    }
  }
  for (const char* list : {"consistency", "consistency_edge_and_invalid"}) {
    for (const Json& test : vectors[list]) {
      const auto roots = Hashes(List({test["root1"], test["root2"]}));
      const auto proof = Hashes(test["proof"]);
      if (!roots && test["valid"]) continue;  // Its roots are 12 bytes long.
      EXPECT_EQ(
          roots && proof &&
              ConsistencyHolds({test["size1"], (*roots)[0]}, *proof, {test["size2"], (*roots)[1]}),
          test["valid"])
          << test;
    }
  }
}

TEST(Merkle, ProvesEveryLeafAndPrefixAcrossStoredNodes) {
  StoredTree stored;
  for (int leaf = 0; leaf < 70; ++leaf) stored.log.Append(std::to_string(leaf));
  const MerkleTree tree = stored.log.tree();
  for (const uint64_t size : {1, 16, 17, 48, 64, 70}) {
    for (uint64_t leaf = 0; leaf < size; ++leaf) {
      const std::vector<Hash> proof = tree.ProveInclusion(leaf, size);
      EXPECT_TRUE(InclusionHolds(leaf, LeafHash(std::to_string(leaf)), proof, tree.Head(size)));
      EXPECT_FALSE(InclusionHolds(leaf, LeafHash("other"), proof, tree.Head(size)));
      EXPECT_TRUE(ConsistencyHolds(tree.Head(leaf + 1), tree.ProveConsistency(leaf + 1, size),
                                   tree.Head(size)));
    }
  }
}

TEST(SignedNote, AcceptsThePublishedExample) {
  SKIP_WITHOUT_SHARED_DATA();
  const Json example = Rfc6962()["signed_note"];
  const VerifyingKey key = VerifyingKey::Parse(example["vkey"].get<std::string>()).value();
  std::string note = example["note"];
  EXPECT_TRUE(key.Signed(note));
  note[0] = 't';
  EXPECT_FALSE(key.Signed(note));
}

TEST(SignedNote, AHeadReadsBackAndNeedsItsOwnKey) {
  const Secrets secrets{.origin = "muster/test", .signing_key = Sha256({"key"})};
  const Checkpoint head{.origin = secrets.origin, .tree = {.size = 7, .root = Sha256({"root"})}};
  const std::string note = head.SignedWith(secrets.signing_key);
  EXPECT_EQ(Checkpoint::Parse(note).value().tree, head.tree);
  EXPECT_TRUE(VerifyingKey::Parse(secrets.verifier().ToString()).value().Signed(note));
  EXPECT_FALSE(secrets.verifier().Signed(head.SignedWith(Sha256({"another"}))));
}

}  // namespace
}  // namespace muster
