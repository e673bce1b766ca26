#include "campaign/access/guests.h"
#include "campaign/call.h"
#include "campaign/campaign.h"
#include "campaign/commands/topics.h"
#include "rules/text.h"

namespace muster {
namespace {

void InviteGuest(Call& call) {
  const std::string role = Fold(call.Text("--role", "player"));
  if (role != "player" && role != "referee") call.Misuse("--role is player or referee.");
  const Guests guests(call.campaign().folder());
  const Guest guest{.name = call.Text("NAME"),
                    .role = role == "referee" ? Role::kReferee : Role::kPlayer};
  ShowInvitation(guest, guests.Invite(guest), call.Text("--url", guests.address()), call.report());
}

void RevokeGuest(Call& call) {
  const size_t ended = Guests(call.campaign().folder()).Revoke(call.Text("NAME"));
  call.report().Field("revoked", "", ended);
  call.report().Say("{} of {} ended.", Count(static_cast<int64_t>(ended), "link"),
                    call.Text("NAME"));
}

}  // namespace

Topic ServerTopic() {
  constexpr Access kKeepsGuests{.needs = Access::kUpkeep, .role = Role::kReferee};
  return {
      "Server",
      {
          {"serve",
           {.needs = Access::kUpkeep, .role = Role::kReferee, .local = true},
           "Serve the campaign to browsers, bots and other referees",
           {{"[--listen HOST:PORT]",
             "127.0.0.1:8420 if not given, which only this machine can reach"}},
           "serve --listen 0.0.0.0:8420",
           nullptr,
           "It prints your link, and runs until Ctrl-C. Other commands work as before meanwhile."},
          {"publish",
           {.needs = Access::kLog, .role = Role::kReferee, .local = true},
           "Write the players' pages as plain files, for any web host",
           {{"DIR", "The site's folder"}},
           "publish site",
           nullptr},
          {"invite",
           kKeepsGuests,
           "Make someone a link to the server",
           {{"NAME", "Their entries will be by this name"},
            {"[--role player|referee]", "A player can read, roll and write notes"},
            {"[--url URL]", "Where they reach the server; otherwise where it last listened"}},
           "invite Sam",
           InviteGuest},
          {"revoke",
           kKeepsGuests,
           "End someone's links, at once",
           {{"NAME", "The name that was invited"}},
           "revoke Sam",
           RevokeGuest},
      }};
}

}  // namespace muster
