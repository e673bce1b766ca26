#include <fmt/format.h>

#include "projections/story/teller.h"
#include "rules/text.h"

namespace muster {

std::string PeriodText(int every, std::string_view unit) {
  return every == 1 ? fmt::format("every {}", unit) : "every " + Count(every, unit);
}

std::string TermsText(const pb::UpkeepTerms& terms, const Lexicon& words, bool and_others) {
  std::string text = words.Tally({terms.amount()}, terms.tally()).text();
  if (terms.per_head() != kWorld) {
    text += " for each soldier of " + words.Name(terms.per_head()).text();
  }
  if (and_others) {
    text += " from each of ";
    for (int i = 0; i + 1 < terms.payers_size(); ++i) {
      text += words.Name(terms.payers(i)).text() + ", ";
    }
    text += "and others";
  } else if (!terms.payers().empty()) {
    text +=
        (terms.payers_size() > 1 ? " from each of " : " from ") + NamesOf(words, terms.payers());
  }
  if (terms.to() != kWorld) text += " to " + words.Name(terms.to()).text();
  return text;
}

void TellUpkeepSet(Teller& teller, const pb::UpkeepTerms& terms) {
  teller.Say("{}: {}, {}.", teller.subject(), TermsText(terms, teller.words()),
             PeriodText(static_cast<int>(terms.every()), terms.unit()));
}

void TellUpkeepScheduled(Teller& teller, const pb::UpkeepSchedule& schedule) {
  const Cell next = teller.words().Date({schedule.next()});
  if (teller.command().between().has_set_upkeep()) {
    return teller.Say("It first falls due on {}.", next);
  }
  teller.Say("{} falls due on {}, and next on {}.", teller.subject(), teller.date(), next);
}

void TellCharged(Teller& teller, const pb::Charge& charge) {
  const Lexicon& words = teller.words();
  const Cell upkeep = words.Name(charge.upkeep());
  const Cell paid = words.Tally({charge.amount() - charge.unpaid()}, charge.tally());
  const Cell from = words.Name(charge.from());
  const Cell to = words.Name(charge.to());
  const char* joiner = charge.to() == kWorld ? "" : " to ";
  const Cell unpaid = words.Tally({charge.unpaid()}, charge.tally());
  if (charge.from() == kWorld) return teller.Say("{} gains {} from {}.", to, paid, upkeep);
  if (charge.unpaid() == 0) {
    return teller.Say("{} pays {}{}{} for {}.", from, paid, joiner, to, upkeep);
  }
  if (charge.unpaid() == charge.amount()) {
    return teller.Say("{} cannot pay for {}, and owes {}{}{}.", from, upkeep, unpaid, joiner, to);
  }
  teller.Say("{} pays {}{}{} for {}, and owes the other {}.", from, paid, joiner, to, upkeep,
             unpaid);
}

void TellDowntimeBegan(Teller& teller, const pb::Downtime& downtime) {
  teller.Say("{} takes {} of downtime, until {}: {}", teller.subject(),
             Count(downtime.days(), "day"), teller.words().Date({downtime.ends()}),
             AsSentence(downtime.text()));
}

void TellDowntimeEnded(Teller& teller, const pb::Downtime& downtime) {
  teller.Say("The downtime of {} ends on {}: {}", teller.subject(), teller.date(),
             AsSentence(downtime.text()));
}

void TellReminded(Teller& teller, const pb::Reminder& reminder) {
  teller.Say("Reminder for {}{}{}: {}", teller.words().Date({reminder.date()}),
             reminder.about() == kWorld ? "" : ", about ", teller.words().Name(reminder.about()),
             reminder.text());
}

}  // namespace muster
