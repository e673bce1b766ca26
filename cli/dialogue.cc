#include "cli/dialogue.h"

#include <fmt/format.h>

#include "campaign/arguments.h"
#include "campaign/params.h"
#include "rules/text.h"

namespace muster {
namespace {

bool Answers(const std::string& line, const Question& question) {
  if (question.dice == 0) return ParseYesOrNo(line).has_value();
  const std::vector<int> faces = ParseFaces(line).value_or(std::vector<int>());
  return std::ssize(faces) == question.dice &&
         std::ranges::all_of(faces, [&](int face) { return face >= 1 && face <= question.sides; });
}

// Questions go to `err`, so that `out` stays whole for a program to read.
std::string Ask(const Question& question, const Console& console) {
  console.err << Printable(question.prompt) << (question.dice == 0 ? " (y/n) " : ": ")
              << std::flush;
  for (std::string line; std::getline(console.in, line);) {
    if (Answers(line, question)) return std::string(Trim(line));
    console.err << (question.dice == 0
                        ? "Type y or n: "
                        : fmt::format("Type {} from 1 to {}: ", Count(question.dice, "number"),
                                      question.sides))
                << std::flush;
  }
  console.err << '\n';
  Refuse("The answers ended before the command did.",
         "Nothing was written. Give the command again.");
}

}  // namespace

void Converse(pb::Request request, const Console& console,
              const std::function<void(const pb::Request&)>& send,
              const std::function<void()>& step_back) {
  const bool asks_for_dice = Arguments(request).Says(shared::kDice, "ask");
  while (true) {
    try {
      return send(request);
    } catch (const Failure& failure) {
      const std::optional<Question>& question = failure.remedy().question;
      const Param* field = CommandNamed(request.command()).Find(failure.field());
      if (!question || field == nullptr || (question->dice > 0 && !asks_for_dice)) throw;
      step_back();
      const Arguments arguments(request);
      const std::string so_far = arguments.Says(*field, "ask") ? "" : arguments.Typed(*field);
      SetArgument(request, field->name, so_far + " " + Ask(*question, console));
    }
  }
}

}  // namespace muster
