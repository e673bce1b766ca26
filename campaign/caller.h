#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <optional>
#include <string>

#include "campaign/table.h"

namespace muster {

// Puts a question to a person. There is no answer once their input has ended.
using Ask = std::function<std::optional<std::string>(const std::string& question)>;

// What an interface knows about whoever sent a request. None of it comes from the request itself.
struct Caller {
  Role role = Role::kReferee;
  bool local = true;
  Ask ask = nullptr;  // Null if nobody can be asked.
  int64_t now = std::time(nullptr);
};

}  // namespace muster
