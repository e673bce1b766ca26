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
#include "projections/entries/wire_fields.h"
#include "proto/failure.h"
#include "rules/text.h"
#include "server/wire.h"

namespace muster {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

constexpr auto kConnectTime = std::chrono::seconds(10);
constexpr uint64_t kMaxPieceBytes = uint64_t{256} << 20U;
// A server that is at work says so every second.
constexpr auto kSilence = std::chrono::milliseconds(1300);
constexpr auto kAnswerTime = std::chrono::seconds(180);

std::string PartOf(const UriTextRangeA& range) {
  return range.first == nullptr ? "" : std::string(range.first, range.afterLast);
}

using Message = http::request<http::string_body>;
using TakeBytes = std::function<void(std::string_view)>;

// How many of the bytes are whole fields of a message.
size_t WholeFields(std::string_view bytes) {
  size_t whole = 0;
  ForEachField(bytes, [&](const WireField& field) {
    if (!field.sized || field.payload.size() == field.varint) {
      whole = field.payload.data() + field.payload.size() - bytes.data();
    }
  });
  return whole;
}

}  // namespace

class Client::Connection {
 public:
  // `silent` is called whenever the other end has said nothing for too long.
  Connection(const std::string& host, const std::string& port, bool secure,
             std::function<void()> silent)
      : silent_(std::move(silent)) {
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

  // Hands on the response's body as it comes. Returns whether the connection can be used again.
  bool Exchange(const Message& request, const TakeBytes& take) {
    return secured_ ? Exchange(*secured_, request, take) : Exchange(plain_, request, take);
  }

 private:
  // Beast keeps time only for asynchronous work, so each step is started and then run to its end.
  void Await(const auto& start) {
    beast::error_code error;
    start([&error](beast::error_code result, auto&&...) { error = result; });
    io_.restart();
    io_.run_for(kSilence);
    if (!io_.stopped()) silent_();
    io_.run();
    if (error) throw boost::system::system_error(error);
  }

  bool Exchange(auto& stream, const Message& request, const TakeBytes& take) {
    plain_.expires_after(kAnswerTime);
    Await([&](auto done) { http::async_write(stream, request, done); });
    http::response_parser<http::string_body> parser;
    parser.body_limit(UINT64_MAX);
    buffer_.reserve(size_t{64} << 10U);  // Beast reads only as much at once as it has room for.
    Await([&](auto done) { http::async_read_header(stream, buffer_, parser, done); });
    if (parser.get()[http::field::content_type] != kProtobufType ||
        parser.content_length().value_or(0) > kMaxPieceBytes) {
      Refuse(fmt::format("What answers at {} is not Muster (HTTP status {}).",
                         std::string(request[http::field::host]), parser.get().result_int()),
             "Check the address.", Code::kUnavailable);
    }
    while (!parser.is_done()) {
      plain_.expires_after(kAnswerTime);
      Await([&](auto done) { http::async_read_some(stream, buffer_, parser, done); });
      take(std::exchange(parser.get().body(), {}));
    }
    return parser.keep_alive();
  }

  std::function<void()> silent_;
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
           "Give the whole link of your invitation, or set MUSTER_TOKEN to its token.");
  }
}

void Client::Handle(const pb::Request& request, Sink& sink) {
  // These write no entry with the id, so nothing would show the server that a second try is one.
  const Access& access = CommandNamed(request.command()).access;
  const bool once = access.needs == Access::kMaintenance || access.needs == Access::kGuests;
  if (once) connection_.reset();

  sink_ = &sink;
  Delivery delivery(sink);
  // A kept connection may just have expired, so it has a try of its own.
  for (int tries = (once ? 1 : 2) + (connection_ ? 1 : 0);; --tries) {
    try {
      return ThrowIfFailed(Post(request.SerializeAsString(), delivery));
    } catch (const boost::system::system_error& error) {
      const bool sent = std::exchange(sent_, false);
      if (tries > 1 && !delivery.begun()) continue;
      const std::string cause =
          fmt::format("The server at {} did not answer: {}.", host_, error.code().message());
      const Remedy remedy(
          "Check the address, and that the server is running. Look at the log before you repeat a "
          "command that writes.");
      if (delivery.begun() || (once && sent)) Refuse(cause, remedy, Code::kUnavailable);
      throw Unreachable(Code::kUnavailable, cause, remedy);
    }
  }
}

pb::Answer Client::Post(const std::string& body, Delivery& delivery) {
  Message request(http::verb::post, path_ + "/api/command", 11, body);
  request.set(http::field::host, authority_);
  request.set(http::field::authorization, "Bearer " + token_);
  request.set(http::field::content_type, kProtobufType);
  request.prepare_payload();

  // It is kept only if the exchange ends well.
  std::unique_ptr<Connection> connection = std::move(connection_);
  if (!connection) {
    connection = std::make_unique<Connection>(host_, port_, secure_, [this] {
      Report(*sink_).Waiting(
          fmt::format("Waiting for the server at {}, which is not answering.", host_));
    });
  }
  sent_ = true;

  pb::Answer failure;
  std::string unread;
  const auto malformed = [] { Damaged("The server's answer is malformed.", "Check its address."); };
  const bool again = connection->Exchange(request, [&](std::string_view bytes) {
    const size_t whole = WholeFields(unread += bytes);
    pb::Answer piece;
    if (unread.size() > kMaxPieceBytes ||
        !piece.ParseFromArray(unread.data(), static_cast<int>(whole))) {
      malformed();
    }
    unread.erase(0, whole);
    delivery.Put(piece);
    piece.clear_blocks();
    failure.MergeFrom(piece);
  });
  if (!unread.empty()) malformed();
  if (again) connection_ = std::move(connection);
  sent_ = false;
  return failure;
}

}  // namespace muster
