#pragma once

#include <sys/types.h>

#include <string>

namespace muster {

// A program in a process of its own, with no shell around it.
class Child {
 public:
  // What it prints goes to the file `output`.
  Child(const std::string& line, const std::string& output);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { Kill(); }

  // Waits for it to end.
  bool Succeeds();
  // As kill -9 does. Returns whether it was still running.
  bool Kill();

 private:
  int Wait();

  pid_t pid_ = 0;
};

}  // namespace muster
