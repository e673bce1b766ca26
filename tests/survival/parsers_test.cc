// The quick form of ./dev fuzz, and what that has found.
#include "tests/support/parsers.h"

#include <random>

#include "tests/support/testing.h"

namespace muster {
namespace {

std::string Mutated(std::string text, std::mt19937& random) {
  const std::vector<std::string> pieces = {"0",  "-", "9999999999", "2147483647", " ", ",", ".",
                                           "\"", "(", "\n",         "\xff",       "é", ""};
  for (auto edits = 1 + (random() % 3); edits > 0; --edits) {
    const size_t at = random() % (text.size() + 1);
    const size_t removed = random() % 3;
    const bool any_byte = random() % 3 == 0;
    text.replace(at, removed,
                 any_byte ? std::string(removed, static_cast<char>(random()))
                          : pieces[random() % pieces.size()]);
  }
  return text;
}

TEST(Parsers, ReadOrRefuseWhateverTheyAreGiven) {
  for (const Parser& parser : Parsers()) {
    const auto accepts = [&](const std::string& input) { return parser.Accepts(input); };
    EXPECT_TRUE(std::ranges::any_of(parser.samples, accepts)) << parser.name;
    std::mt19937 random(1);
    int refused = 0;
    for (int i = 0; i < Seeds(1'000); ++i) {
      const std::string& sample = parser.samples[random() % parser.samples.size()];
      const std::string input = Mutated(sample, random);
      ASSERT_NO_THROW(refused += accepts(input) ? 0 : 1)
          << parser.name << ": " << testing::PrintToString(input);
    }
    EXPECT_GT(refused, 0) << parser.name;
  }
}

bool Accepts(std::string_view parser, const std::string& input) {
  return std::ranges::find(Parsers(), parser, &Parser::name)->Accepts(input);
}

TEST(Parsers, RefuseAUnitOfATierThatThereIsNot) {
  pb::Entry entry;
  entry.set_number(2);
  pb::SetUnit& unit = *entry.mutable_body()->mutable_command()->mutable_unit();
  unit.set_name("Guard");
  entry.mutable_body()->add_events()->mutable_created()->set_kind(pb::Created::UNIT);
  pb::Event& event = *entry.mutable_body()->add_events();
  event.mutable_unit()->set_tier(7);
  event.mutable_unit()->set_max(7);
  EXPECT_FALSE(Accepts("entries", entry.SerializeAsString()));
}

TEST(Parsers, RefuseAnEntryWithTwoBodies) {
  pb::Entry entry;
  entry.set_number(2);
  entry.mutable_body()->mutable_command()->mutable_note()->set_text("once");
  entry.mutable_body()->add_events()->mutable_noted();
  const std::string bytes = entry.SerializeAsString();
  EXPECT_EQ(ParseEntry(bytes, 2).body().events_size(), 1);
  EXPECT_THROW(ParseEntry(bytes + bytes, 2), Failure);
}

}  // namespace
}  // namespace muster
