#include "server/serve.h"

#include "campaign/access/guests.h"
#include "campaign/campaign.h"
#include "campaign/commands/interface_commands.h"
#include "server/http_server.h"

namespace muster {

void Serve(const std::filesystem::path& ledger, const pb::Request& request, Sink& sink,
           const std::function<void()>& ready) {
  const Caller owner;
  Query query(request, owner, nullptr, sink);
  const Guest referee{.name = query.Author(), .role = Role::kReferee};
  Report& report = query.report();
  HttpServer server(ledger, query.Typed(ParamsOf<ServeCampaign>().listen, kUsualListen),
                    [&] { report.Waiting(kAnotherCommand); });

  const Guests guests(ledger);
  guests.set_address(server.url());
  report.Field("url", "", server.url());
  report.Say("Serving at {} until Ctrl-C. {} makes a link for a player.", server.url(),
             Cell::Command("muster invite NAME"));
  if (server.is_loopback()) {
    report.Say("Only this machine can reach it. For phones on your network, add {}.",
               Cell::Command("--listen 0.0.0.0:8420"));
  }
  ShowInvitation(referee, guests.Invite(referee), server.url(), report);
  ready();
  server.Run();
}

}  // namespace muster
