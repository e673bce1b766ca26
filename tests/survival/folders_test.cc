// Network disks, and work that is cut off.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>

#include "tests/support/testing.h"

namespace {

std::atomic<bool> locks_as_nfs = false;

}  // namespace

// In place of the C library's. flock(2) says that NFS needs a file open for writing.
extern "C" int flock(int fd, int operation) noexcept {
  if (locks_as_nfs && (operation & LOCK_EX) != 0 && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY) {
    errno = EBADF;
    return -1;
  }
  return static_cast<int>(syscall(SYS_flock, fd, operation));
}

namespace muster {
namespace {

TEST(Nfs, ACampaignWorksThere) {
  locks_as_nfs = true;
  Game game;
  for (const std::string& line : {std::string("roll d6"), std::string("status"),
                                  std::string("verify"), "fork " + game.Path("fork")}) {
    EXPECT_EQ(game.Run(line).err, "") << line;
  }
  locks_as_nfs = false;
}

// The clone waits on a pipe for its archive, with its draft made, until the signal comes.
Result InterruptedClone(const Game& game, const char* signal, const std::string& afterwards) {
  return Shell(fmt::format(R"(set -m; mkfifo pipe; exec 3<>pipe
                              env --default-signal muster clone pipe copy &
                              until compgen -G 'copy/muster-draft-*/db/CURRENT' >/dev/null; do sleep 0.01; done
                              kill -{} $!; wait $! || echo $?
                              {})",
                           signal, afterwards),
               game.Path(""));
}

TEST(Drafts, AreRemovedWhenACloneIsInterrupted) {
  for (const auto& [signal, code] : {std::pair{"INT", "130"}, {"TERM", "143"}, {"HUP", "129"}}) {
    EXPECT_EQ(InterruptedClone(Game(), signal, "ls").out,
              fmt::format("{}\ncampaign\npipe\n", code));
  }
}

TEST(Drafts, OfACloneThatWasKilledAreRemovedByTheNext) {
  const std::string again =
      "ls copy | wc -l; muster -C campaign export archive -o backup >/dev/null; muster clone "
      "backup copy >/dev/null; ls copy";
  EXPECT_EQ(InterruptedClone(Game(), "KILL", again).out, "137\n1\nmuster-ledger\n");
}

TEST(Drafts, ThatAreInUseAreLeftAlone) {
  const Game game;
  const DraftFolder first(game.Path("drafts"));
  std::filesystem::create_directories(game.Path("drafts/muster-draft-backup"));
  std::filesystem::permissions(game.Path("drafts/muster-draft-backup"),
                               std::filesystem::perms::owner_all);
  const DraftFolder second(game.Path("drafts"));
  EXPECT_TRUE(std::filesystem::exists(first.path()));
  EXPECT_TRUE(std::filesystem::exists(game.Path("drafts/muster-draft-backup")));
}

}  // namespace
}  // namespace muster
