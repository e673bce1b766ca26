// Each topic keeps its rows of the command table, with their handlers, in a file of its own.
#pragma once

#include <array>

#include "campaign/table.h"

namespace muster {

Topic CampaignTopic();
Topic PeopleTopic();
Topic ArmiesTopic();
Topic SkirmishesTopic();
Topic UnitsTopic();
Topic AssaultsTopic();
Topic SessionsTopic();
Topic BooksTopic();
Topic ItemsTopic();
Topic BetweenTopic();
Topic TimeTopic();
Topic TakebackTopic();
Topic ReadingTopic();
Topic DisputesTopic();
Topic FilesTopic();
Topic ProposalsTopic();
Topic ServerTopic();

// In the order of `muster help`.
inline constexpr std::array kTopics = {
    CampaignTopic, PeopleTopic,   ArmiesTopic, SkirmishesTopic, UnitsTopic, AssaultsTopic,
    SessionsTopic, BooksTopic,    ItemsTopic,  BetweenTopic,    TimeTopic,  TakebackTopic,
    ReadingTopic,  DisputesTopic, FilesTopic,  ProposalsTopic,  ServerTopic};

}  // namespace muster
