// Timing work, and printing the figures as Markdown.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/http_server.h"
#include "tests/support/game.h"

namespace muster {

using Work = std::function<void()>;
using Figures = std::vector<double>;

double Milliseconds(const Work& work);
double Median(Figures figures);
// The median of each, in milliseconds. They take turns, so that a busy moment hits all alike.
Figures Race(int runs, const std::vector<Work>& works);

// A program as a whole process, with its output thrown away. It must succeed.
Work Process(const std::string& line);
inline Work Process(Game& game, const std::string& line) { return Process(game.CommandFor(line)); }

struct Cost {
  double milliseconds = 0;
  double peak_mebibytes = 0;
};
Cost CostOf(Game& game, const std::string& line);

// A campaign behind a server, asked over HTTP.
class Hosted {
 public:
  explicit Hosted(Game& game);
  Hosted(const Hosted&) = delete;
  Hosted& operator=(const Hosted&) = delete;
  ~Hosted() { server_.Stop(); }

  // The commands, one after another, from a client with a connection of its own.
  Work Asking(const std::vector<std::string>& lines) const;

 private:
  std::string token_;
  HttpServer server_;
  std::jthread thread_;
};

void Table(const std::vector<std::string>& headings);
std::string Figure(double value, std::string_view unit);
void Row(const std::vector<std::string>& cells);
// The figures, and then the last over the first.
void RatioRow(const std::string& work, const Figures& figures, std::string_view unit = "ms");
// The three commands that grow most, and the middling one. Each line has its times in each
// campaign.
void GrowthRows(const std::vector<std::string>& lines,
                const std::vector<std::vector<Figures>>& times);

}  // namespace muster
