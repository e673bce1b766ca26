// The files of the app, built into the program. They hold nothing of any campaign.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace muster {

struct Asset {
  std::string_view name;
  std::string_view contents;

  const char* type() const;
};

// These three are in a source file that app/build.js writes.
std::span<const Asset> Assets();
std::span<const Asset> SiteAssets();
extern const std::string_view kAppBuild;  // A hash of them all.

// As gzip, which is made only once. For one thread.
const std::string& Packed(const Asset& asset);

// The script that tells the app what it is showing, before any token is sent. `site` is JSON.
inline constexpr std::string_view kSourceScript = "source.js";
std::string SourceScript(std::string_view head, uint64_t size, std::string_view site = "null");

}  // namespace muster
