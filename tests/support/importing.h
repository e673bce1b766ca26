#pragma once

#include "tests/support/testing.h"

namespace muster {

// A campaign in gold pieces and real dates, with Ada and Bo, into which sheets are imported.
class Importing : public ::testing::Test {
 protected:
  Importing() { game.Play("character add Ada\ncharacter add Bo"); }

  // `sheet` is the name of one of the project's files, or else the contents.
  std::string File(const std::string& sheet) const {
    const bool is_name = sheet.size() < 40 && sheet.find('\n') == std::string::npos;
    return is_name ? Quoted((kSheets / sheet).string()) : game.File("sheet", sheet);
  }
  Json Awards(const std::string& sheet, const std::string& options = "") {
    return game.Do(fmt::format("import awards {} {}", File(sheet), options));
  }
  Json Characters(const std::string& sheet, const std::string& options = "") {
    return game.Do(fmt::format("import characters {} {}", File(sheet), options));
  }
  std::string Refusal(const std::string& sheet, const std::string& options = "") {
    return game.Refusal(fmt::format("import awards {} {}", File(sheet), options));
  }

  Json Xp(const std::string& name) { return game.Do("balance " + name)["xp"]; }
  Json Money(const std::string& name) { return game.Do("balance " + name)["money"]; }
  Json Dates(const std::string& name) {
    return Pluck(JsonLines(game.Text("log --kind award " + name, Format::kJson)), "date");
  }

  Game game{"--date 2024-01-01 --tables bx"};
};

}  // namespace muster
