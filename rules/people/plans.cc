#include "rules/people/plans.h"

#include <fmt/format.h>

#include <set>

#include "rules/kinds.h"
#include "rules/step.h"
#include "rules/text.h"

namespace muster {

void Plan::Apply(const pb::PlayersEvent& event) {
  const auto seat_of = [](const pb::Seat& seat) {
    return [&](const pb::Seat& other) { return other.character() == seat.character(); };
  };
  if (event.has_game_planned()) terms = event.game_planned();
  if (event.has_seat_taken() && std::ranges::none_of(queue, seat_of(event.seat_taken()))) {
    queue.push_back(event.seat_taken());
  }
  if (event.has_seat_given_up()) std::erase_if(queue, seat_of(event.seat_given_up()));
  cancelled |= event.has_game_cancelled();
}

void Plan::KeepThoseWhoCanPlay(World& world) {
  std::set<uint64_t> players;
  std::erase_if(queue, [&](const pb::Seat& seat) {
    const Subject* subject = world.Find(seat.character());
    if (subject != nullptr && subject->As<Character>().standing != pb::CharacterChange::ACTIVE) {
      return true;
    }
    return !seat.player().empty() && !players.insert(world.PlayerNamed(seat.player()).id).second;
  });
}

const Subject* SessionOf(World& world, const Plan& plan) {
  const Subject* named = world.Named(plan.terms.game());
  return named != nullptr && named->If<Session>() != nullptr && !plan.cancelled ? named : nullptr;
}

std::optional<Plan> PendingPlan(World& world, std::string_view name) {
  std::optional<Plan> plan = world.PlanNamed(name);
  if (plan && (plan->cancelled || SessionOf(world, *plan) != nullptr)) plan.reset();
  return plan;
}

Plan KnownPlan(World& world, std::string_view name) {
  if (std::optional<Plan> plan = PendingPlan(world, name)) return *std::move(plan);
  const std::optional<Plan> past = world.PlanNamed(name);
  Refuse(past ? fmt::format("{} {}.", past->terms.game(),
                            past->cancelled ? "was cancelled" : "has begun, or has been played")
              : fmt::format("No game called \"{}\" is planned.", Shorten(name)),
         {"Look at the games to come.", Try("games")}, past ? Code::kRule : Code::kUnknown,
         "session");
}

namespace {

pb::PlayersEvent& EmitPlayers(Step& step) { return *step.Emit(kWorld).mutable_players(); }

void PlanGame(Step& step, const pb::PlanGame& command) {
  const std::optional<Plan> before = PendingPlan(step.world(), command.game());
  if (!before) step.CheckNameIsFree(command.game());
  InRange(command.seats(), 0, kMaxSeats, "The number of seats");
  CheckLength(command.text(), kMaxNoteLength, "text");
  CheckName(command.referee());

  pb::PlanGame& planned = *EmitPlayers(step).mutable_game_planned() = command;
  planned.set_plan(before ? before->terms.plan() : step.entry());
  if (!before) return;
  planned.set_game(before->terms.game());
  const Plan after{.terms = command, .queue = before->queue};
  for (size_t place = 0; place < after.queue.size(); ++place) {
    const bool had = place < before->seated().size();
    const bool has = place < after.seated().size();
    if (has != had) *(has ? planned.add_move_up() : planned.add_wait()) = after.queue[place].name();
  }
}

void TakeSeat(Step& step, const pb::Seat& command) {
  const Plan plan = KnownPlan(step.world(), command.game());
  const std::string& game = plan.terms.game();
  const Subject& subject = step.Latest(command.character());
  const auto& character = subject.As<Character>();
  if (character.standing != pb::CharacterChange::ACTIVE) {
    Refuse(fmt::format("{} is {}, and cannot play.", subject.name,
                       character.dead() ? "dead" : "retired"),
           "Sign up another character.", Code::kRule, "character");
  }
  for (const pb::Seat& seat : plan.queue) {
    const bool same_player =
        !character.player.empty() && !seat.player().empty() &&
        step.PlayerNamed(seat.player()).id == step.PlayerNamed(character.player).id;
    if (seat.character() != subject.id && !same_player) continue;
    Refuse(fmt::format("{} is signed up for {} already, and a player has one seat in a game.",
                       seat.name(), game),
           {"To bring another character, withdraw that one first.",
            Try("session withdraw", {{"session", game}, {"character", seat.name()}})},
           Code::kOccupied, "character");
  }
  InRange(std::ssize(plan.queue), 0, kMaxSeats - 1, "The number signed up");
  const bool full = plan.terms.seats() > 0 && plan.queue.size() >= plan.terms.seats();
  if (full && command.will_not_wait()) {
    Refuse(fmt::format("Every seat in {} is taken.", game),
           {"You can wait for one.",
            Try("session signup", {{"session", game}, {"character", subject.name}})},
           Code::kOccupied);
  }

  pb::Seat& seat = *EmitPlayers(step).mutable_seat_taken();
  seat.set_game(game);
  seat.set_character(subject.id);
  seat.set_name(subject.name);
  seat.set_player(character.player);
  seat.set_plan(plan.terms.plan());
  seat.set_waits_at(full ? plan.waiting().size() + 1 : 0);
}

void GiveUpSeat(Step& step, const pb::Seat& command) {
  const Plan plan = KnownPlan(step.world(), command.game());
  const auto seat = std::ranges::find(plan.queue, command.character(), &pb::Seat::character);
  if (seat == plan.queue.end()) {
    Refuse(fmt::format("{} is not signed up for {}.", step.NameOf(command.character()),
                       plan.terms.game()),
           {"Look at who is.", Try("status", {{"name", plan.terms.game()}})}, Code::kRule,
           "character");
  }
  pb::Seat& given_up = *EmitPlayers(step).mutable_seat_given_up() = *seat;
  given_up.clear_waits_at();
  if (seat - plan.queue.begin() < std::ssize(plan.seated()) && !plan.waiting().empty()) {
    given_up.set_moves_up(plan.waiting().front().name());
  }
}

void CancelGame(Step& step, const pb::CancelGame& command) {
  const Plan plan = KnownPlan(step.world(), command.game());
  pb::CancelGame& cancelled = *EmitPlayers(step).mutable_game_cancelled();
  cancelled.set_game(plan.terms.game());
  cancelled.set_plan(plan.terms.plan());
}

}  // namespace

constexpr CommandKind<pb::PlanGame> kPlanGameCommand{PlanGame, "plan", Timing::kUndoable};
constexpr CommandKind<pb::Seat> kTakeSeatCommand{TakeSeat, "signup", Timing::kUndoable};
constexpr CommandKind<pb::Seat> kGiveUpSeatCommand{GiveUpSeat, "signup", Timing::kUndoable};
constexpr CommandKind<pb::CancelGame> kCancelGameCommand{CancelGame, "plan", Timing::kUndoable};

constexpr EventKind<pb::PlanGame> kGamePlannedEvent{kNoChange, kNoDice};
constexpr EventKind<pb::Seat> kSeatTakenEvent{kNoChange, kNoDice};
constexpr EventKind<pb::Seat> kSeatGivenUpEvent{kNoChange, kNoDice};
constexpr EventKind<pb::CancelGame> kGameCancelledEvent{kNoChange, kNoDice};

}  // namespace muster
