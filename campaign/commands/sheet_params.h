#pragma once

#include "campaign/imports/imports.h"
#include "rules/text.h"

namespace muster {

inline constexpr std::string_view kUsualEncodings = "utf-8 windows-1252 utf-16";

// From the parameters of a command that takes a spreadsheet.
inline SheetFile SheetFileOf(Query& query, const FileParam& file, const NameParam& sheet,
                             const Param& column, const NameParam& encoding) {
  SheetFile given{.bytes = query[file],
                  .sheet = query.Maybe(sheet),
                  .encoding = query.Typed(encoding, "utf-8")};
  for (const Argument& argument : query.request().arguments()) {
    if (argument.name() == column.name) given.columns.push_back(TextOf(argument));
  }
  return given;
}

}  // namespace muster
