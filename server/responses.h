// The server's HTTP responses. They are inline, so that Beast is compiled only once for the server.
#pragma once

#include <fmt/format.h>

#include <boost/beast/http.hpp>

#include "server/answer.h"
#include "server/assets.h"
#include "server/gzip.h"
#include "server/wire.h"

namespace muster {

namespace beast = boost::beast;
namespace http = beast::http;
using Response = http::response<http::string_body>;

inline constexpr uint32_t kMaxHeader = 32 * 1024;
inline constexpr auto kBodyTime = std::chrono::seconds(60);

// There are no cookies and no CORS headers, so another site can neither send a token nor read an
// answer.
inline Response Respond(http::status status, std::string body, const char* type) {
  Response response(status, 11, std::move(body));
  response.set(http::field::content_type, type);
  response.set(http::field::cache_control, "no-store");
  response.set("X-Content-Type-Options", "nosniff");
  return response;
}

inline Response Respond(http::status status, const pb::Answer& answer, Dialect dialect) {
  return Respond(status, EncodeAnswer(answer, dialect), TypeOf(dialect, answer.exit_code() != 0));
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

inline bool TakesGzip(const http::request_header<>& header) {
  return http::ext_list(header[http::field::accept_encoding]).exists("gzip");
}

// `packed` makes the body as gzip, for a client that takes it.
inline Response Compressed(const http::request_header<>& header, Response response,
                           const auto& packed) {
  response.set(http::field::vary, "Accept-Encoding");
  if (!TakesGzip(header)) return response;
  response.body() = packed(response.body());
  response.set(http::field::content_encoding, "gzip");
  return response;
}

// A browser may keep its copy, and asks each time whether that is still the one. The app may load
// only its own files.
inline Response AppFile(const http::request_header<>& header, std::string_view name) {
  const auto asset = std::ranges::find(Assets(), name, &Asset::name);
  if (asset == Assets().end()) {
    return TurnAway(http::status::not_found, Dialect::kJson, "There is no such page.",
                    "Start from your link.", Code::kUnknown);
  }
  const std::string tag = fmt::format("W/\"{}\"", kAppBuild);
  Response response =
      header[http::field::if_none_match] == tag
          ? Respond(http::status::not_modified, "", asset->type())
          : Compressed(header,
                       Respond(http::status::ok, std::string(asset->contents), asset->type()),
                       [&](const auto&) { return Packed(*asset); });
  response.set(http::field::cache_control, "no-cache");
  response.set(http::field::etag, tag);
  response.set("Content-Security-Policy",
               "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
               "frame-ancestors 'none'");
  response.set("Referrer-Policy", "no-referrer");
  return response;
}

// By the exit code of the answer that is its body.
inline Response Answered(int exit_code, std::string body, Dialect dialect) {
  constexpr std::array kStatuses = {http::status::ok, http::status::unprocessable_entity,
                                    http::status::bad_request, http::status::internal_server_error};
  return Respond(kStatuses.at(exit_code), std::move(body), TypeOf(dialect, exit_code != 0));
}

}  // namespace muster
