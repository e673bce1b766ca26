// An entry in words. A command's answer, the log and an audit all tell it through this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "projections/report/report.h"
#include "projections/story/lexicon.h"
#include "proto/entry.proto.h"

namespace muster {

class Story {
 public:
  Story(const pb::Entry& entry, const Lexicon& lexicon);

  void Tell(Report& report) const;
  // Without the details.
  std::string Summary() const { return Text(Shown::kInFull); }
  pb::Cells SummaryParts() &&;
  std::string Whole() const { return Text(Shown::kInSummary); }

 private:
  friend class Teller;
  enum class Shown : uint8_t { kAlways, kInFull, kInSummary };
  struct Line {
    pb::Cells sentence;
    Shown shown;
  };

  std::string Text(Shown left_out) const;

  std::vector<Line> lines_;
};

// The word for an entry's kind, as `log --kind` takes it.
std::string_view KindOf(const pb::Entry& entry);

}  // namespace muster
