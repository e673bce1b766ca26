#include "campaign/access/guests.h"

#include <fmt/core.h>

#include <sstream>

#include "ledger/crypto.h"
#include "ledger/files.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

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

std::string Guests::Invite(const Guest& guest) const {
  CheckName(guest.name);
  std::string token = Hex(RandomBytes().view().substr(0, 20));
  std::vector<Invitation> invitations = Read();
  invitations.push_back({.hash = TokenHash(token, guest), .guest = guest});
  Write(invitations);
  return token;
}

size_t Guests::Revoke(const std::string& name) const {
  std::vector<Invitation> invitations = Read();
  std::vector<std::string> names;
  const size_t ended = std::erase_if(invitations, [&](const Invitation& invitation) {
    names.push_back(invitation.guest.name);
    return Fold(invitation.guest.name) == Fold(name);
  });
  if (ended == 0) {
    Refuse(fmt::format("{} has no invitation.", Shorten(name)),
           Suggestion(name, names) + "Give the name that was invited.");
  }
  Write(invitations);
  return ended;
}

// A line is a hash, a role and a name.
std::vector<Guests::Invitation> Guests::Read() const {
  std::vector<Invitation> invitations;
  std::istringstream lines(ReadIfThere(file_));
  for (std::string hash, role, name; std::getline(lines >> hash >> role >> std::ws, name);) {
    invitations.push_back(
        {.hash = hash,
         .guest = {.name = name, .role = role == "referee" ? Role::kReferee : Role::kPlayer}});
  }
  return invitations;
}

void Guests::Write(const std::vector<Invitation>& invitations) const {
  std::string text;
  for (const auto& [hash, guest] : invitations) {
    text += fmt::format("{} {} {}\n", hash, RoleName(guest.role), guest.name);
  }
  ReplaceFile(file_, text);
  SyncName(file_);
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
