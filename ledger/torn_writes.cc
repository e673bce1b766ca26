#include "ledger/torn_writes.h"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <bit>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <utility>

#include "ledger/files.h"

namespace muster {
namespace {

// Both kinds of file are in RocksDB's log format: blocks of fragments, each after a header of a
// checksum, a length and a type.
constexpr size_t kBlockBytes = 32'768;
constexpr size_t kHeaderBytes = 7;
enum FragmentType : uint8_t { kWhole = 1, kFirst = 2, kLast = 4 };

uint32_t FragmentChecksum(const uint8_t* bytes, size_t size) {
  boost::crc_optimal<32, 0x1edc6f41, 0xffffffff, 0xffffffff, true, true> crc32c;
  crc32c.process_bytes(bytes, size);
  return std::rotr(static_cast<uint32_t>(crc32c.checksum()), 15) + 0xa282ead8;
}

// How much of a file is whole records.
uint64_t SoundBytes(std::string_view file) {
  uint64_t sound = 0;
  bool in_record = false;
  for (size_t at = 0; at + kHeaderBytes <= file.size();) {
    const auto* header = reinterpret_cast<const uint8_t*>(&file[at]);
    const size_t length = boost::endian::load_little_u16(header + 4);
    const uint8_t type = header[6];
    if (std::exchange(in_record, type != kWhole && type != kLast) ==
        (type == kWhole || type == kFirst)) {
      break;
    }
    at += kHeaderBytes + length;
    if (at > file.size() ||
        boost::endian::load_little_u32(header) != FragmentChecksum(header + 6, length + 1)) {
      break;
    }
    if (!in_record) sound = at;
    if (const size_t room = kBlockBytes - (at % kBlockBytes); room < kHeaderBytes) at += room;
  }
  return sound;
}

class ShortenedFile : public rocksdb::FSSequentialFileOwnerWrapper {
 public:
  ShortenedFile(std::unique_ptr<FSSequentialFile> file, uint64_t size)
      : FSSequentialFileOwnerWrapper(std::move(file)), unread_(size) {}

  rocksdb::IOStatus Read(size_t size, const rocksdb::IOOptions& options, rocksdb::Slice* bytes,
                         char* scratch, rocksdb::IODebugContext* debug) override {
    rocksdb::IOStatus status =
        target()->Read(std::min<uint64_t>(size, unread_), options, bytes, scratch, debug);
    unread_ -= bytes->size();
    return status;
  }

 private:
  uint64_t unread_;
};

class ShortenedFiles : public rocksdb::FileSystemWrapper {
 public:
  ShortenedFiles(const std::shared_ptr<FileSystem>& files, std::map<std::string, uint64_t> sizes)
      : FileSystemWrapper(files), sizes_(std::move(sizes)) {}

  const char* Name() const override { return "ShortenedFiles"; }

  rocksdb::IOStatus NewSequentialFile(const std::string& name, const rocksdb::FileOptions& options,
                                      std::unique_ptr<rocksdb::FSSequentialFile>* file,
                                      rocksdb::IODebugContext* debug) override {
    rocksdb::IOStatus status = target()->NewSequentialFile(name, options, file, debug);
    const auto size = sizes_.find(std::filesystem::path(name).lexically_normal());
    if (status.ok() && size != sizes_.end()) {
      *file = std::make_unique<ShortenedFile>(std::move(*file), size->second);
    }
    return status;
  }

 private:
  std::map<std::string, uint64_t> sizes_;
};

}  // namespace

TornWrites TornWrites::In(const std::filesystem::path& database) {
  TornWrites torn;
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator(database, missing)) {
    const std::filesystem::path& path = file.path();
    if (path.extension() != ".log" && !path.filename().string().starts_with("MANIFEST-")) continue;
    const std::string bytes = ReadFile(path);
    if (const uint64_t sound = SoundBytes(bytes); sound < bytes.size()) {
      torn.sound_bytes_[path.lexically_normal()] = sound;
    }
  }
  return torn;
}

std::unique_ptr<rocksdb::Env> TornWrites::HiddenFrom(rocksdb::Env& disk) const {
  return rocksdb::NewCompositeEnv(
      std::make_shared<ShortenedFiles>(disk.GetFileSystem(), sound_bytes_));
}

void TornWrites::CutOff() const {
  for (const auto& [path, size] : sound_bytes_) {
    std::filesystem::resize_file(path, size);
    Descriptor(path, Descriptor::Mode::kChange).Sync();
  }
}

}  // namespace muster
