#include <fmt/format.h>

#include "campaign/call.h"
#include "campaign/commands/topics.h"
#include "projections/views/agenda.h"
#include "projections/views/upkeep_view.h"
#include "proto/entry.pb.h"
#include "rules/text.h"

namespace muster {
namespace {

// "7d", "2 weeks" or "month".
void SetPeriod(const std::string& typed, pb::UpkeepTerms& terms) {
  std::string text = Fold(typed);
  if (text.ends_with("ly")) text = text == "daily" ? "day" : text.substr(0, text.size() - 2);
  const size_t letters = std::min(text.find_first_not_of(kDigits), text.size());
  const std::string_view word = Trim(std::string_view(text).substr(letters));
  const int64_t count = letters == 0 ? 1 : ParseInteger(text.substr(0, letters)).value_or(0);
  for (const std::string unit : {"day", "week", "tenday", "month", "year"}) {
    if (word.empty() || !(unit + "s").starts_with(word) || count < 1 || count > 10'000) continue;
    terms.set_every(count);
    return terms.set_unit(unit);
  }
  Misused(fmt::format("\"{}\" is not a period.", Shorten(typed)),
          "Write it like 7d, 1w, 1m or 1y, with a number from 1 to 10,000.", "every");
}

struct UpkeepParams {
  Params* command;
  bool needed;
  NameParam every{command, needed ? "--every 1m|7d" : "[--every 1m|7d]",
                  "How often, in days, weeks, months or years"};
  AmountParam amount{command, needed ? "--amount AMOUNT" : "[--amount AMOUNT]",
                     "What each payer pays"};
  SubjectParam<Character, Party, Place, Army> from{command, "[--from A,B]...",
                                                   "Who pays. With nobody, it is income"};
  SubjectParam<Character, Party, Place, Army> to{command, "[--to NAME]",
                                                 "Who is paid; otherwise the world"};
  NameParam tally{command, "[--tally NAME]", "Something other than money"};
  SubjectParam<Army> per_head{command, "[--per-head ARMY]",
                              "The amount is for each of its soldiers"};

  void Write(Call& call, pb::SetUpkeep set) const {
    pb::UpkeepTerms& terms = *set.mutable_terms();
    if (call.Has(every)) SetPeriod(call[every], terms);
    if (call.Has(tally)) terms.set_tally(Fold(call[tally]));
    if (terms.tally().empty()) terms.set_tally(kMoney);
    if (call.Has(amount)) terms.set_amount(call.AmountOf(amount, terms.tally()).hundredths);
    if (call.Has(from)) {
      const std::vector<Id> payers = call.AllNamed(from);
      terms.mutable_payers()->Assign(payers.begin(), payers.end());
    }
    if (call.Has(to)) terms.set_to(call[to]);
    if (call.Has(per_head)) terms.set_per_head(call[per_head]);

    pb::Command change;
    *change.mutable_between()->mutable_set_upkeep() = set;
    const EntryNumber entry = call.Write(change).number();
    call.WriteDue(call.today(), set.upkeep() == kWorld ? entry : set.upkeep());
  }
};

struct UpkeepAdd : Params {
  NameParam name{this, "NAME", "Such as Rent. One that has ended begins again"};
  UpkeepParams terms{this, /*needed=*/true};

  void Run(Call& call) const {
    pb::SetUpkeep set;
    const Subject* known = call.view().FindNamed(call[name]);
    if (known == nullptr || known->If<Upkeep>() == nullptr) {
      set.set_name(call[name]);
    } else if (known->ended) {
      set.set_upkeep(known->id);
    } else {
      Refuse(fmt::format("The upkeep {} is running already.", known->name),
             {"Change it, or choose another name.", Try("upkeep set", {{"name", known->name}})},
             Code::kNameTaken, name.Key());
    }
    terms.Write(call, set);
  }
};

struct OfUpkeep : Params {
  SubjectParam<Upkeep> upkeep{this, "NAME", "The upkeep"};
};

struct UpkeepSet : OfUpkeep {
  UpkeepParams terms{this, /*needed=*/false};
  SwitchParam no_payer{this, "[--no-payer]", "Nobody pays it from now on: it is income"};
  SwitchParam no_payee{this, "[--no-payee]", "It is paid to the world from now on"};

  void Run(Call& call) const {
    call.NeedAny({terms.every, terms.amount, terms.from, terms.to, terms.tally, terms.per_head,
                  no_payer, no_payee});
    call.AtMostOne({terms.from, no_payer});
    call.AtMostOne({terms.to, no_payee});
    pb::SetUpkeep set;
    set.set_upkeep(call[upkeep]);
    *set.mutable_terms() = call.view().Get(set.upkeep()).As<Upkeep>().Terms();
    if (call[no_payer]) set.mutable_terms()->clear_payers();
    if (call[no_payee]) set.mutable_terms()->clear_to();
    if (call.view().Get(set.upkeep()).ended) {
      call.report().Say("It had ended, and now begins again.");
    }
    terms.Write(call, set);
  }
};

struct UpkeepEnd : OfUpkeep {
  void Run(Call& call) const {
    pb::Command command;
    command.mutable_between()->mutable_end_upkeep()->set_subject(call[upkeep]);
    call.Write(command, call[upkeep]);
  }
};

struct ListUpkeep : Params {
  SwitchParam all{this, shared::kAll.synopsis, "Show every row"};

  static void Run(Query& query) {
    ShowAllUpkeep(query.view(), query.preview() * 2, query.report());
  }
};

struct RepayDebt : Params {
  SubjectParam<> debtor{this, "NAME", "Who owes it"};
  AmountParam amount{this, "AMOUNT", "How much to pay off"};
  SubjectParam<> creditor{this, "[--to NAME]",
                          "Only what is owed to them; otherwise each in turn, and the world last"};
  NameParam of{this, "[--tally NAME]", "A debt of something other than money"};

  void Run(Call& call) const {
    pb::Command command;
    pb::Repay& repay = *command.mutable_between()->mutable_repay();
    repay.set_debtor(call[debtor]);
    repay.set_tally(Fold(call.Maybe(of).value_or(kMoney)));
    repay.set_amount(call.AmountOf(amount, repay.tally()).hundredths);
    repay.set_creditor(call[creditor]);
    call.Write(command, repay.debtor());

    const Lexicon& words = call.view().lexicon();
    const Amount left = call.view().Balance({repay.debtor(), DebtTally(repay.tally())});
    call.report().Field("debt", "", words.Tally(left, repay.tally()));
    call.report().Say("{} now owes {}.", words.Name(repay.debtor()),
                      words.Tally(left, repay.tally()));
  }
};

struct TakeDowntime : Params {
  SubjectParam<Character> character{this, "CHARACTER", "Who takes it"};
  TextParam text{this, "TEXT", "What they do"};
  NumberParam days{this, "--days N", "How long it takes", "The days of downtime", 1, kMaxYear};
  AmountParam cost{this, "[--cost AMOUNT]", "Paid as it begins"};

  void Run(Call& call) const {
    pb::Command command;
    pb::Downtime& downtime = *command.mutable_between()->mutable_downtime();
    downtime.set_character(call[character]);
    downtime.set_text(call[text]);
    downtime.set_days(call[days]);
    downtime.set_cost(call.AmountOf(cost, kMoney).hundredths);
    const pb::Entry& entry = call.Write(command, downtime.character());
    call.WriteDue({entry.body().events(0).between().downtime_began().ends()}, downtime.character());
  }
};

struct SetReminder : Params {
  DateParam date{this, "DATE", "The day to be reminded of"};
  TextParam text{this, "TEXT", "What happens then"};
  SubjectParam<> about{this, "[--about NAME]", "Whom or what it is about"};
  SwitchParam secret{this, shared::kSecret.synopsis, "Seal it: only referees are reminded"};

  void Run(Call& call) const {
    if (call[date] < call.DateFor(kWorld)) {
      Refuse(fmt::format("{} has passed.", call.reckoning().calendar.Format(call[date])),
             "Give a date that is still to come, with its year if that is not this one.",
             Code::kRule, date.Key());
    }
    pb::Command command;
    pb::Reminder& reminder = *command.mutable_between()->mutable_remind();
    reminder.set_date(call[date].number);
    reminder.set_text(call[text]);
    reminder.set_about(call[about]);
    call.Write(command);
  }
};

struct ListDue : Params {
  DateParam to{this, "[--to DATE]", "As far as this date; otherwise a year on"};
  SwitchParam all{this, shared::kAll.synopsis, "Show every row"};

  void Run(Query& query) const {
    View& view = query.view();
    const Day last = query.Maybe(to, view.today())
                         .value_or(query.reckoning().calendar.AddYears(view.today(), 1));
    const std::vector<Appointment> agenda = AgendaFor(view, view.today(), last);
    ListAppointments(view, agenda, {"due", "Falls due"},
                     {.preview = query.preview() * 2, .principal = true}, query.report());
    if (agenda.empty()) query.report().Say("Nothing falls due by {}.", view.lexicon().Date(last));
  }
};

}  // namespace

Topic BetweenTopic() {
  return {
      "Between games",
      {
          Row<UpkeepAdd>(
              "upkeep add", kRefereePlays, "Begin a regular payment, or an income",
              "upkeep add Rent --every 1m --amount 30 --from Aldric,Mira",
              "It first falls due one period on, and is written as today passes each date. "
              "Someone who is short pays what they can, and owes the rest."),
          Row<UpkeepSet>("upkeep set", kRefereePlays, "Change an upkeep",
                         "upkeep set Rent --amount 35",
                         "It keeps its dates, unless its period changes."),
          Row<UpkeepEnd>("upkeep end", kRefereePlays, "End an upkeep", "upkeep end Rent",
                         "Its debts stand."),
          Row<ListUpkeep>("upkeep", kAnyoneViews, "List the upkeep, and who is in debt", "upkeep"),
          Row<RepayDebt>("repay", kOwnerPlays, "Pay off a debt", "repay Mira 30"),
          Row<TakeDowntime>(
              "downtime", kRefereePlays, "Spend a character's days between games",
              R"(downtime Mira "Copying a spell" --days 14 --cost 200)",
              "It moves that character's clock and no other, and is not a game session."),
          Row<SetReminder>(
              "remind", kRefereePlays, "Put a reminder on the calendar",
              R"(remind "Midsummer 1492" "The tax collector comes" --about Greywatch)"),
          Row<ListDue>("due", kAnyoneViews, "List what falls due", "due --to +30d"),
      }};
}

}  // namespace muster
