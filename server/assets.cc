#include "server/assets.h"

#include <fmt/core.h>

#include <map>

#include "ledger/crypto.h"
#include "server/gzip.h"

namespace muster {

const char* Asset::type() const {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".woff2")) return "font/woff2";
  return name.ends_with(".html") ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
}

const std::string& Packed(const Asset& asset) {
  thread_local std::map<std::string_view, std::string> packed;
  const auto [found, is_new] = packed.try_emplace(asset.name);
  if (is_new) found->second = Gzip(asset.contents);
  return found->second;
}

// A head's first line names its campaign, and no fork has the same.
std::string SourceScript(std::string_view head, uint64_t size, std::string_view site) {
  return fmt::format(
      R"(window.musterSource = {{"campaign":"{}","build":"{}","size":{},"site":{}}};)",
      Hex(Sha256({head.substr(0, head.find('\n'))}).view().substr(0, 8)), kAppBuild, size, site);
}

}  // namespace muster
