#include "campaign/system_errors.h"

#include <fmt/core.h>

#include "ledger/drafts.h"
#include "ledger/store.h"
#include "proto/failure.h"

namespace muster {

void WithSystemErrors(const std::function<void()>& work) {
  try {
    work();
  } catch (const Failure&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::filesystem::filesystem_error& error) {
    std::string path = error.path1();
    path = path.substr(0, path.rfind(DraftFile::kSuffix));
    Refuse(fmt::format("{}: {}.", path, error.code().message()),
           "Check the name, your right to use it, and that the disk has room.", Code::kUnavailable);
  } catch (const std::exception& error) {
    Damaged(fmt::format("Muster met something that it did not expect ({}).", error.what()),
            {"Verify the campaign. If it passes, this is a fault in Muster: please report it.",
             Try("verify")});
  }
}

}  // namespace muster
