// libFuzzer on the parser that MUSTER_PARSER names. Without that, it lists the parsers, and leaves
// each one's samples in corpus/NAME.
#include <fmt/core.h>

#include <cstdlib>

#include "ledger/files.h"
#include "tests/support/parsers.h"

namespace {

const muster::Parser* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  const char* name = std::getenv("MUSTER_PARSER");
  for (const muster::Parser& parser : muster::Parsers()) {
    if (name != nullptr) {
      if (parser.name == name) chosen = &parser;
      continue;
    }
    const std::filesystem::path corpus = "corpus/" + parser.name;
    std::filesystem::create_directories(corpus);
    for (int number = 0; const std::string& sample : parser.samples) {
      muster::ReplaceFile(corpus / std::to_string(++number), sample);
    }
    fmt::print("{}\n", parser.name);
  }
  if (chosen == nullptr) std::exit(name == nullptr ? 0 : 2);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  chosen->Accepts({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
