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

#include "campaign/table.h"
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

using Message = http::request<http::string_body>;
using Response = http::response<http::string_body>;

}  // namespace

class Client::Connection {
 public:
  Connection(const std::string& host, const std::string& port, bool secure) {
    const auto addresses = asio::ip::tcp::resolver(io_).resolve(host, port);
    plain_.expires_after(kConnectTime);
    Await([&](auto done) { plain_.async_connect(addresses, done); });
    plain_.socket().set_option(asio::ip::tcp::no_delay(true));
    if (!secure) return;
    tls_.emplace(asio::ssl::context::tls_client);
    tls_->set_default_verify_paths();
    tls_->set_verify_mode(asio::ssl::verify_peer);
    tls_->set_verify_callback(asio::ssl::host_name_verification(host));
    secured_.emplace(plain_, *tls_);
    SSL_set_tlsext_host_name(secured_->native_handle(), host.c_str());
    Await([&](auto done) { secured_->async_handshake(asio::ssl::stream_base::client, done); });
  }

  Response Exchange(const Message& request) {
    return secured_ ? Exchange(*secured_, request) : Exchange(plain_, request);
  }

 private:
  // Beast keeps time only for asynchronous work, so each step is started and then run to its end.
  void Await(const auto& start) {
    beast::error_code error;
    start([&error](beast::error_code result, auto&&...) { error = result; });
    io_.restart();
    io_.run();
    if (error) throw boost::system::system_error(error);
  }

  Response Exchange(auto& stream, const Message& request) {
    plain_.expires_after(kAnswerTime);
    Await([&](auto done) { http::async_write(stream, request, done); });
    http::response_parser<http::string_body> parser;
    parser.body_limit(uint64_t{256} << 20U);
    buffer_.reserve(size_t{64} << 10U);  // Beast reads only as much at once as it has room for.
    Await([&](auto done) { http::async_read(stream, buffer_, parser, done); });
    return parser.release();
  }

  asio::io_context io_{1};
  beast::tcp_stream plain_{io_};
  std::optional<asio::ssl::context> tls_;
  std::optional<beast::ssl_stream<beast::tcp_stream&>> secured_;
  beast::flat_buffer buffer_;
};

Client::~Client() = default;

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
  authority_ = host_.find(':') == std::string::npos ? host_ : "[" + host_ + "]";
  if (port_ != scheme) authority_ += ":" + port_;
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

pb::Answer Client::Ask(pb::Request request) {
  request.set_id(Hex(RandomBytes().view()));
  // Upkeep writes no entry, so nothing would show the server that a second try is one.
  const bool once = CommandNamed(request.command()).access.needs == Access::kUpkeep;
  if (once) connection_.reset();
  // A kept connection may just have expired, so it has a try of its own.
  for (int tries = (once ? 1 : 2) + (connection_ ? 1 : 0);; --tries) {
    try {
      return Post(request.SerializeAsString());
    } catch (const boost::system::system_error& error) {
      connection_.reset();
      if (tries > 1) continue;
      Refuse(fmt::format("The server at {} did not answer: {}.", host_, error.code().message()),
             "Check the address, and that `muster serve` is running. Look at `muster log` before "
             "you repeat a command that writes.");
    }
  }
}

pb::Answer Client::Post(const std::string& body) {
  Message request(http::verb::post, path_ + "/api/command", 11, body);
  request.set(http::field::host, authority_);
  request.set(http::field::authorization, "Bearer " + token_);
  request.set(http::field::content_type, kProtobufType);
  request.prepare_payload();

  if (!connection_) connection_ = std::make_unique<Connection>(host_, port_, secure_);
  const Response response = connection_->Exchange(request);
  if (!response.keep_alive()) connection_.reset();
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
