// The commands that an interface carries out itself, wholly or in part, and so reads the values of.
#pragma once

#include "campaign/commands/sheet_params.h"
#include "campaign/params.h"

namespace muster {

struct RunScriptFile : Params {
  PathParam file{this, "FILE", "The script, or - for standard input"};
  NameParam encoding{this, "[--encoding NAME]",
                     "Such as windows-1252 or utf-16, if it is not UTF-8", kUsualEncodings};
};

struct Help : Params {
  TextParam words{this, "[COMMAND]", "A command, or its first word"};
  SwitchParam manual{this, "[--manual]", "Print the whole reference, as Markdown"};
  SwitchParam man{this, "[--man]", "The same, as a manual page"};

  void Run(Query& query) const;
};

enum class ShellKind : uint8_t { kBash, kZsh, kFish };

struct Completion : Params {
  ChoiceParam<ShellKind> shell{this, "SHELL", "bash, zsh or fish", "bash zsh fish"};
};

struct ServeCampaign : Params {
  NameParam listen{this, "[--listen HOST:PORT]",
                   "127.0.0.1:8420 if not given, which only this machine can reach"};
};

struct PublishSite : Params {
  PathParam folder{this, "DIR", "The site's folder"};
};

}  // namespace muster
