// Subjects as bytes. A snapshot is a cache: only the build that wrote it needs to read it.
#pragma once

#include <string>

#include "rules/subject.h"

namespace muster {

std::string ToSnapshot(const Subject& subject);
Subject FromSnapshot(const std::string& bytes);

}  // namespace muster
