#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace muster {

// A campaign over HTTP. One thread serves every connection, and hands commands to a
// HostedCampaign. It also listens on a port of its own for the commands of this machine's user.
class HttpServer {
 public:
  // Starts to listen at HOST:PORT. Port 0 takes any that is free. `waiting` is called if a command
  // keeps the campaign for long.
  HttpServer(const std::filesystem::path& ledger, const std::string& listen,
             const std::function<void()>& waiting = nullptr);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  // Where others can reach it.
  std::string url() const;
  bool is_loopback() const;
  // Serves until Stop, SIGINT or SIGTERM.
  void Run();
  // From any thread.
  void Stop();

 private:
  class Site;
  std::unique_ptr<Site> site_;
};

}  // namespace muster
