#include "server/wire.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "campaign/arguments.h"
#include "campaign/table.h"
#include "ledger/crypto.h"
#include "projections/report/renderers.h"
#include "rules/text.h"
#include "server/answer.h"

namespace muster {
namespace {

using Json = nlohmann::json;

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

[[noreturn]] void BadBody() {
  Misused("The request's body is malformed.",
          R"(Send JSON like {"command": "roll", "arguments": {"EXPRESSION": "d20"}}. )"
          R"(The one other key is "id", which takes a string.)");
}

void AddValue(pb::Request& request, const std::string& name, const Json& value) {
  // JSON cannot hold a workbook's bytes, or text in another encoding.
  if (value.is_object() && value.size() == 1 && value.contains("base64") &&
      value["base64"].is_string()) {
    std::optional<std::string> bytes = FromBase64(value["base64"].get_ref<const std::string&>());
    if (bytes) return AddArgument(request, name, *std::move(bytes));
  }
  for (const char* key : {"id", "day"}) {
    if (!value.is_object() || !value.contains(key) || !value[key].is_number_integer()) continue;
    AddArgument(request, name, "");
    return request.mutable_arguments()->rbegin()->set_number(
        std::clamp<int64_t>(value[key], INT32_MIN, INT32_MAX));
  }
  if (value.is_structured()) BadBody();
  if (value.is_null() || value == false) return;
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  AddArgument(request, name, value == true ? "" : std::move(text));
}

pb::Request FromJson(const std::string& body) {
  const Json json = Json::parse(body, nullptr, /*allow_exceptions=*/false);
  const auto is = [&](const char* key, Json::value_t type) {
    return json.contains(key) && json[key].type() == type;
  };
  if (!is("command", Json::value_t::string) ||
      (json.contains("id") && !is("id", Json::value_t::string)) ||
      (json.contains("arguments") && !is("arguments", Json::value_t::object))) {
    BadBody();
  }
  for (const auto& [key, value] : json.items()) {
    if (key != "command" && key != "id" && key != "arguments") BadBody();
  }
  pb::Request request;
  request.set_command(json["command"].get<std::string>());
  request.set_id(json.value("id", ""));
  if (!json.contains("arguments")) return request;
  for (const auto& [name, value] : json["arguments"].items()) {
    if (!value.is_array()) AddValue(request, name, value);
    for (size_t i = 0; value.is_array() && i < value.size(); ++i) AddValue(request, name, value[i]);
  }
  return request;
}

std::string DocumentIn(const pb::Answer& answer) {
  std::string bytes;
  for (const pb::Block& block : answer.blocks()) bytes += block.verbatim();
  return bytes;
}

std::string Rendered(const pb::Answer& answer, Dialect dialect) {
  std::ostringstream out;
  const std::unique_ptr<Sink> renderer =
      dialect == Dialect::kTyped ? TypedJsonRenderer(out) : JsonRenderer(out);
  Delivery(*renderer).Put(answer);
  renderer->End();
  return std::move(out).str();
}

// In the form that FromJson takes.
Json RequestJson(const pb::Request& request) {
  Json arguments = Json::object();
  for (const pb::Request::Argument& argument : request.arguments()) {
    const Param& param = *CommandNamed(request.command()).Find(argument.name());
    const Json value = param.type == Type::kSwitch ? Json(true) : Json(argument.value());
    if (param.repeats) arguments[argument.name()].push_back(value);
    if (!param.repeats) arguments[argument.name()] = value;
  }
  return {{"command", request.command()}, {"arguments", arguments}};
}

Json FailureJson(const pb::Answer& answer) {
  Json json = {{"error", answer.cause()},
               {"next_step", answer.next_step()},
               {"exit_code", answer.exit_code()},
               {"code", answer.code()}};
  if (!answer.field().empty()) json["field"] = answer.field();
  for (const std::string& choice : answer.choices()) json["choices"].push_back(choice);
  if (answer.has_next()) json["next"] = RequestJson(answer.next());
  if (const auto& question = answer.question(); answer.has_question()) {
    json["question"] = {
        {"prompt", question.prompt()}, {"dice", question.dice()}, {"sides", question.sides()}};
  }
  return json;
}

}  // namespace

std::optional<Dialect> DialectAt(std::string_view path, std::string_view content_type) {
  if (path == "/api/command") {
    return content_type == kProtobufType ? Dialect::kProtobuf : Dialect::kJson;
  }
  if (path == "/api/data") return Dialect::kTyped;
  return path == "/api/file" ? std::optional(Dialect::kFile) : std::nullopt;
}

pb::Request DecodeRequest(const std::string& body, Dialect dialect) {
  pb::Request request;
  if (dialect != Dialect::kProtobuf) request = FromJson(body);
  if (dialect == Dialect::kProtobuf && !request.ParseFromString(body)) BadBody();
  if (dialect == Dialect::kJson) AskForAll(request);
  request.set_for_screen(dialect == Dialect::kTyped);
  if (!InPieces(dialect) && request.command() == "export archive") {
    CheckRequest(request);
    Refuse("An archive is not text, so JSON cannot carry it.",
           "Post the same request to /api/file.");
  }
  return request;
}

std::string EncodeAnswer(const pb::Answer& answer, Dialect dialect) {
  if (dialect == Dialect::kProtobuf) return answer.SerializeAsString();
  if (answer.exit_code() == 0) {
    return dialect == Dialect::kFile ? DocumentIn(answer) : Rendered(answer, dialect);
  }
  // What fell due before a refused command stands, and is told beside the refusal.
  Json failure = FailureJson(answer);
  const auto lists_entries = [](const pb::Block& block) {
    return block.field().column().key() == "entries";
  };
  if (std::ranges::any_of(answer.blocks(), lists_entries)) {
    failure.update(Json::parse(Rendered(answer, dialect)));
  }
  return Dump(failure);
}

std::string EncodeNews(uint64_t size, const std::string& busy) {
  Json news = {{"size", size}};
  if (!busy.empty()) news["busy"] = busy;
  return Dump(news);
}

}  // namespace muster
