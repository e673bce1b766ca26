#pragma once

#include <memory>
#include <string>

#include "proto/failure.h"
#include "server/answer.h"

namespace muster {

// The server could not be reached, or went away. None of its answer has been shown.
class Unreachable : public Failure {
 public:
  using Failure::Failure;
};

// The other end of a server. HTTPS is checked against the system's authorities.
class Client {
 public:
  // An invitation's link will do for `url`, and then for the token too.
  Client(const std::string& url, std::string token);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // Plays the answer into the sink as it comes, and throws its failure. The request needs an id, so
  // that it can be sent again if the connection breaks.
  void Handle(const pb::Request& request, Sink& sink);

 private:
  class Connection;

  // Returns the answer's failure, if it has one.
  pb::Answer Post(const std::string& body, Delivery& delivery);

  bool secure_ = false;
  std::string host_;
  std::string port_;
  std::string authority_;  // The two, as the Host header has them.
  std::string path_;
  std::string token_;
  Sink* sink_ = nullptr;                    // Of the request in hand.
  bool sent_ = false;                       // The latest try may have reached the server.
  std::unique_ptr<Connection> connection_;  // Kept from one request to the next.
};

}  // namespace muster
