#include "campaign/lines/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options.hpp>

#include "campaign/arguments.h"
#include "campaign/params.h"
#include "ledger/files.h"
#include "proto/failure.h"
#include "rules/text.h"

namespace muster {
namespace {

namespace po = boost::program_options;

constexpr size_t kMaxInputBytes = size_t{512} << 20U;
constexpr std::array kFormatOptions = {std::pair{"json", Format::kJson},
                                       std::pair{"csv", Format::kCsv},
                                       std::pair{"markdown", Format::kMarkdown}};

// A negative number, such as -5 or -3d, is a value.
bool IsOption(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && word[1] != '.' && word[1] != '(' && word[1] != ' ' &&
         !IsDigit(word[1]);
}

// Takes the command's own words out of the line. Only the options of every command can come before
// them.
std::string TakeCommand(std::vector<std::string>& words) {
  const auto next_word = [&](auto from) {
    while (from != words.end() && IsOption(*from)) {
      constexpr std::array kWithValues = {"-C", "--campaign", "--remote", "--by", "--expect"};
      from += std::ranges::count(kWithValues, *from) > 0 && from + 1 != words.end() ? 2 : 1;
    }
    return from;
  };
  auto word = next_word(words.begin());
  if (word == words.end()) return "";
  std::string command = Fold(*word);
  word = next_word(words.erase(word));
  if (word != words.end() &&
      (FindCommand(command + " " + Fold(*word)) != nullptr || FindCommand(command) == nullptr)) {
    command += " " + Fold(*word);
    words.erase(word);
  }
  return command;
}

po::options_description OptionsOf(const CommandRow& row) {
  po::options_description options;
  options.add_options()("campaign,C", po::value<std::string>())("remote", po::value<std::string>());
  for (const auto& [name, format] : kFormatOptions) options.add_options()(name, "");
  for (const Param* param : row.AllParams()) {
    if (!param->is_option()) continue;
    const std::string name =
        std::string(param->name.substr(2)) + (param->name == "--output" ? ",o" : "");
    if (param->type == Type::kSwitch) {
      options.add_options()(name.c_str(), "");
    } else {
      options.add_options()(name.c_str(), po::value<std::string>());
    }
  }
  return options;
}

// A phone or a word processor makes a dash of an option's hyphens. Taken for text, --secret would
// publish the secret.
void MendDashes(const po::options_description& options, std::vector<std::string>& words) {
  for (std::string& word : words) {
    if (word == "--") return;
    if (word.empty() || static_cast<uint8_t>(word[0]) < 128) continue;
    const std::string folded = Fold(word);
    const std::string name = folded.substr(std::min(folded.find_first_not_of('-'), folded.size()));
    if (name.size() < folded.size() && options.find_nothrow(name, /*approx=*/false) != nullptr &&
        !name.empty()) {
      word = "--" + name;
    }
  }
}

std::vector<po::option> ParseOptions(const CommandRow& row, std::vector<std::string> words) {
  const po::options_description options = OptionsOf(row);
  MendDashes(options, words);
  const auto negative_value = [](std::vector<std::string>& rest) {
    std::vector<po::option> values;
    if (rest.empty() || !rest.front().starts_with('-') || IsOption(rest.front())) return values;
    values.emplace_back("", std::vector{rest.front()}).original_tokens = {rest.front()};
    rest.erase(rest.begin());
    return values;
  };
  try {
    return po::command_line_parser(words)
        .options(options)
        .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
        .extra_style_parser(negative_value)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& option : options.options()) names.push_back("--" + option->long_name());
    const std::string typed = error.get_option_name();
    row.Misuse(std::string(Trim(fmt::format("`{}` has no option {}. {}", row.words, Shorten(typed),
                                            Suggestion(typed, names)))));
  } catch (const po::error& error) {
    row.Misuse(fmt::format("In `{}`, {}.", row.words, error.what()));
  }
}

// Its spaces need no quotes when it comes last.
bool TakesTheRest(const Param& param) {
  return param.type == Type::kDate || param.type == Type::kDice || param.type == Type::kText;
}

// Optional places are filled from the left, as far as there are words to spare.
void AssignPositionals(const CommandRow& row, const std::vector<std::string>& values,
                       pb::Request& request) {
  std::vector<const Param*> params = row.AllParams();
  std::erase_if(params, [](const Param* param) { return param->is_option(); });
  auto spare = std::ssize(values) - std::ranges::count_if(params, &Param::required);
  auto value = values.begin();
  for (const Param* param : params) {
    if (value == values.end() || (!param->required && spare-- <= 0)) continue;
    if (param == params.back() && TakesTheRest(*param)) {
      return AddArgument(request, param->name, fmt::to_string(fmt::join(value, values.end(), " ")));
    }
    do {
      AddArgument(request, param->name, *value++);
    } while (param->repeats && value != values.end());
  }
  if (value != values.end()) {
    row.Misuse(
        fmt::format("`{}` does not know what to do with \"{}\". A name or a date with spaces needs "
                    "quotes around it.",
                    row.words, Shorten(*value)));
  }
}

void Take(const po::option& option, Invocation& invocation) {
  const std::string value = option.value.empty() ? "" : option.value.front();
  // Program_options would take the next option for a missing value, even --dry-run.
  if (option.original_tokens.size() > 1 && value.starts_with("--") &&
      value.find(' ') == std::string::npos) {
    invocation.row->Misuse(
        fmt::format("--{} needs a value before {}.", option.string_key, Shorten(value)));
  }
  const auto* const format = std::ranges::find(kFormatOptions, option.string_key,
                                               [](const auto& one) { return one.first; });
  if (format != kFormatOptions.end()) {
    if (invocation.format) invocation.row->Misuse("Give only one of --json, --csv and --markdown.");
    invocation.format = format->second;
  } else if (option.string_key == "campaign") {
    invocation.campaign = value;
  } else if (option.string_key == "remote") {
    invocation.remote = value;
  } else {
    AddArgument(invocation.request, "--" + option.string_key, value);
  }
}

// For a command whose one parameter is another command. The options that it has are its own.
Invocation Wrapped(const CommandRow& row, std::vector<std::string> rest) {
  // A mark that ends the options before the other command begins is not that command's.
  const auto mark = std::ranges::find(rest, "--");
  if (std::vector before(rest.begin(), mark); mark != rest.end() && TakeCommand(before).empty()) {
    rest.erase(mark);
  }
  Invocation invocation = ParseWords(rest);
  if (invocation.row->words == "help") {
    row.Misuse(fmt::format("`{}` needs a command after it.", row.words));
  }
  pb::Request inner;
  inner.set_command(invocation.request.command());
  pb::Request outer;
  outer.set_command(std::string(row.words));
  for (const pb::Request::Argument& argument : invocation.request.arguments()) {
    const bool is_own = argument.name().starts_with("--") && row.Find(argument.name()) != nullptr;
    *(is_own ? outer : inner).add_arguments() = argument;
  }
  for (std::string& word : WordsOf(inner)) {
    AddArgument(outer, row.params.front()->name, std::move(word));
  }
  invocation.row = &row;
  invocation.request = std::move(outer);
  return invocation;
}

}  // namespace

Invocation ParseWords(const std::vector<std::string>& words) {
  std::vector<std::string> rest = words;
  const std::string command = TakeCommand(rest);
  const auto options_end = std::ranges::find(rest, "--");
  if (command.empty() || std::any_of(rest.begin(), options_end, [](const auto& word) {
        return word == "--help" || word == "-h";
      })) {
    const bool stray =
        command.empty() && !rest.empty() && rest.front() != "--help" && rest.front() != "-h";
    if (stray) Misused("There is no command in that.", "`muster help` lists them.");
    return ParseWords({"help", command});
  }

  Invocation invocation{.row = &CommandNamed(command)};
  const CommandRow& row = *invocation.row;
  if (!row.params.empty() && row.params.front()->type == Type::kCommand) return Wrapped(row, rest);
  invocation.request.set_command(command);
  std::vector<std::string> values;
  for (const po::option& option : ParseOptions(row, rest)) {
    if (option.string_key.empty()) {
      values.push_back(option.value.front());
    } else {
      Take(option, invocation);
    }
  }
  AssignPositionals(row, values, invocation.request);
  CheckRequest(invocation.request);
  return invocation;
}

std::vector<std::string> WordsOf(const pb::Request& request) {
  const CommandRow& row = CommandNamed(request.command());
  std::vector<std::string> words = Split(row.words);
  std::vector<std::string> values;
  std::vector<std::string> options;
  for (const Param* param : row.AllParams()) {
    for (const pb::Request::Argument& argument : request.arguments()) {
      if (argument.name() != param->name) continue;
      if (!param->is_option()) {
        values.push_back(argument.value());
      } else if (param->type == Type::kSwitch) {
        options.push_back(argument.name());
      } else if (argument.value().starts_with('-')) {
        options.push_back(argument.name() + "=" + argument.value());
      } else {
        options.insert(options.end(), {argument.name(), argument.value()});
      }
    }
  }
  if (std::ranges::any_of(values,
                          [](const std::string& value) { return Fold(value).starts_with('-'); })) {
    options.emplace_back("--");
    std::swap(values, options);
  }
  words.insert(words.end(), values.begin(), values.end());
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

Invocation ParseCommandLine(const std::vector<std::string>& words) {
  Invocation invocation = ParseWords(words);
  const CommandRow& row = *invocation.row;
  for (pb::Request::Argument& argument : *invocation.request.mutable_arguments()) {
    if (row.Find(argument.name())->type == Type::kFile) {
      argument.set_value(ReadInput(argument.value()));
    }
  }
  return invocation;
}

std::string ReadInput(const std::string& name) {
  const std::string past_limit =
      fmt::format("{} is past the limit of {} MiB.", name, kMaxInputBytes >> 20U);
  if (std::filesystem::is_regular_file(name) && std::filesystem::file_size(name) > kMaxInputBytes) {
    Refuse(past_limit, "Split it.");
  }
  std::string contents = ReadFile(name == "-" ? "/dev/stdin" : name, kMaxInputBytes);
  if (contents.size() > kMaxInputBytes) Refuse(past_limit, "Split it.");
  return contents;
}

}  // namespace muster
