#include "server/http_server.h"

#include <fmt/core.h>

#include <utility>  // Boost 1.74's coroutines need it first.
//
#include <boost/asio.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>

#include "rules/text.h"
#include "server/answer.h"
#include "server/description.h"
#include "server/relay.h"
#include "server/throttle.h"
#include "server/token_holders.h"
#include "server/wire.h"

namespace muster {
namespace {

using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;

constexpr int kMaxConnections = 800;
constexpr size_t kBufferBytes = size_t{128} * 1024;
constexpr uint64_t kMaxPlayersBody = uint64_t{1} << 20U;
constexpr uint64_t kMaxRefereesBody = uint64_t{64} << 20U;
constexpr uint64_t kMaxOwnersBody = uint64_t{1} << 30U;
constexpr int kMaxArguments = 10'000;
constexpr auto kHeaderTime = std::chrono::seconds(10);
constexpr auto kAcceptPause = std::chrono::milliseconds(100);

std::string_view Text(beast::string_view text) { return {text.data(), text.size()}; }

// Empty if there is none.
std::string BearerToken(const http::request_header<>& header) {
  const beast::string_view scheme = "Bearer ";
  const beast::string_view credentials = header[http::field::authorization];
  if (!beast::iequals(credentials.substr(0, scheme.size()), scheme)) return "";
  return std::string(Trim(Text(credentials.substr(scheme.size()))));
}

tcp::acceptor Listen(asio::io_context& io, const std::string& listen) {
  const size_t colon = listen.rfind(':');
  const std::optional<int64_t> port = ParseInteger(listen.substr(colon + 1));
  if (colon == std::string::npos || colon == 0 || !port || *port < 0 || *port > UINT16_MAX) {
    Misused(fmt::format("\"{}\" is not a host and a port.", Shorten(listen)),
            "Write it like 127.0.0.1:8420, or 0.0.0.0:8420 for your whole network.");
  }
  const std::string host =
      listen.starts_with('[') ? listen.substr(1, colon - 2) : listen.substr(0, colon);
  try {
    return {io, *tcp::resolver(io).resolve(host, std::to_string(*port)).begin()};
  } catch (const boost::system::system_error& error) {
    Refuse(fmt::format("Muster cannot listen at {}: {}.", listen, error.code().message()),
           "Give another address or port with --listen.");
  }
}

}  // namespace

class HttpServer::Site {
 public:
  Site(const std::filesystem::path& ledger, const std::string& listen,
       const std::function<void()>& waiting)
      : acceptor_(Listen(io_, listen)),
        owners_acceptor_(Listen(io_, "127.0.0.1:0")),
        campaign_(ledger, waiting, [this] { asio::post(io_, [this] { news_.Wake(); }); }) {
    campaign_.ownership().LeaveLink(fmt::format(
        "http://127.0.0.1:{}/#token={}", owners_acceptor_.local_endpoint().port(), owners_token_));
  }

  tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

  void Run() {
    signals_.async_wait([this](auto, int) { Stop(); });
    co_spawn(io_, Accept(acceptor_), asio::detached);
    co_spawn(io_, Accept(owners_acceptor_), asio::detached);
    io_.run();
  }
  void Stop() { io_.stop(); }

 private:
  using Parser = http::request_parser<http::string_body>;

  struct Connection {
    beast::tcp_stream stream;
    bool owners;  // It came to the port that only this machine can reach.
    std::shared_ptr<const int> counted;
    // The limit also bounds the line before each chunk of a body.
    beast::flat_buffer buffer{kBufferBytes};
  };

  awaitable<void> Accept(tcp::acceptor& acceptor) {
    const bool owners = &acceptor == &owners_acceptor_;
    asio::steady_timer pause(io_);
    while (true) {
      boost::system::error_code error;
      tcp::socket socket =
          co_await acceptor.async_accept(asio::redirect_error(use_awaitable, error));
      if (error) co_await WaitUntil(pause, steady_clock::now() + kAcceptPause);
      if (error || (!owners && connections_.use_count() > kMaxConnections)) continue;
      co_spawn(io_, Converse(std::move(socket), owners), asio::detached);
    }
  }

  // A client that breaks off, or runs out of time, ends this with an exception.
  awaitable<void> Converse(tcp::socket socket, bool owners) {
    socket.set_option(tcp::no_delay(true));
    Connection connection{
        .stream = beast::tcp_stream(std::move(socket)), .owners = owners, .counted = connections_};
    for (bool more = true; more;) {
      Parser parser;
      parser.body_limit(UINT64_MAX);  // Until the token says whose it is.
      parser.header_limit(kMaxHeader);
      connection.stream.expires_after(kHeaderTime);
      beast::error_code error;
      co_await http::async_read_header(connection.stream, connection.buffer, parser,
                                       asio::redirect_error(use_awaitable, error));

      std::optional<Response> response;
      if (error) response = Unreadable(error);
      if (!error) response = co_await Route(connection, parser);
      more = !error && parser.is_done() && parser.keep_alive();
      if (!response) continue;
      response->keep_alive(more);
      response->prepare_payload();
      if (!error && parser.get().method() == http::verb::head) response->body().clear();
      connection.stream.expires_after(kBodyTime);
      co_await http::async_write(connection.stream, *response, use_awaitable);
    }

    // Closing on unread bytes would reset the connection, and lose the refusal that left them.
    connection.stream.socket().shutdown(tcp::socket::shutdown_send);
    connection.stream.expires_after(std::chrono::seconds(1));
    connection.buffer.clear();
    while (true) {
      co_await connection.stream.async_read_some(connection.buffer.prepare(kBufferBytes),
                                                 use_awaitable);
    }
  }

  std::optional<Caller> CallerOf(const Connection& connection, const std::string& token) {
    if (connection.owners) {
      return Sha256({token}) == Sha256({owners_token_}) ? std::optional(Caller()) : std::nullopt;
    }
    const std::optional<Guest> guest = holders_.Of(token);
    if (!guest) return std::nullopt;
    return Caller{.role = guest->role, .guest = guest->name};
  }

  Response File(const http::request_header<>& header, std::string_view name) const {
    if (name != kSourceScript) return AppFile(header, name.empty() ? "index.html" : name);
    return Respond(http::status::ok, SourceScript(head_, campaign_.size()),
                   Asset{.name = name}.type());
  }

  // None if the response has been sent already.
  awaitable<std::optional<Response>> Route(Connection& connection, Parser& parser) {
    const http::request_header<>& header = parser.get();
    const std::string_view target = Text(header.target());
    const std::string_view path = target.substr(0, target.find('?'));
    const bool get = header.method() == http::verb::get || header.method() == http::verb::head;
    if (get && path.starts_with('/') && !path.starts_with("/api/")) {
      co_return File(header, path.substr(1));
    }

    const std::optional<Dialect> posted = DialectAt(path, Text(header[http::field::content_type]));
    const Dialect dialect = posted.value_or(Dialect::kJson);
    const std::string token = BearerToken(header);
    const std::optional<Caller> caller = CallerOf(connection, token);
    if (!caller) co_return NoToken(dialect);
    Throttle::Pass pass = throttle_.Admit(token, caller->role, steady_clock::now());
    if (!pass && !caller->local()) co_return TooMany(dialect);

    if (get && path == "/api/commands") {
      co_return Compressed(header, Respond(http::status::ok, DescribeCommands(*caller), kJsonType),
                           Gzip);
    }
    if (get && path == "/api/openapi.json") {
      co_return Respond(http::status::ok, DescribeApi(*caller), kJsonType);
    }
    if (get && path == "/api/size") {
      pass = throttle_.Listen(token, caller->role);
      if (!pass) co_return TooMany(dialect);
      co_return co_await WaitForNews(connection, target.substr(path.size()), token);
    }
    if (header.method() != http::verb::post || !posted) {
      co_return TurnAway(http::status::not_found, dialect, "The API has no such address.",
                         "Post commands to /api/command.", Code::kUnknown);
    }
    co_return co_await Post(connection, parser, dialect, *caller);
  }

  awaitable<std::optional<Response>> Post(Connection& connection, Parser& parser, Dialect dialect,
                                          const Caller& caller) {
    uint64_t limit = caller.role == Role::kReferee ? kMaxRefereesBody : kMaxPlayersBody;
    if (caller.local()) limit = kMaxOwnersBody;
    if (parser.content_length().value_or(0) > limit) co_return TooLarge(dialect, limit);
    parser.body_limit(limit);
    connection.stream.expires_after(kBodyTime);
    if (parser.get().version() == 11 &&
        beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      const http::response<http::empty_body> go_on(http::status::continue_, 11);
      co_await http::async_write(connection.stream, go_on, use_awaitable);
    }
    beast::error_code error;
    co_await http::async_read(connection.stream, connection.buffer, parser,
                              asio::redirect_error(use_awaitable, error));
    if (error == http::error::body_limit) co_return TooLarge(dialect, limit);
    if (error) co_return Unreadable(error);

    pb::Request request;
    const pb::Answer malformed = Gather([&](Sink&) {
      request = DecodeRequest(std::exchange(parser.get().body(), {}), dialect);
      InRange(request.arguments_size(), 0, kMaxArguments, "The number of arguments");
    });
    if (malformed.exit_code() != 0) {
      co_return Answered(malformed.exit_code(), EncodeAnswer(malformed, dialect), dialect);
    }
    if (!caller.local()) request.clear_folder();

    const bool revokes = request.command() == "revoke";
    Relay relay(io_, connection.stream, parser.get(), std::move(request), caller, dialect);
    std::optional<Response> response = co_await relay.Run(campaign_, news_);
    if (revokes) {
      holders_.Forget();
      news_.Wake();
    }
    co_return response;
  }

  // With "?known=N", it answers once there is news, or after a while.
  awaitable<Response> WaitForNews(const Connection& connection, std::string_view query,
                                  const std::string& token) {
    if (query == fmt::format("?known={}", campaign_.size())) {
      co_await news_.Wait();
      if (!CallerOf(connection, token)) co_return NoToken(Dialect::kJson);
    }
    co_return Respond(http::status::ok, EncodeNews(campaign_.size(), news_.busy()), kJsonType);
  }

  const std::string owners_token_ = Hex(RandomBytes().view());
  Throttle throttle_;
  std::shared_ptr<const int> connections_ = std::make_shared<const int>();
  News news_;

  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  tcp::acceptor owners_acceptor_;
  // After those, so that it finishes while all that its jobs touch is still there.
  HostedCampaign campaign_;
  TokenHolders holders_{Guests(campaign_.ownership().pinned())};
  const std::string head_ = Ledger::HeadOf(campaign_.ownership().pinned());
  // After that, so that Ctrl-C still ends a wait for the campaign.
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
};

HttpServer::HttpServer(const std::filesystem::path& ledger, const std::string& listen,
                       const std::function<void()>& waiting)
    : site_(std::make_unique<Site>(ledger, listen, waiting)) {}
HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  const asio::ip::address address = site_->endpoint().address();
  std::string host = address.is_v6() ? "[" + address.to_string() + "]" : address.to_string();
  if (address.is_unspecified()) host = asio::ip::host_name();
  return fmt::format("http://{}:{}", host, site_->endpoint().port());
}

bool HttpServer::is_loopback() const { return site_->endpoint().address().is_loopback(); }
void HttpServer::Run() { site_->Run(); }
void HttpServer::Stop() { site_->Stop(); }

}  // namespace muster
