#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "campaign/table.h"
#include "projections/report/report.h"

namespace muster {

inline constexpr const char* kUsualListen = "127.0.0.1:8420";

struct Guest {
  std::string name;
  Role role = Role::kPlayer;
};

// Who may use a campaign's server. Only the hashes of their tokens are kept, in a private file that
// is read afresh for each question, so a revocation holds at once. Whoever changes it must have
// the campaign open for writing.
class Guests {
 public:
  explicit Guests(const std::filesystem::path& ledger)
      : file_(ledger / "tokens"), address_file_(ledger / "address") {}

  std::optional<Guest> Holding(std::string_view token) const;
  // Returns a new token. Any that they had still work.
  std::string Invite(const Guest& guest) const;
  // Returns how many tokens ended. Refuses a name that has none.
  size_t Revoke(const std::string& name) const;

  // The URL at which the server last listened.
  std::string address() const;
  void set_address(const std::string& url) const;

 private:
  struct Invitation {
    std::string hash;
    Guest guest;
  };
  std::vector<Invitation> Read() const;
  void Write(const std::vector<Invitation>& invitations) const;

  std::filesystem::path file_;
  std::filesystem::path address_file_;
};

void ShowInvitation(const Guest& guest, const std::string& token, std::string url, Report& report);

}  // namespace muster
