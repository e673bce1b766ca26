#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "campaign/caller.h"
#include "projections/report/report.h"

namespace muster {

inline constexpr const char* kUsualListen = "127.0.0.1:8420";

struct Guest {
  std::string name;
  Role role = Role::kPlayer;
};

// Who may use a campaign's server. Only the hashes of their tokens are kept, in a private file that
// is read afresh for each question, so a revocation holds at once. A revocation needs no room on
// the disk.
class Guests {
 public:
  explicit Guests(const std::filesystem::path& ledger)
      : file_(ledger / "tokens"), address_file_(ledger / "address") {}

  std::optional<Guest> Holding(std::string_view token) const;
  std::vector<Guest> All() const;
  // Returns a new token. Any that they had still work.
  std::string Invite(const Guest& guest) const;
  // Returns how many tokens ended.
  size_t Revoke(const std::function<bool(const Guest&)>& chosen) const;

  // The URL at which the server last listened.
  std::string address() const;
  void set_address(const std::string& url) const;

 private:
  struct Invitation {
    std::string hash;
    Guest guest;
    size_t offset = 0;  // In the file.
  };
  std::vector<Invitation> Read() const;

  std::filesystem::path file_;
  std::filesystem::path address_file_;
};

void ShowInvitation(const Guest& guest, const std::string& token, std::string url, Report& report);

}  // namespace muster
