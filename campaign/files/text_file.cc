#include "campaign/files/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {

std::string DecodeText(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    Refuse(fmt::format("There is no encoding \"{}\".", Shorten(encoding)),
           "Try utf-8, windows-1252 or utf-16.");
  }
  std::string text((3 * bytes.size()) + 4, '\0');
  char* from = const_cast<char*>(bytes.data());  // iconv only reads it.
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  // iconv lets through numbers that are past the end of Unicode.
  const size_t sound = std::min(Utf8Bytes(text), text.find('\0'));
  if (unread > 0 || sound < text.size()) {
    Refuse(fmt::format("Line {} of the file is not {} text.",
                       std::ranges::count(std::string_view(text).substr(0, sound), '\n') + 1,
                       encoding),
           "Save it as UTF-8 (in a spreadsheet, \"CSV UTF-8\"), or name its encoding, as in "
           "--encoding windows-1252 or --encoding utf-16.",
           Code::kRule, "encoding");
  }
  if (text.starts_with("\ufeff")) text.erase(0, 3);
  boost::algorithm::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace muster
