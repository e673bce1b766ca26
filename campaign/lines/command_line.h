// From the words of a command line to a Request.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "campaign/table.h"

namespace muster {

enum class Format : uint8_t { kText, kJson, kCsv, kMarkdown };

struct Invocation {
  const CommandRow* row = nullptr;
  pb::Request request;
  std::optional<Format> format;
  std::optional<std::string> campaign;  // From -C.
  std::optional<std::string> remote;
};

// It opens no file. No words, or --help anywhere, asks for help.
Invocation ParseWords(const std::vector<std::string>& words);
// The words that give that request, which must hold only text.
std::vector<std::string> WordsOf(const pb::Request& request);

// For the machine's own user: it also reads the files whose contents the command takes.
Invocation ParseCommandLine(const std::vector<std::string>& words);

// A file that the user named, or standard input for "-". Refuses one past the limit.
std::string ReadInput(const std::string& name);

}  // namespace muster
