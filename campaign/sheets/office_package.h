#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace muster {

// An element of XML as it starts. Names come without their prefixes.
class XmlElement {
 public:
  XmlElement(std::string_view name, const char** attributes)
      : name_(name), attributes_(attributes) {}

  std::string_view name() const { return name_; }
  // Empty if it has no such attribute.
  std::string_view operator[](std::string_view attribute) const;

 private:
  std::string_view name_;
  const char** attributes_;
};

// What to do with the elements of a part, in order. `end` gets the text since the last tag.
struct XmlVisitor {
  std::function<void(const XmlElement&)> start;
  std::function<void(std::string_view name, std::string_view text)> end;
};

// The zip of XML parts that an .xlsx file is. No part is ever held whole.
class OfficePackage {
 public:
  static constexpr uint64_t kMaxUnpackedBytes = uint64_t{256} << 20U;

  struct Link {
    std::string type;  // Such as "worksheet".
    std::string part;
  };

  // `bytes` must outlive it. Refuses what is not a zip.
  explicit OfficePackage(std::string_view bytes);

  bool Has(const std::string& part) const;
  // Refuses once all the parts that were read would come to more than the limit.
  void Read(const std::string& part, const XmlVisitor& visitor);
  // The parts that one refers to, by their ids. Those of the package itself are under "".
  std::map<std::string, Link> LinksOf(const std::string& part);

 private:
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  uint64_t unpacked_ = 0;
};

[[noreturn]] void BadWorkbook(std::string_view fault);

}  // namespace muster
