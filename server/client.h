#pragma once

#include <memory>
#include <string>

#include "proto/report.pb.h"

namespace muster {

// The other end of a server, for --remote. HTTPS is checked against the system's authorities.
class Client {
 public:
  // An invitation's link will do for `url`, and then for the token too.
  Client(const std::string& url, std::string token);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // It gives the request an id, so that it can try again if the connection breaks.
  pb::Answer Ask(pb::Request request);

 private:
  class Connection;

  pb::Answer Post(const std::string& body);

  bool secure_ = false;
  std::string host_;
  std::string port_;
  std::string authority_;  // The two, as the Host header has them.
  std::string path_;
  std::string token_;
  std::unique_ptr<Connection> connection_;  // Kept from one request to the next.
};

}  // namespace muster
