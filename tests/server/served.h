#pragma once

#include <utility>  // Boost 1.74's coroutines need it first.
//
#include <atomic>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <future>
#include <thread>

#include "server/http_server.h"
#include "tests/support/testing.h"

namespace muster {

namespace http = boost::beast::http;

// A campaign, served on a free port of this machine.
class Served : public ::testing::Test {
 protected:
  using Reply = http::response<http::string_body>;

  Served() { Start(); }
  ~Served() override { Stop(); }

  void Start() {
    game.Close();
    server_ = std::make_unique<HttpServer>(game.folder() / kLedgerFolder, "127.0.0.1:0");
    url = server_->url();
    thread_ = std::thread([this] { server_->Run(); });
  }

  void Stop() {
    server_->Stop();
    thread_.join();
    server_.reset();
  }

  std::string Invite(const std::string& who) {
    return Json::parse(game.Run("invite --json " + who).out)["token"];
  }
  // At the terminal, beside the server.
  void Must(const std::string& line) { EXPECT_EQ(game.Run(line).err, "") << line; }

  Result Remote(const std::string& token, const std::string& line) const {
    return Muster(fmt::format("--remote '{}/#token={}' {}", url, token, line));
  }

  boost::asio::ip::tcp::socket Connect(boost::asio::io_context& io) const {
    boost::asio::ip::tcp::socket socket(io);
    socket.connect({boost::asio::ip::address_v4::loopback(),
                    static_cast<uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)))});
    return socket;
  }

  // A POST if there is a body.
  Reply Http(const std::string& target, const std::string& token,
             const std::string& body = "") const {
    boost::asio::io_context io;
    boost::asio::ip::tcp::socket socket = Connect(io);
    http::request<http::string_body> request(body.empty() ? http::verb::get : http::verb::post,
                                             target, 11, body);
    if (!token.empty()) request.set(http::field::authorization, "Bearer " + token);
    request.prepare_payload();
    http::write(socket, request);
    boost::beast::flat_buffer buffer;
    Reply reply;
    http::read(socket, buffer, reply);
    return reply;
  }

  // The answer to a command, with its status under "status".
  Json Ask(const std::string& token, const std::string& command,
           const Json& arguments = Json::object(),
           const std::string& target = "/api/command") const {
    Reply reply;
    do {
      if (reply.result_int() == 429) std::this_thread::sleep_for(std::chrono::milliseconds(50));
      reply = Http(target, token, Json({{"command", command}, {"arguments", arguments}}).dump());
    } while (reply.result_int() == 429);
    Json answer = JsonLines(reply.body()).back();
    answer["status"] = reply.result_int();
    return answer;
  }

  // All that the server sends for these bytes, until it closes the connection.
  std::string Raw(const std::string& request) const {
    boost::asio::io_context io;
    boost::asio::ip::tcp::socket socket = Connect(io);
    boost::asio::write(socket, boost::asio::buffer(request));
    std::string reply;
    boost::system::error_code closed;
    boost::asio::read(socket, boost::asio::dynamic_buffer(reply), closed);
    return reply;
  }

  // The header of a POST by the player, but for its last lines.
  std::string PostHeader() const {
    return fmt::format(
        "POST /api/command HTTP/1.1\r\nConnection: close\r\nAuthorization: bearer {}\r\n", player);
  }

  static std::string RollBody(const std::string& id) {
    return Json({{"command", "roll"}, {"arguments", {{"EXPRESSION", "d1000000"}}}, {"id", id}})
        .dump();
  }

  Game game;
  std::string url;
  const std::string referee = Invite("Dana --role referee");
  const std::string player = Invite("Sam");

 private:
  std::unique_ptr<HttpServer> server_;
  std::thread thread_;
};

}  // namespace muster
