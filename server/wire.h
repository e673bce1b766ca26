// Requests and answers as the bodies of HTTP messages. docs/server.md describes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "campaign/access/guests.h"
#include "proto/report.pb.h"

namespace muster {

inline constexpr const char* kJsonType = "application/json";
inline constexpr const char* kProtobufType = "application/x-protobuf";

enum class Dialect : uint8_t {
  kJson,      // As --json prints it, for bots.
  kBlocks,    // The report's own blocks as JSON, for the page.
  kProtobuf,  // pb::Request and pb::Answer, for --remote.
};

pb::Request DecodeRequest(const std::string& body, Dialect dialect);
std::string EncodeAnswer(const pb::Answer& answer, Dialect dialect);

// Who a guest is, and the commands that they may give, for making forms.
std::string DescribeCommands(const Guest& guest);

}  // namespace muster
