#pragma once

#include <random>
#include <set>
#include <string>
#include <vector>

#include "tests/support/game.h"

namespace muster {

// Plays a campaign by the commands that a referee types. The same seed plays the same campaign.
class Simulator {
 public:
  Simulator(Game& game, uint64_t seed) : game_(game), random_(seed) {}

  // Adds generals, each with a stronghold and an army, in parties of three with troop units.
  void Populate(int generals);
  // One command of any kind, apt or not, and often at an odd date. Many are refused.
  void Meddle();
  // One of an army's commands alone, in the same spirit.
  void Skirmish();
  // One of the commands of an open table, from its referee or a player, in the same spirit.
  void KeepTheBooks();
  // What a real table does in an evening: a session, with training, a battle or an assault, rolls
  // and payments, and now and then an undo or a rewind.
  void PlayEvening();

  // Of the latest command, to show with a failure.
  const std::string& line() const { return line_; }
  int64_t accepted() const { return accepted_; }
  // The words of those that have been accepted.
  const std::set<std::string>& commands() const { return commands_; }

 private:
  int Between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  bool OneIn(int odds) { return Between(1, odds) == 1; }
  std::string Any(const std::vector<std::string>& choices) {
    return choices[Between(0, static_cast<int>(choices.size()) - 1)];
  }
  // The name of an open subject.
  std::string Some(Kind kind);
  std::string Fresh(std::string_view stem) { return std::string(stem) + std::to_string(++names_); }
  std::string SomeTactics();
  std::string Band();
  std::string SomeEnemies();
  std::string Group(const std::string& battle);
  std::string Entry();
  std::string OfSomeSession(bool its_close);
  std::string SomeDebtor();
  std::string SomeProposal();
  // Fills in the pattern's <placeholders>, from left to right.
  std::string Expand(std::string_view pattern);
  std::string Value(std::string_view placeholder);
  bool Try(const std::string& line);
  void FightBattle(const std::string& army);
  void MountAssault(const std::string& party);

  Game& game_;
  std::mt19937_64 random_;
  std::string line_;
  std::string battle_;
  std::string own_;
  std::set<std::string> commands_;
  int names_ = 0;
  int generals_ = 0;
  int64_t accepted_ = 0;
};

}  // namespace muster
