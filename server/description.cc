#include "server/description.h"

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "campaign/access/permission.h"
#include "proto/failure.h"
#include "rules/subject.h"
#include "rules/text.h"

namespace muster {
namespace {

using Json = nlohmann::json;

// All but the commands' own schemas.
constexpr const char* kApiOutline = R"({
  "openapi": "3.1.0",
  "info": {"title": "Muster", "version": ")" MUSTER_VERSION R"("},
  "servers": [{"url": "."}],
  "security": [{"token": []}],
  "paths": {
    "/commands": {"get": {"summary": "Who you are, and the commands that you may give"}},
    "/openapi.json": {"get": {"summary": "This document"}},
    "/size": {"get": {
      "summary": "The number of entries, and what is keeping others waiting, if anything",
      "parameters": [{"name": "known", "in": "query", "schema": {"type": "integer"},
                      "description": "It waits for another size, for up to 25 seconds"}]}},
    "/command": {"post": {"summary": "Give a command, and get what --json prints"}},
    "/file": {"post": {"summary": "The same, for the bytes of an archive, a journal or a receipt"}},
    "/data": {"post": {"summary": "The same, with the id or exact number behind each name and figure"}}
  },
  "components": {
    "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    "schemas": {
      "Request": {"oneOf": []},
      "Failure": {
        "type": "object",
        "required": ["error", "next_step", "exit_code", "code"],
        "properties": {
          "error": {"type": "string", "description": "The cause"},
          "next_step": {"type": "string"},
          "exit_code": {"enum": [1, 2, 3]},
          "field": {"type": "string", "description": "The argument at fault"},
          "choices": {"type": "array", "description": "Values that the argument may take"},
          "next": {"type": "object", "description": "A request that may help. It may lack values"},
          "question": {
            "type": "object",
            "description": "Add the answer to the field, and send the request again",
            "properties": {"prompt": {"type": "string"}, "dice": {"type": "integer"},
                           "sides": {"type": "integer"}}}
        }
      }
    }
  }
})";

Json Reference(const std::string& schema) { return {{"$ref", "#/components/schemas/" + schema}}; }
Json OfType(const Json& type) { return {{"type", type}}; }
Json JsonBody(const Json& schema) { return {{"application/json", {{"schema", schema}}}}; }

Json Holding(const char* key, const char* type) {
  return {{"type", "object"}, {"required", {key}}, {"properties", {{key, OfType(type)}}}};
}

// What a picker needs to know.
Json TypeOf(const Param& param) {
  Json type = {{"type", TypeName(param.type)}, {"choices", param.Choices()}};
  if (param.type == Type::kNumber) type.update({{"least", param.least}, {"most", param.most}});
  for (unsigned kind = pb::Created::CHARACTER;
       param.type == Type::kSubject && kind <= pb::Created::Kind_MAX; ++kind) {
    if (param.Takes(kind)) type["kinds"].push_back(KindWord(static_cast<Kind>(kind)));
  }
  return type;
}

Json SchemaOfValue(const Param& param) {
  const auto either = [](const Json& one, const Json& other) {
    return Json{{"anyOf", {one, other}}};
  };
  Json choices = {{"enum", param.Choices()}};
  const Json number = {{"type", "integer"}, {"minimum", param.least}, {"maximum", param.most}};
  if (param.type == Type::kSwitch) return OfType("boolean");
  if (param.type == Type::kChoice) return choices;
  if (param.type == Type::kNumber) {
    return param.Choices().empty() ? number : either(number, choices);
  }
  if (param.type == Type::kSubject) return either(OfType("string"), Holding("id", "integer"));
  if (param.type == Type::kDate) return either(OfType("string"), Holding("day", "integer"));
  if (param.type == Type::kFile) return either(OfType("string"), Holding("base64", "string"));
  return OfType(Json::array({"string", "number"}));
}

Json SchemaOf(const CommandRow& row) {
  Json arguments = {
      {"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
  for (const Param* param : row.AllParams()) {
    Json value = SchemaOfValue(*param);
    if (param->repeats) value = {{"anyOf", {value, {{"type", "array"}, {"items", value}}}}};
    value.update({{"description", param->help}, {"x-muster", TypeOf(*param)}});
    arguments["properties"][std::string(param->name)] = value;
    if (param->required) arguments["required"].push_back(param->name);
  }
  Json schema = {
      {"title", row.summary},
      {"description", row.details},
      {"type", "object"},
      {"additionalProperties", false},
      {"required", {"command"}},
      {"properties",
       {{"command", {{"const", row.words}}}, {"arguments", arguments}, {"id", OfType("string")}}}};
  if (arguments.contains("required")) schema["required"].push_back("arguments");
  return schema;
}

}  // namespace

std::string DescribeCommands(const Caller& caller) {
  Json described = {
      {"name", caller.guest}, {"role", RoleName(caller.role)}, {"previews", Json::array()}};
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) {
      if (!MayAskFor(caller, row, /*preview=*/true)) continue;
      Json params = Json::array();
      for (const Param* param : row.AllParams()) {
        if (!MayGive(caller, *param, /*preview=*/!MayAskFor(caller, row))) continue;
        Json one = TypeOf(*param);
        one.update({{"name", param->name},
                    {"placeholder", param->placeholder},
                    {"help", param->help},
                    {"required", param->required},
                    {"repeats", param->repeats},
                    {"file", param->type == Type::kFile},
                    {"own", std::ranges::count(row.params, param) > 0}});
        params.push_back(std::move(one));
      }
      described[MayAskFor(caller, row) ? "commands" : "previews"].push_back(
          {{"words", row.words},
           {"topic", topic.title},
           {"summary", row.summary},
           {"details", row.details},
           {"writes", row.access.writes()},
           {"params", params}});
    }
  }
  return described.dump();
}

std::string DescribeApi(const Caller& caller) {
  Json api = Json::parse(kApiOutline);
  Json& schemas = api["components"]["schemas"];
  schemas["Failure"]["properties"]["code"] = {{"enum", kCodeNames}};
  for (const Topic& topic : Topics()) {
    for (const CommandRow& row : topic.rows) {
      if (!MayAskFor(caller, row, /*preview=*/true)) continue;
      const std::string name = boost::algorithm::replace_all_copy(std::string(row.words), " ", "-");
      schemas[name] = SchemaOf(row);
      schemas["Request"]["oneOf"].push_back(Reference(name));
    }
  }
  for (Json& path : api["paths"]) {
    path.front()["responses"] = {
        {"200", {{"description", "Done"}, {"content", JsonBody(OfType("object"))}}},
        {"default", {{"description", "Refused"}, {"content", JsonBody(Reference("Failure"))}}}};
    if (path.contains("post")) {
      path["post"]["requestBody"] = {{"required", true},
                                     {"content", JsonBody(Reference("Request"))}};
    }
  }
  return api.dump();
}

}  // namespace muster
