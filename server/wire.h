// Requests and answers as the bodies of HTTP messages. docs/server.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "proto/report.pb.h"

namespace muster {

inline constexpr const char* kJsonType = "application/json";
inline constexpr const char* kProtobufType = "application/x-protobuf";

enum class Dialect : uint8_t {
  kJson,      // As --json prints it, for bots.
  kTyped,     // The same keys, with the ids and exact numbers behind the text.
  kFile,      // The bytes that --output would write, to download.
  kProtobuf,  // pb::Request and pb::Answer, for --remote.
};

constexpr const char* TypeOf(Dialect dialect, bool failed = false) {
  if (dialect == Dialect::kFile && !failed) return "application/octet-stream";
  return dialect == Dialect::kProtobuf ? kProtobufType : kJsonType;
}

// Whether an answer can be sent as it is made.
constexpr bool InPieces(Dialect dialect) {
  return dialect == Dialect::kProtobuf || dialect == Dialect::kFile;
}

// None if commands are not posted to that path.
std::optional<Dialect> DialectAt(std::string_view path, std::string_view content_type);

pb::Request DecodeRequest(const std::string& body, Dialect dialect);
std::string EncodeAnswer(const pb::Answer& answer, Dialect dialect);

// `busy` is what keeps writers waiting, if anything does.
std::string EncodeNews(uint64_t size, const std::string& busy);

}  // namespace muster
