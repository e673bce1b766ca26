#include "server/http_server.h"

#include <fmt/core.h>

#include <utility>  // Boost 1.74's coroutines need it first.
//
#include <boost/asio.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>

#include "rules/text.h"
#include "server/answer.h"
#include "server/assets.h"
#include "server/campaign_worker.h"
#include "server/throttle.h"
#include "server/wire.h"

namespace muster {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using Response = http::response<http::string_body>;

constexpr int kMaxConnections = 800;
constexpr uint32_t kMaxHeader = 32 * 1024;
constexpr size_t kBufferBytes = size_t{128} * 1024;
constexpr uint64_t kMaxPlayersBody = uint64_t{1} << 20U;
constexpr uint64_t kMaxRefereesBody = uint64_t{64} << 20U;
constexpr int kMaxArguments = 10'000;
constexpr auto kHeaderTime = std::chrono::seconds(10);
constexpr auto kBodyTime = std::chrono::seconds(60);
constexpr auto kLongestWait = std::chrono::seconds(25);
constexpr auto kHeadWatch = std::chrono::milliseconds(100);

std::string_view Text(beast::string_view text) { return {text.data(), text.size()}; }

// There are no cookies and no CORS headers, so another site can neither send a token nor read an
// answer. The page may load only its own files.
Response Respond(http::status status, std::string body, const char* type) {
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

Response Respond(http::status status, const pb::Answer& answer, Dialect dialect) {
  return Respond(status, EncodeAnswer(answer, dialect),
                 dialect == Dialect::kProtobuf ? kProtobufType : kJsonType);
}

Response TurnAway(http::status status, Dialect dialect, const std::string& cause,
                  const std::string& next_step) {
  return Respond(status, FailedAnswer({Failure::Kind::kRefused, cause, next_step}), dialect);
}

Response NoToken(Dialect dialect) {
  Response response =
      TurnAway(http::status::unauthorized, dialect, "That token is missing, wrong or revoked.",
               "Ask your referee for a new link.");
  response.set(http::field::www_authenticate, "Bearer");
  return response;
}

Response TooMany(Dialect dialect) {
  Response response = TurnAway(http::status::too_many_requests, dialect,
                               "That is too many requests at once.", "Wait a moment.");
  response.set(http::field::retry_after, "1");
  return response;
}

Response TooLarge(Dialect dialect, uint64_t limit) {
  return TurnAway(http::status::payload_too_large, dialect,
                  fmt::format("The request is past the limit of {} MiB.", limit >> 20U),
                  "Send less at a time.");
}

// The answer to a request that could not be read. It throws if the client has gone or is too slow.
Response Unreadable(const beast::error_code& error) {
  if (error.category() != make_error_code(http::error::bad_method).category() ||
      error == http::error::end_of_stream || error == http::error::partial_message) {
    throw beast::system_error(error);
  }
  if (error == http::error::header_limit) {
    return TurnAway(http::status::request_header_fields_too_large, Dialect::kJson,
                    fmt::format("The header is past the limit of {} KiB.", kMaxHeader / 1024),
                    "Send less in it. In a browser, clear this site's cookies.");
  }
  return TurnAway(http::status::bad_request, Dialect::kJson,
                  fmt::format("That is not an HTTP request: {}.", error.message()),
                  "Check that the address starts with http://, and not https://.");
}

// Empty if there is none.
std::string BearerToken(const http::request_header<>& header) {
  const beast::string_view scheme = "Bearer ";
  const beast::string_view credentials = header[http::field::authorization];
  if (!beast::iequals(credentials.substr(0, scheme.size()), scheme)) return "";
  return std::string(Trim(Text(credentials.substr(scheme.size()))));
}

Response PageFile(std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const auto asset = std::ranges::find(Assets(), name, &Asset::name);
  if (asset == Assets().end()) {
    return TurnAway(http::status::not_found, Dialect::kJson, "There is no such page.",
                    "Start from your link.");
  }
  const char* type =
      name.ends_with(".js") ? "text/javascript; charset=utf-8" : "text/html; charset=utf-8";
  return Respond(http::status::ok, std::string(asset->contents),
                 name.ends_with(".css") ? "text/css; charset=utf-8" : type);
}

awaitable<void> Sleep(std::chrono::milliseconds time) {
  asio::steady_timer timer(co_await asio::this_coro::executor, time);
  co_await timer.async_wait(use_awaitable);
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
  Site(const std::filesystem::path& ledger, const std::string& listen)
      : ledger_(ledger), guests_(ledger), acceptor_(Listen(io_, listen)), worker_(ledger) {}

  tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

  void Run() {
    signals_.async_wait([this](auto, int) { Stop(); });
    co_spawn(io_, WatchHead(), asio::detached);
    co_spawn(io_, Accept(), asio::detached);
    io_.run();
  }

  void Stop() { io_.stop(); }

 private:
  using Parser = http::request_parser<http::string_body>;

  struct Connection {
    beast::tcp_stream stream;
    // The limit also bounds the line before each chunk of a body.
    beast::flat_buffer buffer{kBufferBytes};
    std::shared_ptr<const int> counted;
  };

  awaitable<void> Accept() {
    while (true) {
      boost::system::error_code error;
      tcp::socket socket =
          co_await acceptor_.async_accept(asio::redirect_error(use_awaitable, error));
      if (error) co_await Sleep(kHeadWatch);
      if (error || connections_.use_count() > kMaxConnections) continue;
      co_spawn(io_, Converse(std::move(socket)), asio::detached);
    }
  }

  // The command line writes too, so the head file is what says that there is news.
  awaitable<void> WatchHead() {
    while (true) {
      Gather([&](Sink&) { size_ = Ledger::SizeOf(ledger_); });
      co_await Sleep(kHeadWatch);
    }
  }

  // A client that breaks off, or runs out of time, ends this with an exception.
  awaitable<void> Converse(tcp::socket socket) {
    socket.set_option(tcp::no_delay(true));
    Connection connection{.stream = beast::tcp_stream(std::move(socket)), .counted = connections_};
    for (bool more = true; more;) {
      Parser parser;
      parser.body_limit(UINT64_MAX);  // Until the token says whose it is.
      parser.header_limit(kMaxHeader);
      connection.stream.expires_after(kHeaderTime);
      beast::error_code error;
      co_await http::async_read_header(connection.stream, connection.buffer, parser,
                                       asio::redirect_error(use_awaitable, error));
      Response response;
      if (error) response = Unreadable(error);
      if (!error) response = co_await Route(connection, parser);
      more = !error && parser.is_done() && parser.keep_alive();
      response.keep_alive(more);
      response.prepare_payload();
      if (!error && parser.get().method() == http::verb::head) response.body().clear();
      connection.stream.expires_after(kBodyTime);
      co_await http::async_write(connection.stream, response, use_awaitable);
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

  awaitable<Response> Route(Connection& connection, Parser& parser) {
    const http::request_header<>& header = parser.get();
    const std::string_view target = Text(header.target());
    const std::string_view path = target.substr(0, target.find('?'));
    const bool get = header.method() == http::verb::get || header.method() == http::verb::head;
    if (get && path.starts_with('/') && !path.starts_with("/api/")) co_return PageFile(path);

    Dialect dialect = path == "/api/report" ? Dialect::kBlocks : Dialect::kJson;
    if (header[http::field::content_type] == kProtobufType) dialect = Dialect::kProtobuf;
    const std::string token = BearerToken(header);
    const std::optional<Guest> guest = guests_.Holding(token);
    if (!guest) co_return NoToken(dialect);
    Throttle::Pass pass = throttle_.Admit(token, guest->role, std::chrono::steady_clock::now());
    if (!pass) co_return TooMany(dialect);

    if (get && path == "/api/commands") {
      co_return Respond(http::status::ok, DescribeCommands(*guest), kJsonType);
    }
    if (get && path == "/api/size") {
      pass.reset();
      co_return co_await WaitForNews(target.substr(path.size()), token);
    }
    if (header.method() != http::verb::post || (path != "/api/command" && path != "/api/report")) {
      co_return TurnAway(http::status::not_found, dialect, "The API has no such address.",
                         "Post commands to /api/command.");
    }
    co_return co_await Post(connection, parser, dialect, *guest);
  }

  awaitable<Response> Post(Connection& connection, Parser& parser, Dialect dialect,
                           const Guest& guest) {
    const uint64_t limit = guest.role == Role::kReferee ? kMaxRefereesBody : kMaxPlayersBody;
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
    const pb::Answer answer = co_await Command(parser.get().body(), dialect, guest);
    constexpr std::array kStatuses = {http::status::ok, http::status::unprocessable_entity,
                                      http::status::bad_request,
                                      http::status::internal_server_error};
    co_return Respond(kStatuses.at(answer.exit_code()), answer, dialect);
  }

  awaitable<pb::Answer> Command(const std::string& body, Dialect dialect, const Guest& guest) {
    pb::Request request;
    pb::Answer answer = Gather([&](Sink&) {
      request = DecodeRequest(body, dialect);
      InRange(request.arguments_size(), 0, kMaxArguments, "The number of arguments");
    });
    if (answer.exit_code() != 0) co_return answer;
    request.set_author(guest.name);
    const Caller caller{.role = guest.role, .local = false};
    // The timer never expires: the reply cancels it, on this thread and so after the wait has
    // begun.
    asio::steady_timer done(io_, asio::steady_timer::time_point::max());
    worker_.Submit(std::move(request), caller, [&](pb::Answer reply) {
      asio::post(io_, [&, sent = std::move(reply)]() mutable {
        answer = std::move(sent);
        done.cancel();
      });
    });
    boost::system::error_code cancelled;
    co_await done.async_wait(asio::redirect_error(use_awaitable, cancelled));
    co_return answer;
  }

  // With "?known=N", it answers once the log has another size, or after a while.
  awaitable<Response> WaitForNews(std::string_view query, const std::string& token) {
    const auto deadline = std::chrono::steady_clock::now() + kLongestWait;
    while (query == fmt::format("?known={}", size_) &&
           std::chrono::steady_clock::now() < deadline) {
      co_await Sleep(kHeadWatch);
    }
    if (!guests_.Holding(token)) co_return NoToken(Dialect::kJson);
    co_return Respond(http::status::ok, fmt::format(R"({{"size":{}}})", size_), kJsonType);
  }

  std::filesystem::path ledger_;
  Guests guests_;
  Throttle throttle_;
  std::shared_ptr<const int> connections_ = std::make_shared<const int>();
  uint64_t size_ = 0;
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  tcp::acceptor acceptor_;
  // Last, so that it finishes while all that its replies touch is still there.
  CampaignWorker worker_;
};

HttpServer::HttpServer(const std::filesystem::path& ledger, const std::string& listen)
    : site_(std::make_unique<Site>(ledger, listen)) {}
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
