// The parsers that the project wrote, as libFuzzer and the tests feed them.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace muster {

struct Parser {
  std::string name;
  std::vector<std::string> samples;
  // Throws a Failure if the input is refused. Anything else that it throws is a fault.
  std::function<void(const std::string&)> read;

  bool Accepts(const std::string& input) const;
};

const std::vector<Parser>& Parsers();

}  // namespace muster
