#include "campaign/access/guests.h"

#include <fmt/core.h>

#include <sstream>

#include "ledger/crypto.h"
#include "ledger/files.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

// Written over the hash of a token that has ended.
constexpr char kStruckOut = '-';

// It covers the guest too, so a damaged line admits nobody rather than somebody else.
std::string TokenHash(std::string_view token, const Guest& guest) {
  return Hex(Sha256({token, " ", RoleName(guest.role), " ", guest.name}).view());
}

}  // namespace

std::optional<Guest> Guests::Holding(std::string_view token) const {
  for (const Invitation& invitation : Read()) {
    if (invitation.hash == TokenHash(token, invitation.guest)) return invitation.guest;
  }
  return std::nullopt;
}

std::vector<Guest> Guests::All() const {
  std::vector<Guest> guests;
  for (const Invitation& invitation : Read()) guests.push_back(invitation.guest);
  return guests;
}

std::string Guests::Invite(const Guest& guest) const {
  CheckName(guest.name);
  std::string token = Hex(RandomBytes().view().substr(0, 20));
  // The first line end closes any line that a full disk cut short.
  AppendToFile(file_, fmt::format("\n{} {} {}\n", TokenHash(token, guest), RoleName(guest.role),
                                  guest.name));
  return token;
}

size_t Guests::Revoke(const std::function<bool(const Guest&)>& chosen) const {
  size_t ended = 0;
  for (const Invitation& invitation : Read()) {
    if (!chosen(invitation.guest)) continue;
    PatchFile(file_, invitation.offset, std::string(invitation.hash.size(), kStruckOut));
    ++ended;
  }
  return ended;
}

// A line is a hash, a role and a name.
std::vector<Guests::Invitation> Guests::Read() const {
  std::vector<Invitation> invitations;
  std::istringstream lines(ReadIfThere(file_));
  size_t offset = 0;
  for (std::string line; std::getline(lines, line); offset += line.size() + 1) {
    std::istringstream words(line);
    Invitation invitation{.offset = offset};
    std::string role;
    std::getline(words >> invitation.hash >> role >> std::ws, invitation.guest.name);
    if (role == RoleName(Role::kReferee)) invitation.guest.role = Role::kReferee;
    if (words && !line.starts_with(kStruckOut)) invitations.push_back(invitation);
  }
  return invitations;
}

std::string Guests::address() const {
  return std::filesystem::exists(address_file_) ? ReadFile(address_file_)
                                                : fmt::format("http://{}", kUsualListen);
}

void Guests::set_address(const std::string& url) const { ReplaceFile(address_file_, url); }

// The token is in the link's fragment, which a browser sends to no server and no proxy.
void ShowInvitation(const Guest& guest, const std::string& token, std::string url, Report& report) {
  if (!url.ends_with('/')) url += '/';
  report.Say("This is a {}'s link, in the name of {}. It is shown only once.", RoleName(guest.role),
             guest.name);
  report.Field("link", "Link", fmt::format("{}#token={}", url, token));
  report.Field("token", "Token", token);
}

}  // namespace muster
