#include "rules/dice/foreign_forms.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

struct ForeignForm {
  std::string_view spellings;  // One that ends in * stands for every word that starts so.
  const char* meaning;
  const char* instead;
};

constexpr std::array kForeignForms = {
    ForeignForm{"k kh kl keep* take best worst high higher highest low lower lowest top bottom",
                "keeps some of the dice, but not in a form that says which",
                "Use kh to keep the highest or kl to keep the lowest: 4d6kh3."},
    ForeignForm{"d dh dl p ph pl drop*",
                "drops some of the dice, but not in a form that says which",
                "Use dl to drop the lowest or dh to drop the highest: 4d6dl1."},
    ForeignForm{"x times twice double doubled triple tripled crit critical",
                "multiplies in some rollers, and adds dice in others",
                "Use * to multiply: 3d6*10. For more dice, give their number: 4d6."},
    ForeignForm{"no not without", "may cancel what follows it",
                "Leave out both, or put them after a #."},
    ForeignForm{"secret hidden private whisper gm", "hides nothing",
                "Leave it out. A referee can seal a roll by making it secret."},
    ForeignForm{"#", "repeats a roll in some rollers, and here starts a remark after the dice",
                "Give each roll by itself."},
    ForeignForm{"plus minus add less", "is arithmetic in words", "Use + and -: 1d20+5."},
    ForeignForm{"r ro rr ra ir reroll*", "asks for a reroll, and rollers differ on how often",
                "Roll once, and make any reroll as a roll of its own."},
    ForeignForm{"! e ie xo explo* ace aces acing", "explodes the dice, and rollers differ on how",
                "Roll once, and make any extra die as a roll of its own."},
    ForeignForm{"mi ma min max minimum maxim*",
                "sets a least or a greatest face, which Muster does not do",
                "Roll the dice alone, and adjust the faces shown."},
    ForeignForm{"/ ÷ half halve halved quarter divided",
                "divides, and games differ on how to round",
                "Roll without dividing, and round as your game does."},
    ForeignForm{"< > = t f cs cf vs dc",
                "compares the dice with a number, which Muster does not do",
                "Roll the dice alone, and compare the faces shown. A remark can follow a #."},
};

const ForeignForm* FormSpelt(std::string_view spelling) {
  const auto* const form = std::ranges::find_if(kForeignForms, [&](const ForeignForm& one) {
    return std::ranges::any_of(Split(one.spellings), [&](std::string_view known) {
      return known.ends_with('*') ? spelling.starts_with(known.substr(0, known.size() - 1))
                                  : spelling == known;
    });
  });
  return form == kForeignForms.end() ? nullptr : form;
}

}  // namespace

// Folding makes digits of such as ½, and hyphens of dashes.
bool IsMereLabel(std::string_view word) {
  return word.size() > 1 && !word.starts_with('-') &&
         word.find_first_of(kDigits) == std::string_view::npos && FormSpelt(word) == nullptr;
}

void RefuseForm(std::string_view expression, std::string_view rest) {
  const std::string folded = Fold(rest);
  std::string spelling = folded.substr(0, folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  if (spelling.empty()) spelling = Shorten(folded, 1, "");
  if (const ForeignForm* form = FormSpelt(spelling)) {
    Refuse(fmt::format(R"(In "{}", "{}" {}.)", Shorten(expression), spelling, form->meaning),
           form->instead);
  }
  Refuse(fmt::format(R"(In "{}", "{}" is not dice notation.)", Shorten(expression), Shorten(rest)),
         kNotationAdvice);
}

}  // namespace muster
