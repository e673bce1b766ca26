// Walking the fields of a protobuf message without parsing what they hold.
#pragma once

#include <google/protobuf/wire_format_lite.h>

#include <cstdint>
#include <optional>
#include <string_view>

namespace muster {

// Takes it off the front. Protobuf's own CodedInputStream is slow on so few bytes.
inline std::optional<uint64_t> TakeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

// A field of a message: a varint or, with that length, a payload.
struct WireField {
  int number;
  bool sized;
  uint64_t varint;
  std::string_view payload;
  const char* start;

  bool IsVarint(int wanted) const { return number == wanted && !sized; }
  bool IsSized(int wanted) const { return number == wanted && sized; }
};

// No entry has a field of another kind, so it returns false at one, as at damage.
bool ForEachField(std::string_view message, const auto& visit) {
  using google::protobuf::internal::WireFormatLite;
  while (!message.empty()) {
    const char* start = message.data();
    const auto tag = static_cast<uint32_t>(TakeVarint(message).value_or(0));
    const std::optional<uint64_t> varint = TakeVarint(message);
    const WireFormatLite::WireType type = WireFormatLite::GetTagWireType(tag);
    const bool sized = type == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
    if (!varint || (!sized && type != WireFormatLite::WIRETYPE_VARINT)) return false;
    const std::string_view payload = message.substr(0, sized ? *varint : 0);
    message.remove_prefix(payload.size());
    visit(WireField{WireFormatLite::GetTagFieldNumber(tag), sized, *varint, payload, start});
  }
  return true;
}

}  // namespace muster
