#include "ledger/archive.h"

#include <fmt/core.h>

#include <charconv>

#include "ledger/bytes.h"
#include "ledger/format.h"
#include "ledger/signed_note.h"
#include "proto/failure.h"

namespace muster {
namespace {

constexpr std::string_view kArchiveMagic = "Muster archive, format ";
constexpr size_t kArchivePiece = size_t{64} * 1024;
constexpr size_t kChecksumSize = 4;

enum Tag : char { kHeadTag = 'H', kEntryTag = 'E', kBodyTag = 'B', kEndTag = 'Z' };

std::string FirstLine(bool with_sealed_bodies, int format = kFormat) {
  return fmt::format("{}{}, for {}\n", kArchiveMagic, format,
                     with_sealed_bodies ? "referee" : "players");
}

std::string Checksum(std::string_view frame, std::string_view payload) {
  return Sha256({frame, payload}).string().substr(0, kChecksumSize);
}

class ArchiveReader {
 public:
  explicit ArchiveReader(std::istream& file) : file_(file) {
    std::string start(FirstLine(true).size(), '\0');
    offset_ = file_.read(start.data(), std::ssize(start)).gcount();
    if (!start.starts_with(kArchiveMagic)) Fail("it does not start as an archive does");
    int format = 0;
    std::from_chars(&start[kArchiveMagic.size()], start.data() + start.size(), format);
    if (format > kFormat) {
      Damaged(fmt::format("This archive has format {}: it was written by a newer Muster.", format),
              "Upgrade Muster.");
    }
    if (!AudienceOf(start)) Fail("its first line is damaged");
  }

  // Reads the next record, and gives its tag.
  char Next() {
    record_at_ = offset_;
    const std::string frame = Take(1 + sizeof(uint32_t));
    payload_ = Take(ReadBigEndian<uint32_t>(frame, 1));
    if (Take(kChecksumSize) != Checksum(frame, payload_)) {
      Fail("a record does not match its checksum");
    }
    if (frame[0] == kEntryTag) ++entries_;
    return frame[0];
  }

  const std::string& payload() const { return payload_; }
  bool AtEnd() { return file_.peek() == std::istream::traits_type::eof(); }

  [[noreturn]] void Fail(std::string_view fault) const {
    Damaged(fmt::format("The archive is damaged at byte {}, {}: {}.", record_at_,
                        entries_ == 0 ? "before entry 1" : fmt::format("after entry {}", entries_),
                        fault),
            "No campaign was made. Fetch the file again, or use another copy.");
  }

 private:
  // In pieces, so that a damaged length takes no more memory than the file has bytes.
  std::string Take(size_t size) {
    std::string bytes;
    while (bytes.size() < size) {
      const size_t piece = std::min(kArchivePiece, size - bytes.size());
      bytes.resize(bytes.size() + piece);
      if (!file_.read(&bytes[bytes.size() - piece], static_cast<std::streamsize>(piece))) {
        Fail("it is cut short");
      }
    }
    offset_ += size;
    return bytes;
  }

  std::istream& file_;
  uint64_t offset_ = 0;
  uint64_t record_at_ = 0;
  uint32_t entries_ = 0;
  std::string payload_;
};

}  // namespace

std::optional<Audience> AudienceOf(std::string_view start) {
  for (int format = 1; format <= kFormat; ++format) {
    if (start.starts_with(FirstLine(true, format))) return Audience::kReferee;
    if (start.starts_with(FirstLine(false, format))) return Audience::kPlayers;
  }
  return std::nullopt;
}

uint32_t WriteArchive(const Log& log, std::string_view head, bool with_sealed_bodies,
                      const std::function<void(std::string_view)>& write) {
  std::string piece = FirstLine(with_sealed_bodies);
  const auto record = [&](char tag, std::string_view payload) {
    const std::string frame = tag + BigEndian(static_cast<uint32_t>(payload.size()));
    piece.append(frame).append(payload).append(Checksum(frame, payload));
    if (piece.size() >= kArchivePiece || tag == kEndTag) write(std::exchange(piece, {}));
  };
  record(kHeadTag, head);
  const uint32_t size = Checkpoint::SizeIn(head);
  uint32_t bodies = 0;
  log.ForEach(
      1, size, [&](uint32_t, std::string_view entry) { record(kEntryTag, entry); },
      [&](uint32_t, std::string_view body) {
        if (!with_sealed_bodies) return;
        record(kBodyTag, body);
        ++bodies;
      });
  record(kEndTag, BigEndian(bodies));
  return bodies;
}

std::string ReadArchive(std::istream& file, Log& log, const std::function<void()>& appended) {
  ArchiveReader reader(file);
  const auto head = reader.Next() == kHeadTag ? Checkpoint::Parse(reader.payload()) : std::nullopt;
  if (!head) reader.Fail("it has no head");
  std::string note = reader.payload();
  uint32_t bodies = 0;
  char tag = reader.Next();
  while (log.size() < head->tree.size) {
    if (tag != kEntryTag) reader.Fail("it has fewer entries than its head covers");
    log.Append(reader.payload());
    tag = reader.Next();
    if (tag == kBodyTag) {
      log.PutSealedBody(log.size(), reader.payload());
      ++bodies;
      tag = reader.Next();
    }
    appended();
  }
  if (tag != kEndTag || reader.payload() != BigEndian(bodies) || !reader.AtEnd()) {
    reader.Fail("it does not end as an archive does");
  }
  return note;
}

}  // namespace muster
