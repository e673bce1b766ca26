#include "rules/people/shares.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

__extension__ using Wide = __int128;

constexpr Amount kFullShare = Amount::Whole(1);
constexpr Amount kHalfShare{50};

// Rounded down to a hundredth.
Amount Times(Amount amount, Amount factor) {
  const Wide product = Wide{amount.hundredths} * factor.hundredths / 100;
  return {static_cast<int64_t>(std::min<Wide>(product, Wide{kMaxAmount.hundredths} + 1))};
}

// Rules version 1 stored no takers. They were those alive at the close, with equal shares.
Sharing SharingUnderVersion1(World& world, const Session& session) {
  Sharing sharing = SharingBy(world.AsOf(kCampaign, session.closed_in).As<HouseRules>(), 0);
  sharing.xp = session.sharing.xp;
  sharing.loot = session.sharing.loot;
  for (const Id member : session.members) {
    if (world.AsOf(member, session.closed_in).As<Character>().dead()) continue;
    sharing.takers.push_back({.id = member, .share = kFullShare});
  }
  Divide(sharing);
  return sharing;
}

}  // namespace

Amount CheckedShare(Amount share) {
  if (share < Amount{} || share > Amount::Whole(100)) {
    Refuse("A share is from 0 to 100.", "Give such as 1 or 0.5.", Code::kRule, "share");
  }
  return share;
}

Amount ParseShare(std::string_view text) {
  const std::string word = Fold(text);
  return word == "half" || word == "1/2" || word == "½" ? kHalfShare
                                                        : CheckedShare(ParseAmount(text));
}

std::vector<Amount> ShareOut(Amount whole, std::span<const Amount> weights, Amount unit,
                             uint32_t turn) {
  std::vector<Amount> parts(weights.size());
  const int64_t total = std::reduce(weights.begin(), weights.end(), Amount{}).hundredths;
  if (total == 0) return parts;

  Amount left = whole;
  std::vector<size_t> uneven;
  for (size_t i = 0; i < weights.size(); ++i) {
    const Wide exact = Wide{whole.hundredths} * weights[i].hundredths;
    parts[i] = unit * static_cast<int64_t>(exact / total / unit.hundredths);
    left += -parts[i];
    if (exact != Wide{parts[i].hundredths} * total) uneven.push_back(i);
  }
  for (size_t next = turn; left > Amount{}; ++next) {
    const Amount extra = std::min(left, unit);
    parts[uneven[next % uneven.size()]] += extra;
    left += -extra;
  }
  return parts;
}

Taker TakerFor(Id id, const Character& character) {
  const bool retainer = character.retainer_of != kWorld;
  return {.id = id,
          .share = character.share.value_or(retainer ? kHalfShare : kFullShare),
          .retainer = retainer};
}

Sharing SharingBy(const HouseRules& rules, uint32_t turn) {
  return {.coin = std::ranges::min(rules.coins, {}, &Coin::worth).worth,
          .xp_for_treasure = rules.xp_for_treasure,
          .turn = turn};
}

void Divide(Sharing& sharing) {
  const auto [least, most] = std::minmax({sharing.xp, sharing.xp_pool, sharing.loot});
  if (least < Amount{}) {
    Refuse("A session's XP and loot cannot be negative.",
           "To take something away, make a payment or a negative award.");
  }
  if (sharing.takers.empty() && most > Amount{}) {
    Refuse("Nobody came back alive to take the XP or the loot.", "Leave out the XP and the loot.");
  }

  std::vector<Amount> shares;
  std::vector<Amount> ranks;
  for (const Taker& taker : sharing.takers) {
    shares.push_back(taker.share);
    ranks.push_back(taker.retainer ? kHalfShare : kFullShare);
  }
  if (sharing.loot > Amount{} && std::ranges::max(shares) == Amount{}) {
    Refuse("Every share is 0, so nobody can take the loot.", "Give someone a share.", Code::kRule,
           "share");
  }
  const std::vector<Amount> loot = ShareOut(sharing.loot, shares, sharing.coin, sharing.turn);
  const std::vector<Amount> pool = ShareOut(sharing.xp_pool, ranks, Amount::Whole(1), sharing.turn);
  for (size_t i = 0; i < sharing.takers.size(); ++i) {
    sharing.takers[i].loot = loot[i];
    sharing.takers[i].xp =
        Times(sharing.xp, ranks[i]) + pool[i] + Times(loot[i], sharing.xp_for_treasure);
  }
}

Sharing SharingOf(World& world, const Subject& session, Day date) {
  const auto& game = session.As<Session>();
  if (session.ended) {
    return game.sharing.coin == Amount{} ? SharingUnderVersion1(world, game) : game.sharing;
  }
  Sharing sharing = SharingBy(world.rules(), 0);
  for (const Id member : game.members) {
    const Character character = world.On(member, date).As<Character>();
    if (!character.dead()) sharing.takers.push_back(TakerFor(member, character));
  }
  return sharing;
}

std::vector<Taker> ShareProceeds(World& world, const Subject& session, Amount proceeds, Day date,
                                 EntryNumber entry) {
  // Sales may come at even steps in the log, so the number is scrambled to give a turn.
  constexpr uint32_t kScrambler = 2'654'435'761;
  Sharing sale = SharingBy(world.rules(), entry * kScrambler >> 16U);
  sale.loot = proceeds;
  std::vector<Id> payees;
  for (const Taker& taker : SharingOf(world, session, date).takers) {
    const Id payee = LivingHeir(world, taker.id, date);
    if (payee == kWorld || taker.share == Amount{}) continue;
    sale.takers.push_back(taker);
    payees.push_back(payee);
  }
  if (payees.empty()) {
    Refuse(fmt::format("Nobody with a share in {} is alive, or has an heir.", session.name),
           "Name an heir, or give it to someone who is alive.");
  }
  Divide(sale);
  for (size_t i = 0; i < payees.size(); ++i) {
    if (std::exchange(sale.takers[i].id, payees[i]) != payees[i]) sale.takers[i].xp = {};
  }
  return sale.takers;
}

Id LivingHeir(World& world, Id character, Day date) {
  for (std::set<Id> passed; character != kWorld && passed.insert(character).second;) {
    const Subject then = world.On(character, date);
    if (then.If<Character>() == nullptr || !then.As<Character>().dead()) return character;
    character = then.As<Character>().heir;
  }
  return kWorld;
}

Id SessionClosedBy(const pb::Command& command) {
  return command.has_close_session() ? command.close_session().session()
                                     : command.people().reshare().session();
}

pb::Sharing ToMessage(const Sharing& sharing) {
  pb::Sharing message;
  message.set_xp(sharing.xp.hundredths);
  message.set_xp_pool(sharing.xp_pool.hundredths);
  message.set_loot(sharing.loot.hundredths);
  message.set_coin(sharing.coin.hundredths);
  message.set_xp_for_treasure(sharing.xp_for_treasure.hundredths);
  message.set_turn(sharing.turn);
  for (const Taker& taker : sharing.takers) {
    pb::Taker& one = *message.add_takers();
    one.set_character(taker.id);
    one.set_share(taker.share.hundredths);
    one.set_retainer(taker.retainer);
    one.set_xp(taker.xp.hundredths);
    one.set_loot(taker.loot.hundredths);
  }
  return message;
}

}  // namespace muster
