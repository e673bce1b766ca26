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
#include "server/hosting/hosted_campaign.h"
#include "server/responses.h"
#include "server/throttle.h"
#include "server/wire.h"

namespace muster {
namespace {

namespace asio = boost::asio;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using std::chrono::steady_clock;

constexpr int kMaxConnections = 800;
constexpr size_t kBufferBytes = size_t{128} * 1024;
constexpr uint64_t kMaxPlayersBody = uint64_t{1} << 20U;
constexpr uint64_t kMaxRefereesBody = uint64_t{64} << 20U;
constexpr uint64_t kMaxOwnersBody = uint64_t{1} << 30U;
constexpr int kMaxArguments = 10'000;
constexpr auto kHeaderTime = std::chrono::seconds(10);
constexpr auto kBodyTime = std::chrono::seconds(60);
constexpr auto kLongestWait = std::chrono::seconds(25);
constexpr auto kAcceptPause = std::chrono::milliseconds(100);
// How long anything may wait without a word of why.
constexpr auto kPatience = std::chrono::seconds(1);

std::string_view Text(beast::string_view text) { return {text.data(), text.size()}; }

// Empty if there is none.
std::string BearerToken(const http::request_header<>& header) {
  const beast::string_view scheme = "Bearer ";
  const beast::string_view credentials = header[http::field::authorization];
  if (!beast::iequals(credentials.substr(0, scheme.size()), scheme)) return "";
  return std::string(Trim(Text(credentials.substr(scheme.size()))));
}

// None for the machine's own user, and for a write.
std::optional<std::chrono::seconds> TimeLimitOf(const Job& job) {
  if (job.caller().local() || !HostedCampaign::OnlyReads(job.request())) return std::nullopt;
  return std::chrono::seconds(job.caller().role == Role::kReferee ? 120 : 10);
}

// With no reason, it says only that the server is still there.
std::string StillWaiting(const std::string& why) {
  pb::Answer piece;
  piece.add_blocks()->mutable_progress()->set_label(why);
  return piece.SerializeAsString();
}

// Returns early if the timer is cancelled.
awaitable<void> WaitUntil(asio::steady_timer& timer, steady_clock::time_point time) {
  timer.expires_at(time);
  boost::system::error_code cancelled;
  co_await timer.async_wait(asio::redirect_error(use_awaitable, cancelled));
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
        campaign_(ledger, waiting, [this] { asio::post(io_, [this] { WakeListeners(); }); }) {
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

  std::optional<Caller> CallerOf(const Connection& connection, const std::string& token) const {
    if (connection.owners) {
      return Sha256({token}) == Sha256({owners_token_}) ? std::optional(Caller()) : std::nullopt;
    }
    const std::optional<Guest> guest = Guests(campaign_.ownership().pinned()).Holding(token);
    if (!guest) return std::nullopt;
    return Caller{.role = guest->role, .guest = guest->name};
  }

  // None if the response has been sent already.
  awaitable<std::optional<Response>> Route(Connection& connection, Parser& parser) {
    const http::request_header<>& header = parser.get();
    const std::string_view target = Text(header.target());
    const std::string_view path = target.substr(0, target.find('?'));
    const bool get = header.method() == http::verb::get || header.method() == http::verb::head;
    if (get && path.starts_with('/') && !path.starts_with("/api/")) co_return PageFile(path);

    const std::optional<Dialect> posted = DialectAt(path, Text(header[http::field::content_type]));
    const Dialect dialect = posted.value_or(Dialect::kJson);
    const std::string token = BearerToken(header);
    const std::optional<Caller> caller = CallerOf(connection, token);
    if (!caller) co_return NoToken(dialect);
    Throttle::Pass pass = throttle_.Admit(token, caller->role, steady_clock::now());
    if (!pass && !caller->local()) co_return TooMany(dialect);

    if (get && path == "/api/commands")
      co_return Respond(http::status::ok, DescribeCommands(*caller), kJsonType);
    if (get && path == "/api/openapi.json")
      co_return Respond(http::status::ok, DescribeApi(*caller), kJsonType);
    if (get && path == "/api/size") {
      pass.reset();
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
    if (malformed.exit_code() != 0)
      co_return Answered(malformed.exit_code(), EncodeAnswer(malformed, dialect), dialect);
    if (!caller.local()) request.clear_folder();

    Job::Encode encode;
    // A proxy may speak HTTP/1.0, which has no chunks.
    if (dialect != Dialect::kProtobuf || parser.get().version() < 11) {
      encode = [dialect](const pb::Answer& answer) { return EncodeAnswer(answer, dialect); };
    }
    co_return co_await Await(connection, std::move(request), caller, std::move(encode), dialect);
  }

  // Stops a job when its client has gone, and when nobody is left to send its answer.
  class Tether {
   public:
    Tether(tcp::socket& socket, std::shared_ptr<Job> job) : socket_(socket), job_(std::move(job)) {
      auto byte = std::make_shared<char>();
      socket.async_receive(asio::buffer(byte.get(), 1), tcp::socket::message_peek,
                           [byte, watched = job_](const boost::system::error_code& error, size_t) {
                             if (error && error != asio::error::operation_aborted) Cut(*watched);
                           });
    }
    Tether(const Tether&) = delete;
    Tether& operator=(const Tether&) = delete;
    ~Tether() {
      boost::system::error_code closed;
      std::ignore = socket_.cancel(closed);
      if (!job_->ended()) Cut(*job_);
    }

   private:
    static void Cut(Job& job) {
      job.Stop({Code::kUnavailable, "The connection was closed before the answer came.",
                "Send the request again with the same id, and keep the connection open."});
    }

    tcp::socket& socket_;
    std::shared_ptr<Job> job_;
  };

  // An answer that is whole within a moment is a plain response. A longer one is sent in chunks, if
  // it comes in pieces.
  awaitable<std::optional<Response>> Await(Connection& connection, pb::Request request,
                                           const Caller& caller, Job::Encode encode,
                                           Dialect dialect) {
    const bool in_pieces = !encode;
    const auto timer = std::make_shared<asio::steady_timer>(io_);
    const auto job = std::make_shared<Job>(std::move(request), caller, std::move(encode),
                                           [this, waiting = std::weak_ptr(timer)] {
                                             asio::post(io_, [waiting] {
                                               if (const auto still = waiting.lock())
                                                 still->cancel();
                                             });
                                           });
    const Tether tether(connection.stream.socket(), job);
    campaign_.Submit(job);

    const std::optional<std::chrono::seconds> limit = TimeLimitOf(*job);
    const steady_clock::time_point start = steady_clock::now();
    bool chunked = false;
    for (steady_clock::time_point tick = start + kPatience;;) {
      if (limit && steady_clock::now() >= start + *limit) {
        job->Stop({Code::kLimit,
                   fmt::format("That is past the server's limit of {} seconds for one answer.",
                               limit->count()),
                   "Ask for less."});
      }
      Job::Piece piece = job->Take();
      if (piece.exit_code && job->request().command() == "revoke") WakeListeners();
      if (piece.exit_code && !chunked)
        co_return Answered(*piece.exit_code, std::move(piece.bytes), dialect);

      if (steady_clock::now() >= tick) {
        tick = steady_clock::now() + kPatience;
        const std::string why = job->started() ? "" : campaign_.WhyItWaits(*job);
        if (in_pieces && !piece.exit_code) piece.bytes += StillWaiting(why);
        if (!why.empty() && !HostedCampaign::OnlyReads(job->request())) Announce(why);
      }
      if (piece.bytes.empty() && !piece.exit_code) co_await WaitUntil(*timer, tick);
      co_await SendChunk(connection.stream, piece, chunked);
      if (piece.exit_code) co_return std::nullopt;
    }
  }

  static awaitable<void> SendChunk(beast::tcp_stream& stream, const Job::Piece& piece,
                                   bool& begun) {
    stream.expires_after(kBodyTime);
    if (!piece.bytes.empty() && !std::exchange(begun, true)) {
      Response header = Respond(http::status::ok, "", kProtobufType);
      header.chunked(true);
      http::response_serializer<http::string_body> serializer(header);
      co_await http::async_write_header(stream, serializer, use_awaitable);
    }
    if (!piece.bytes.empty())
      co_await asio::async_write(stream, http::make_chunk(asio::buffer(piece.bytes)),
                                 use_awaitable);
    if (piece.exit_code) co_await asio::async_write(stream, http::make_chunk_last(), use_awaitable);
  }

  // Tells the open pages what keeps writers waiting.
  void Announce(const std::string& why) {
    const bool is_news =
        std::exchange(busy_until_, steady_clock::now() + (2 * kPatience)) < steady_clock::now();
    busy_ = why;
    if (is_news) WakeListeners();
  }

  void WakeListeners() {
    for (const std::weak_ptr<asio::steady_timer>& listener : std::exchange(listeners_, {})) {
      if (const auto timer = listener.lock()) timer->cancel();
    }
  }

  // With "?known=N", it answers once there is news, or after a while.
  awaitable<Response> WaitForNews(const Connection& connection, std::string_view query,
                                  const std::string& token) {
    if (query == fmt::format("?known={}", campaign_.size())) {
      const auto timer = std::make_shared<asio::steady_timer>(io_);
      std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
      listeners_.push_back(timer);
      const bool busy = steady_clock::now() < busy_until_;
      co_await WaitUntil(*timer, busy ? busy_until_ : steady_clock::now() + kLongestWait);
      if (!CallerOf(connection, token)) co_return NoToken(Dialect::kJson);
    }
    co_return Respond(http::status::ok,
                      EncodeNews(campaign_.size(), steady_clock::now() < busy_until_ ? busy_ : ""),
                      kJsonType);
  }

  const std::string owners_token_ = Hex(RandomBytes().view());
  Throttle throttle_;
  std::shared_ptr<const int> connections_ = std::make_shared<const int>();
  std::vector<std::weak_ptr<asio::steady_timer>> listeners_;
  std::string busy_;
  steady_clock::time_point busy_until_;

  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  tcp::acceptor owners_acceptor_;
  // After those, so that it finishes while all that its jobs touch is still there.
  HostedCampaign campaign_;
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
