// Who may open a campaign. Each command that opens it shares a lock on its ledger's folder. A
// server takes that lock for itself, and leaves in the folder a link by which commands reach it.
#pragma once

#include <optional>

#include "ledger/files.h"

namespace muster {

// A command's leave to open the campaign.
class Visit {
 public:
  explicit Visit(const std::filesystem::path& ledger);

  // It is not, if a server has the campaign.
  bool allowed() const { return allowed_; }
  // That server's link. Empty while it is starting or stopping.
  std::string OwnersLink() const;

 private:
  std::filesystem::path ledger_;
  Descriptor folder_;
  bool allowed_;
};

// A server's hold on a campaign.
class Ownership {
 public:
  // Waits for the commands that have it open. Refuses if another server has it.
  Ownership(const std::filesystem::path& ledger, const std::function<void()>& waiting);
  Ownership(const Ownership&) = delete;
  Ownership& operator=(const Ownership&) = delete;
  ~Ownership();

  // The way to the folder that was locked, so that nothing is ever written to one that takes its
  // place.
  const std::filesystem::path& pinned() const { return pinned_; }
  const std::filesystem::path& named() const { return named_; }
  // Fails if the folder is no longer where it was.
  void CheckInPlace() const;

  void LeaveLink(const std::string& link) const;

 private:
  std::filesystem::path named_;
  Descriptor folder_;
  std::filesystem::path pinned_;
};

}  // namespace muster
