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
Topic BooksTopic();
Topic TimeTopic();
Topic TakebackTopic();
Topic ReadingTopic();
Topic DisputesTopic();
Topic FilesTopic();
Topic ServerTopic();

// In the order of `muster help`.
inline constexpr std::array kTopics = {CampaignTopic, PeopleTopic,   ArmiesTopic,   SkirmishesTopic,
                                       UnitsTopic,    AssaultsTopic, BooksTopic,    TimeTopic,
                                       TakebackTopic, ReadingTopic,  DisputesTopic, FilesTopic,
                                       ServerTopic};

}  // namespace muster
