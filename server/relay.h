#pragma once

#include <utility>  // Boost 1.74's coroutines need it first.
//
#include <boost/beast/core.hpp>

#include "server/hosting/hosted_campaign.h"
#include "server/news.h"
#include "server/responses.h"

namespace muster {

// Takes one request from a connection to the campaign, and its answer back. It stops the work when
// the time is up, when the client has gone, and when the relay itself does.
class Relay {
 public:
  // A proxy may speak HTTP/1.0, which has no chunks.
  Relay(asio::io_context& io, beast::tcp_stream& stream, const http::request_header<>& header,
        pb::Request request, const Caller& caller, Dialect dialect)
      : stream_(stream),
        dialect_(dialect),
        in_pieces_(InPieces(dialect) && header.version() == 11),
        compressed_(dialect == Dialect::kTyped && TakesGzip(header)),
        timer_(std::make_shared<asio::steady_timer>(io)) {
    Job::Encoding encoding{.encode =
                               [dialect, compressed = compressed_](const pb::Answer& answer) {
                                 return compressed ? Gzip(EncodeAnswer(answer, dialect))
                                                   : EncodeAnswer(answer, dialect);
                               },
                           .in_pieces = in_pieces_,
                           .failure_stands_alone = dialect == Dialect::kFile};
    job_ = std::make_shared<Job>(std::move(request), caller, std::move(encoding),
                                 [&io, timer = std::weak_ptr(timer_)] {
                                   asio::post(io, [timer] {
                                     if (const auto still = timer.lock()) still->cancel();
                                   });
                                 });

    auto byte = std::make_shared<char>();
    stream.socket().async_receive(asio::buffer(byte.get(), 1), asio::socket_base::message_peek,
                                  [byte, job = job_](const beast::error_code& error, size_t) {
                                    if (error && error != asio::error::operation_aborted) {
                                      Abandon(*job);
                                    }
                                  });
  }
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() {
    beast::error_code closed;
    std::ignore = stream_.socket().cancel(closed);
    if (!job_->ended()) Abandon(*job_);
  }

  // An answer that is whole by its first piece is returned. Any other is sent from here, in chunks.
  asio::awaitable<std::optional<Response>> Run(HostedCampaign& campaign, News& news) {
    campaign.Submit(job_);
    for (steady_clock::time_point tick = start_ + kPatience;;) {
      Job::Piece piece = job_->Take();
      if (piece.exit_code && !chunked_) {
        Response response = Answered(*piece.exit_code, std::move(piece.bytes), dialect_);
        if (compressed_) response.set(http::field::content_encoding, "gzip");
        co_return response;
      }
      // Only a broken connection can tell a browser that a download is not whole.
      if (dialect_ == Dialect::kFile && piece.exit_code.value_or(0) != 0) throw Cancelled();
      if (!piece.exit_code && steady_clock::now() >= tick) {
        tick = steady_clock::now() + kPatience;
        piece.bytes += OnTick(campaign.WhyItWaits(*job_), news);
      }
      if (piece.bytes.empty() && !piece.exit_code) co_await WaitUntil(*timer_, tick);
      co_await SendChunk(piece);
      if (piece.exit_code) co_return std::nullopt;
    }
  }

 private:
  static void Abandon(Job& job) {
    job.Stop({Code::kUnavailable, "The connection was closed before the answer came.",
              "Send the request again with the same id, and keep the connection open."});
  }

  // Returns a piece that says why the job waits or, with no reason, that the server is still there.
  std::string OnTick(const std::string& why, News& news) {
    const bool reads = HostedCampaign::OnlyReads(job_->request());
    const std::chrono::seconds limit(job_->caller().role == Role::kReferee ? 120 : 10);
    if (reads && !job_->caller().local() && steady_clock::now() >= start_ + limit) {
      job_->Stop({Code::kLimit,
                  fmt::format("That is past the server's limit of {} seconds for one answer.",
                              limit.count()),
                  "Ask for less."});
    }
    if (!reads && !why.empty()) news.Announce(why);

    pb::Answer piece;
    if (in_pieces_ && dialect_ == Dialect::kProtobuf) {
      piece.add_blocks()->mutable_progress()->set_label(why);
    }
    return piece.SerializeAsString();
  }

  asio::awaitable<void> SendChunk(const Job::Piece& piece) {
    stream_.expires_after(kBodyTime);
    if (!piece.bytes.empty() && !std::exchange(chunked_, true)) {
      Response header = Respond(http::status::ok, "", TypeOf(dialect_));
      header.chunked(true);
      http::response_serializer<http::string_body> serializer(header);
      co_await http::async_write_header(stream_, serializer, asio::use_awaitable);
    }
    if (!piece.bytes.empty()) {
      co_await asio::async_write(stream_, http::make_chunk(asio::buffer(piece.bytes)),
                                 asio::use_awaitable);
    }
    if (piece.exit_code) {
      co_await asio::async_write(stream_, http::make_chunk_last(), asio::use_awaitable);
    }
  }

  beast::tcp_stream& stream_;
  Dialect dialect_;
  bool in_pieces_;
  bool compressed_;
  bool chunked_ = false;
  steady_clock::time_point start_ = steady_clock::now();
  std::shared_ptr<asio::steady_timer> timer_;
  std::shared_ptr<Job> job_;
};

}  // namespace muster
