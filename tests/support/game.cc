#include "tests/support/game.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <sstream>

#include "campaign/next_request.h"
#include "cli/program.h"
#include "cli/script.h"
#include "rules/text.h"

namespace muster {

Result Muster(const std::string& line, const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  const int code =
      RunProgram(SplitWords(line), {.in = in, .out = out, .err = err, .author = "referee"});
  return {.code = code, .out = out.str(), .err = err.str()};
}

Result Shell(const std::string& command, const std::filesystem::path& folder) {
  const DraftFolder files(std::filesystem::temp_directory_path());
  ReplaceFile(files.path() / "script", command);
  const int status =
      std::system(fmt::format("cd {0} && PATH={1}:$PATH MUSTER_AUTHOR=referee MUSTER_CAMPAIGN= "
                              "bash -e {2}/script >{2}/out 2>{2}/err",
                              Quoted(folder.string()),
                              Quoted(std::filesystem::path(MUSTER_PROGRAM).parent_path().string()),
                              Quoted(files.path().string()))
                      .c_str());
  return {.code = WEXITSTATUS(status),
          .out = ReadFile(files.path() / "out"),
          .err = ReadFile(files.path() / "err")};
}

Game::Game(const std::string& init_options) {
  const Result result = Muster(fmt::format("init {} {}", Quoted(folder().string()), init_options));
  if (result.code != 0) throw std::runtime_error(result.err);
}

std::unique_ptr<Game> Game::CloneOf(const std::filesystem::path& archive) {
  std::unique_ptr<Game> game(new Game(Unfounded{}));
  const Result result =
      Muster(fmt::format("clone {} {}", archive.string(), game->folder().string()));
  if (result.code != 0) throw std::runtime_error(result.err);
  return game;
}

std::string Game::Text(const std::string& line, Format format) {
  std::ostringstream out;
  std::istringstream in;
  const Console console{.in = in, .out = out, .err = out, .author = "referee"};
  Invocation invocation = ParseCommandLine(SplitWords(line));
  Complete(invocation, format, console);
  Output output(console, out, format, invocation.request);
  campaign().Stage(invocation.request, caller, output);
  output.End();
  return out.str();
}

void Game::Play(std::string_view lines) {
  for (const std::string& line : Split(lines, "\n")) {
    if (line.starts_with('#')) continue;
    try {
      Text(line);
    } catch (const Failure& failure) {
      throw failure.At(line);
    }
  }
}

std::string Game::Refusal(const std::string& line) {
  try {
    Text(line);
    return "";
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::kRefused) throw failure.At(line);
    const std::optional<pb::Request> next = NextRequestOf(failure);
    if (failure.remedy().next && !next) {
      throw std::logic_error(line + ": its next request is no request");
    }
    return fmt::format("{} {}{}", failure.what(), failure.remedy().advice,
                       next ? " " + CommandLineOf(*next) : "");
  }
}

Result Game::Run(const std::string& line, const std::string& input) {
  Close();
  return Muster(fmt::format("-C {} {}", Quoted(folder().string()), line), input);
}

std::string Game::CommandFor(const std::string& line) {
  Close();
  return fmt::format("{} -C {} {}", Quoted(MUSTER_PROGRAM), Quoted(folder().string()), line);
}

void Game::Close() {
  if (campaign_) campaign_->Commit();
  campaign_.reset();
}

Campaign& Game::campaign() {
  if (!campaign_) {
    campaign_ = std::make_unique<Campaign>(folder() / kLedgerFolder, Store::Mode::kWrite);
  }
  return *campaign_;
}

std::string Game::File(const std::string& name, std::string_view contents) const {
  ReplaceFile(Path(name), contents);
  return Path(name);
}

Json Pluck(const Json& rows, const std::string& key) {
  Json values = Json::array();
  for (const Json& row : rows) values.push_back(row.at(key));
  return values;
}

std::vector<Json> JsonLines(const std::string& text) {
  std::vector<Json> lines;
  for (const std::string& line : Split(text, "\n")) lines.push_back(Json::parse(line));
  return lines;
}

void RaiseHost(Game& game, int general_level, const std::vector<int>& levels, int money) {
  game.Play(
      fmt::format(R"(
      character add Aldric --class fighter --level {} --money {}
      stronghold add Keep --owner Aldric --cleared
      army raise Host --general Aldric --stronghold Keep --roster {})",
                  general_level, money,
                  game.File("roster.csv", fmt::format("level\n{}\n", fmt::join(levels, "\n")))));
}

}  // namespace muster
