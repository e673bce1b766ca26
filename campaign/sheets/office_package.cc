#include "campaign/sheets/office_package.h"

#include <expat.h>
#include <fmt/core.h>
#include <zip.h>

#include <exception>
#include <filesystem>
#include <vector>

#include "proto/failure.h"

namespace muster {
namespace {

constexpr size_t kUnpackedAtOnce = size_t{256} << 10U;
// A spreadsheet's cell holds 32,767 characters, and its parts are a few elements deep.
constexpr size_t kMaxBytesBetweenTags = size_t{1} << 20U;
constexpr int kMaxXmlDepth = 100;

std::string_view WithoutPrefix(std::string_view name) { return name.substr(name.rfind(':') + 1); }

void CheckUnpackedSize(uint64_t bytes) {
  if (bytes <= OfficePackage::kMaxUnpackedBytes) return;
  Refuse(fmt::format("The workbook unpacks to more than the limit of {} MiB.",
                     OfficePackage::kMaxUnpackedBytes >> 20U),
         "Save the one sheet as CSV, and import that.");
}

// Expat, with what a visitor throws carried round its C frames.
class XmlParser {
 public:
  explicit XmlParser(const XmlVisitor& visitor) : visitor_(visitor) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          Guarded(self,
                  [&](XmlParser& parser) { parser.Start({WithoutPrefix(name), attributes}); });
        },
        [](void* self, const char* name) {
          Guarded(self, [&](XmlParser& parser) { parser.End(WithoutPrefix(name)); });
        });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      Guarded(self, [&](XmlParser& parser) { parser.text_.append(text, size); });
    });
    // No workbook has one, and its entities could swell a small file without end.
    XML_SetStartDoctypeDeclHandler(
        parser_.get(), [](void* self, const char*, const char*, const char*, int) {
          Guarded(self, [](XmlParser&) { BadWorkbook("it declares a document type"); });
        });
  }

  // An empty piece ends the part.
  void Feed(std::string_view piece) {
    since_tag_ += piece.size();
    if (since_tag_ > kMaxBytesBetweenTags) BadWorkbook("one of its cells is far too long");
    const XML_Status status = XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()),
                                        piece.empty() ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) BadWorkbook(XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

 private:
  static void Guarded(void* self, const auto& work) {
    auto& parser = *static_cast<XmlParser*>(self);
    try {
      if (!parser.failure_) work(parser);
    } catch (...) {
      parser.failure_ = std::current_exception();
      XML_StopParser(parser.parser_.get(), /*resumable=*/XML_FALSE);
    }
  }

  void Start(const XmlElement& element) {
    if (++depth_ > kMaxXmlDepth) BadWorkbook("its elements are nested too deeply");
    if (visitor_.start) visitor_.start(element);
    text_.clear();
    since_tag_ = 0;
  }

  void End(std::string_view name) {
    --depth_;
    if (visitor_.end) visitor_.end(name, text_);
    text_.clear();
  }

  const XmlVisitor& visitor_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::exception_ptr failure_;
  std::string text_;
  size_t since_tag_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
    if (WithoutPrefix(pair[0]) == attribute) return pair[1];
  }
  return "";
}

void BadWorkbook(std::string_view fault) {
  Refuse(fmt::format("The file cannot be read as an .xlsx workbook: {}.", fault),
         "Open it in your spreadsheet, and save it again as .xlsx or as CSV.");
}

OfficePackage::OfficePackage(std::string_view bytes) : zip_(nullptr, zip_discard) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), /*freep=*/0, nullptr);
  zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!zip_) {
    zip_source_free(source);
    BadWorkbook("it is damaged or cut short");
  }
}

bool OfficePackage::Has(const std::string& part) const {
  return zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void OfficePackage::Read(const std::string& part, const XmlVisitor& visitor) {
  zip_stat_t stated{};
  if (zip_stat(zip_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0) {
    BadWorkbook("a part of it is missing");
  }
  CheckUnpackedSize(unpacked_ + std::min(stated.size, kMaxUnpackedBytes + 1));
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(zip_.get(), stated.index, 0), zip_fclose);
  if (!file) BadWorkbook(zip_strerror(zip_.get()));
  XmlParser parser(visitor);
  std::vector<char> piece(kUnpackedAtOnce);
  for (zip_int64_t size = 1; size > 0;) {
    size = zip_fread(file.get(), piece.data(), piece.size());
    if (size < 0) BadWorkbook(zip_file_strerror(file.get()));
    CheckUnpackedSize(unpacked_ += size);  // The stated size may be false.
    parser.Feed({piece.data(), static_cast<size_t>(size)});
  }
}

std::map<std::string, OfficePackage::Link> OfficePackage::LinksOf(const std::string& part) {
  const std::filesystem::path folder = "/" / std::filesystem::path(part).parent_path();
  const auto in_folder = [&](const std::filesystem::path& name) {
    return (folder / name).lexically_normal().relative_path().generic_string();
  };
  const std::string list =
      in_folder("_rels" / std::filesystem::path(part).filename().concat(".rels"));
  std::map<std::string, Link> links;
  if (!Has(list)) return links;
  Read(list, {.start = [&](const XmlElement& element) {
         if (element.name() != "Relationship") return;
         const std::string_view type = element["Type"];
         links[std::string(element["Id"])] = {.type = std::string(type.substr(type.rfind('/') + 1)),
                                              .part = in_folder(element["Target"])};
       }});
  return links;
}

}  // namespace muster
