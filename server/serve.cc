#include "server/serve.h"

#include "campaign/access/guests.h"
#include "campaign/arguments.h"
#include "campaign/campaign.h"
#include "server/http_server.h"

namespace muster {

void Serve(const std::filesystem::path& ledger, const pb::Request& request, Sink& sink,
           const std::function<void()>& ready) {
  HttpServer server(ledger, Arguments(request).Text("--listen", kUsualListen));
  Report report(sink);
  {
    const Campaign checked_and_locked(ledger, Store::Mode::kWrite);
    const Guests guests(ledger);
    const Guest referee{.name = AuthorOf(request, {}), .role = Role::kReferee};
    guests.set_address(server.url());
    report.Field("url", "", server.url());
    report.Say("Serving at {} until Ctrl-C. {} makes a link for a player.", server.url(),
               Cell::Command("muster invite NAME"));
    if (server.is_loopback()) {
      report.Say("Only this machine can reach it. For phones on your network, add {}.",
                 Cell::Command("--listen 0.0.0.0:8420"));
    }
    ShowInvitation(referee, guests.Invite(referee), server.url(), report);
  }
  ready();
  server.Run();
}

}  // namespace muster
