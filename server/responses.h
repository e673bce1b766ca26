// The server's HTTP responses. They are inline, so that Beast is compiled only once for the server.
#pragma once

#include <fmt/format.h>

#include <boost/beast/http.hpp>

#include "server/answer.h"
#include "server/assets.h"
#include "server/wire.h"

namespace muster {

namespace beast = boost::beast;
namespace http = beast::http;
using Response = http::response<http::string_body>;

inline constexpr uint32_t kMaxHeader = 32 * 1024;
inline constexpr auto kBodyTime = std::chrono::seconds(60);

// There are no cookies and no CORS headers, so another site can neither send a token nor read an
// answer. The page may load only its own files.
inline Response Respond(http::status status, std::string body, const char* type) {
  Response response(status, 11, std::move(body));
  response.set(http::field::content_type, type);
  response.set(http::field::cache_control, "no-store");
  response.set("Content-Security-Policy",
               "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
               "frame-ancestors 'none'");
  response.set("X-Content-Type-Options", "nosniff");
  response.set("Referrer-Policy", "no-referrer");
  return response;
}

inline Response Respond(http::status status, const pb::Answer& answer, Dialect dialect) {
  return Respond(status, EncodeAnswer(answer, dialect), TypeOf(dialect));
}

inline Response TurnAway(http::status status, Dialect dialect, const std::string& cause,
                         const std::string& next_step, Code code) {
  return Respond(status, FailedAnswer({code, cause, next_step}), dialect);
}

inline Response NoToken(Dialect dialect) {
  Response response =
      TurnAway(http::status::unauthorized, dialect, "That token is missing, wrong or revoked.",
               "Ask your referee for a new link.", Code::kNotAllowed);
  response.set(http::field::www_authenticate, "Bearer");
  return response;
}

inline Response TooMany(Dialect dialect) {
  Response response =
      TurnAway(http::status::too_many_requests, dialect, "That is too many requests at once.",
               "Wait a moment.", Code::kLimit);
  response.set(http::field::retry_after, "1");
  return response;
}

inline Response TooLarge(Dialect dialect, uint64_t limit) {
  return TurnAway(http::status::payload_too_large, dialect,
                  fmt::format("The request is past the limit of {} MiB.", limit >> 20U),
                  "Send less at a time.", Code::kLimit);
}

// The answer to a request that could not be read. It throws if the client has gone or is too slow.
inline Response Unreadable(const beast::error_code& error) {
  if (error.category() != make_error_code(http::error::bad_method).category() ||
      error == http::error::end_of_stream || error == http::error::partial_message) {
    throw beast::system_error(error);
  }
  if (error == http::error::header_limit) {
    return TurnAway(http::status::request_header_fields_too_large, Dialect::kJson,
                    fmt::format("The header is past the limit of {} KiB.", kMaxHeader / 1024),
                    "Send less in it. In a browser, clear this site's cookies.", Code::kLimit);
  }
  return TurnAway(http::status::bad_request, Dialect::kJson,
                  fmt::format("That is not an HTTP request: {}.", error.message()),
                  "Check that the address starts with http://, and not https://.", Code::kRule);
}

inline Response PageFile(std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const auto asset = std::ranges::find(Assets(), name, &Asset::name);
  if (asset == Assets().end()) {
    return TurnAway(http::status::not_found, Dialect::kJson, "There is no such page.",
                    "Start from your link.", Code::kUnknown);
  }
  const char* type =
      name.ends_with(".js") ? "text/javascript; charset=utf-8" : "text/html; charset=utf-8";
  return Respond(http::status::ok, std::string(asset->contents),
                 name.ends_with(".css") ? "text/css; charset=utf-8" : type);
}

// By the exit code of the answer that is its body.
inline Response Answered(int exit_code, std::string body, Dialect dialect) {
  constexpr std::array kStatuses = {http::status::ok, http::status::unprocessable_entity,
                                    http::status::bad_request, http::status::internal_server_error};
  return Respond(kStatuses.at(exit_code), std::move(body), TypeOf(dialect));
}

}  // namespace muster
