#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/interface_commands.h"
#include "campaign/commands/topics.h"
#include "campaign/maintenance.h"
#include "projections/views/status.h"
#include "proto/people.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr Access kKeepsGuests{.needs = Access::kGuests, .players = Access::kNever};

std::vector<std::string> NamesIn(const std::map<uint64_t, Cast>& casts) {
  std::vector<std::string> names;
  names.reserve(casts.size());
  for (const auto& [id, cast] : casts) names.push_back(cast.player.name);
  return names;
}

// Everyone who has a character or, if links are asked for, an invitation.
struct People {
  std::map<uint64_t, Cast> casts;
  std::multimap<uint64_t, Role> links;

  People(Query& query, bool with_links) : casts(CastByPlayer(query.view())) {
    if (!with_links) return;
    for (const Guest& guest : query.records().Invited()) {
      const Player player = query.PlayerNamed(guest.name);
      casts.try_emplace(player.id, Cast{.player = player});
      links.emplace(player.id, guest.role);
    }
  }

  // Refuses a name that is nobody's.
  const Cast& Of(const Player& player, const Param& param) const {
    if (casts.contains(player.id)) return casts.at(player.id);
    Refuse(fmt::format("No player is called \"{}\".", player.name),
           {Suggestion(player.name, NamesIn(casts)) + "Look at the list of them.", Try("players")},
           Code::kUnknown, param.Key());
  }
};

struct ListPlayers : Params {
  PlayerParam name{this, "[NAME]", "Only this player, even if a character has the same name"};

  void Run(Query& query) const {
    const People people(query, /*with_links=*/query.view().sees_sealed());
    Report& report = query.report();
    if (query.Has(name)) return ShowPlayer(query.view(), people.Of(query[name], name), report);

    std::map<std::string, const Cast*> by_name;
    for (const auto& [id, cast] : people.casts) by_name[Fold(cast.player.name)] = &cast;
    report.Table({"players", ""},
                 {{"id", ""},
                  {"name", "Player"},
                  {"characters", "Characters"},
                  {"invited", "Invited as"},
                  {"links", "Links"}},
                 {.principal = true});
    for (const auto& [folded, cast] : by_name) {
      std::vector<Cell> characters;
      characters.reserve(cast->characters.size());
      for (const Id id : cast->characters) characters.push_back(query.view().lexicon().Name(id));
      std::optional<Role> role;
      for (auto [link, end] = people.links.equal_range(cast->player.id); link != end; ++link) {
        role = std::max(role, std::optional(link->second));
      }
      report.Row({cast->player.id, Cell::Player(cast->player.id, cast->player.name),
                  Cell::List(characters), role ? RoleName(*role) : "",
                  role ? Cell(people.links.count(cast->player.id)) : Cell::Nothing()});
    }
    if (by_name.empty()) {
      report.Say("There are no players yet. Invite one, or give a character a player.");
    }
  }
};

struct RenamePlayer : Params {
  PlayerParam player{this, "OLD", "Their name now"};
  PlayerParam name{this, "NEW", "Their name from now on"};

  void Run(Call& call) const {
    const People people(call, /*with_links=*/true);
    const Player& was = people.Of(call[player], player).player;
    if (const Player holder = call[name]; holder.id != was.id && people.casts.contains(holder.id)) {
      Refuse(
          fmt::format("The name {} is taken by another player.", call.Typed(name)),
          "Choose another. If they are one person, revoke the wrong name and invite the right one.",
          Code::kNameTaken, name.Key());
    }
    pb::Command command;
    command.mutable_people()->mutable_rename_player()->set_was(was.name);
    command.mutable_people()->mutable_rename_player()->set_name(call.Typed(name));
    call.Write(command);
    call.report().Say(
        "Their characters and links follow them. To take this back, rename them again.");
  }
};

struct InviteGuest : Params {
  PlayerParam name{this, "NAME", "Their entries will be by this name"};
  ChoiceParam<Role> role{
      this, "[--role player|referee]",
      "A player can read, preview, write notes, and roll and spend for their own characters",
      "player referee"};
  NameParam url{this, "[--url URL]",
                "Where they reach the server; otherwise where it last listened"};

  void Run(Maintenance& maintenance) const {
    const Guests guests = maintenance.guests();
    const Guest guest{.name = maintenance[name].name, .role = maintenance[role]};
    ShowInvitation(guest, guests.Invite(guest), maintenance.Typed(url, guests.address()),
                   maintenance.report());
    const std::map<uint64_t, Cast> casts = CastByPlayer(maintenance.view());
    if (guest.role == Role::kReferee || casts.contains(maintenance[name].id)) return;
    maintenance.report().Say("No character is {}'s yet. {}{} shows who has which.", guest.name,
                             Suggestion(guest.name, NamesIn(casts)),
                             Cell::Command("muster players"));
  }
};

struct RevokeGuest : Params {
  PlayerParam name{this, "NAME", "The name that was invited"};

  void Run(Maintenance& maintenance) const {
    const Player player = maintenance[name];
    std::vector<std::string> names;
    const size_t ended = maintenance.guests().Revoke([&](const Guest& guest) {
      names.push_back(guest.name);
      return maintenance.PlayerNamed(guest.name).id == player.id;
    });
    if (ended == 0) {
      Refuse(fmt::format("{} has no invitation.", player.name),
             {Suggestion(player.name, names) + "Give the name that was invited.", Try("players")},
             Code::kUnknown, name.Key());
    }
    maintenance.report().Field("revoked", "", ended);
    maintenance.report().Say("{} of {} ended.", Count(static_cast<int64_t>(ended), "link"),
                             player.name);
  }
};

}  // namespace

Topic ServerTopic() {
  return {
      "Players and the server",
      {
          Row<ServeCampaign>("serve", kLocalMaintenance,
                             "Serve the campaign to browsers, bots and other referees",
                             "serve --listen 0.0.0.0:8420",
                             "It prints your link, and runs until Ctrl-C. Meanwhile other commands "
                             "are sent to it, and work as before."),
          Row<PublishSite>("publish", kLocalCopy,
                           "Write the players' pages as plain files, for any web host",
                           "publish site"),
          Row<ListPlayers>("players", kAnyoneViews,
                           "List the players, with their characters and invitations", "players"),
          Row<RenamePlayer>("player rename", {.needs = Access::kEntries, .players = Access::kNever},
                            "Give a player a new name", "player rename Sam Samira",
                            "The old name still finds them, and no rewind takes this back."),
          Row<InviteGuest>("invite", kKeepsGuests, "Make someone a link to the server",
                           "invite Sam"),
          Row<RevokeGuest>("revoke", kKeepsGuests, "End someone's links, at once", "revoke Sam"),
      }};
}

}  // namespace muster
