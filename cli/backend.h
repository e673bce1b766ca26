#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "campaign/table.h"
#include "projections/report/report.h"

namespace muster {

// Where the command line takes its requests: a campaign on this machine, or one behind a server.
// The members mean what Campaign's do.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual void Handle(const pb::Request& request, Sink& sink) = 0;
  virtual void Stage(const pb::Request& request, Sink& sink) { Handle(request, sink); }
  virtual void Commit() {}
  virtual size_t staged_bytes() { return 0; }
  // Lets others have the campaign until the next request. Nothing may be staged.
  virtual void Release() {}
};

// It opens the campaign or, while a server has that, sends its requests there.
std::unique_ptr<Backend> LocalBackend(const std::filesystem::path& ledger, const Access& access);
std::unique_ptr<Backend> RemoteBackend(const std::string& url, const std::string& token);

}  // namespace muster
