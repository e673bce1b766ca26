#include "server/client.h"

#include <fmt/core.h>
#include <uriparser/Uri.h>

#include <utility>  // Boost 1.74's coroutines need it first.
//
#include <boost/asio.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/ssl.hpp>

#include "ledger/crypto.h"
#include "proto/failure.h"
#include "rules/text.h"
#include "server/wire.h"

namespace muster {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

constexpr auto kConnectTime = std::chrono::seconds(10);
constexpr auto kAnswerTime = std::chrono::seconds(180);

std::string PartOf(const UriTextRangeA& range) {
  return range.first == nullptr ? "" : std::string(range.first, range.afterLast);
}

// Beast keeps time only for asynchronous work, so each step is started and then run to its end.
auto Finish(asio::io_context& io, auto future) {
  io.restart();
  io.run();
  return future.get();
}

http::response<http::string_body> Exchange(asio::io_context& io, auto& stream,
                                           const http::request<http::string_body>& request) {
  beast::get_lowest_layer(stream).expires_after(kAnswerTime);
  Finish(io, http::async_write(stream, request, asio::use_future));
  beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  parser.body_limit(uint64_t{256} << 20U);
  Finish(io, http::async_read(stream, buffer, parser, asio::use_future));
  return parser.release();
}

}  // namespace

Client::Client(const std::string& url, std::string token) : token_(std::move(token)) {
  UriUriA uri{};
  const bool parsed = uriParseSingleUriA(&uri, url.c_str(), nullptr) == URI_SUCCESS;
  const std::unique_ptr<UriUriA, void (*)(UriUriA*)> owner(parsed ? &uri : nullptr,
                                                           uriFreeUriMembersA);
  const std::string scheme = parsed ? Fold(PartOf(uri.scheme)) : "";
  if ((scheme != "http" && scheme != "https") || PartOf(uri.hostText).empty()) {
    Misused("--remote needs a URL that starts with http:// or https://.",
            "Give the address that `muster serve` printed.");
  }
  secure_ = scheme == "https";
  host_ = PartOf(uri.hostText);
  port_ = PartOf(uri.portText).empty() ? scheme : PartOf(uri.portText);
  for (const UriPathSegmentA* segment = uri.pathHead; segment != nullptr; segment = segment->next) {
    if (!PartOf(segment->text).empty()) path_ += "/" + PartOf(segment->text);
  }
  if (const std::string fragment = PartOf(uri.fragment); fragment.starts_with("token=")) {
    token_ = fragment.substr(6);
  }
  if (token_.empty() || Printable(token_) != token_) {
    Refuse("--remote needs a token.",
           "Set MUSTER_TOKEN to the one that `muster invite NAME --role referee` prints.");
  }
}

pb::Answer Client::Ask(pb::Request request) const {
  request.set_id(Hex(RandomBytes().view()));
  for (int tries = 1;; ++tries) {
    try {
      return Post(request.SerializeAsString());
    } catch (const boost::system::system_error& error) {
      if (tries < 2) continue;
      Refuse(fmt::format("The server at {} did not answer: {}.", host_, error.code().message()),
             "Check the address, and that `muster serve` is running. Look at `muster log` before "
             "you repeat a command that writes.");
    }
  }
}

pb::Answer Client::Post(const std::string& body) const {
  http::request<http::string_body> request(http::verb::post, path_ + "/api/command", 11, body);
  request.set(http::field::host, host_.find(':') == std::string::npos ? host_ : "[" + host_ + "]");
  request.set(http::field::authorization, "Bearer " + token_);
  request.set(http::field::content_type, kProtobufType);
  request.prepare_payload();

  asio::io_context io;
  beast::tcp_stream plain(io);
  plain.expires_after(kConnectTime);
  Finish(io,
         plain.async_connect(asio::ip::tcp::resolver(io).resolve(host_, port_), asio::use_future));
  http::response<http::string_body> response;
  if (secure_) {
    asio::ssl::context tls(asio::ssl::context::tls_client);
    tls.set_default_verify_paths();
    tls.set_verify_mode(asio::ssl::verify_peer);
    tls.set_verify_callback(asio::ssl::host_name_verification(host_));
    beast::ssl_stream<beast::tcp_stream> stream(std::move(plain), tls);
    SSL_set_tlsext_host_name(stream.native_handle(), host_.c_str());
    Finish(io, stream.async_handshake(asio::ssl::stream_base::client, asio::use_future));
    response = Exchange(io, stream, request);
  } else {
    response = Exchange(io, plain, request);
  }
  pb::Answer answer;
  if (response[http::field::content_type] != kProtobufType ||
      !answer.ParseFromString(response.body())) {
    Refuse(fmt::format("What answers at {} is not Muster (HTTP status {}).", host_,
                       response.result_int()),
           "Check the address.");
  }
  return answer;
}

}  // namespace muster
