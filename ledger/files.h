// Files and folders that are either whole or absent, even after a power cut. A failure of the
// system is thrown as std::filesystem::filesystem_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ledger/system.h"

namespace muster {

std::string ReadFile(const std::filesystem::path& path, size_t limit = SIZE_MAX);
// Empty if there is no such file.
std::string ReadIfThere(const std::filesystem::path& path);

void ReplaceFile(const std::filesystem::path& path, std::string_view contents);
// The same in a fraction of the time, if the file has no other name, keeps its size and fits the
// one sector that a disk writes whole.
void OverwriteFile(const std::filesystem::path& path, std::string_view contents);
// These are durable too, but a crash may leave part of the bytes. The first needs no room.
void PatchFile(const std::filesystem::path& path, size_t offset, std::string_view bytes);
void AppendToFile(const std::filesystem::path& path, std::string_view bytes);

// Makes the name `path` durable in its folder.
void SyncName(const std::filesystem::path& path);

}  // namespace muster
