#include "cli/console.h"

#include <fmt/core.h>

#include "campaign/arguments.h"
#include "campaign/next_request.h"
#include "campaign/params.h"
#include "ledger/archive.h"
#include "rules/text.h"

namespace muster {
namespace {

constexpr auto kProgressInterval = std::chrono::milliseconds(250);

std::unique_ptr<Sink> RendererFor(Format format, std::ostream& out, const Terminal& terminal) {
  switch (format) {
    case Format::kJson: return JsonRenderer(out);
    case Format::kCsv: return CsvRenderer(out);
    case Format::kMarkdown: return MarkdownRenderer(out);
    case Format::kText: break;
  }
  return TextRenderer(out, terminal);
}

// A document's first line says what it is. Only one of the same kind may be replaced by it.
void CheckReplaceable(const std::filesystem::path& path, std::string_view document) {
  const std::string_view kind = document.substr(0, document.find('\n') + 1);
  if (!std::filesystem::exists(path)) return;
  if (std::filesystem::is_regular_file(path)) {
    const std::string start = ReadFile(path, kind.size());
    const std::optional<Audience> audience = AudienceOf(kind);
    if (start.empty() || (audience ? AudienceOf(start) == audience : start.starts_with(kind))) {
      return;
    }
  }
  Refuse(fmt::format("{} is there already, and holds something of another kind, or for other eyes.",
                     path.string()),
         "Choose another name, or remove it first.");
}

}  // namespace

int Console::Complain(const Failure& failure) const {
  out.flush();
  for (const std::string_view part : {failure.what(), failure.remedy().advice.c_str()}) {
    for (const std::string& line : Split(part, "\n")) err << Printable(line) << '\n';
  }
  if (const auto next = NextRequestOf(failure)) {
    err << "  " << Printable(CommandLineOf(*next)) << '\n';
  }
  return static_cast<int>(failure.kind());
}

Output::Output(const Console& console, std::ostream& out, Format format, const pb::Request& request)
    : console_(console),
      renderer_(RendererFor(format, out, console.terminal)),
      next_progress_(std::chrono::steady_clock::now() + kProgressInterval) {
  const Arguments arguments(request);
  if (arguments.Has(shared::kOutput)) path_ = arguments.Typed(shared::kOutput);
}

void Output::Put(const pb::Block& block) {
  if (block.has_progress()) return ShowProgress(block.progress());
  ClearProgress();
  if (path_ && block.has_verbatim()) {
    if (!file_) CheckReplaceable(*path_, block.verbatim());
    if (!file_) file_.emplace(*path_);
    return file_->Write(block.verbatim());
  }
  // Whatever is said after a document may say that it was written.
  if (file_) file_->Keep();
  file_.reset();
  any_ = true;
  renderer_->Put(block);
}

void Output::End() {
  ClearProgress();
  if (file_) file_->Keep();
  renderer_->End();
}

void Output::Abandon() {
  file_.reset();
  ClearProgress();
  if (any_) renderer_->End();
}

void Output::ShowProgress(const pb::Block::Progress& progress) {
  if (progress.total() == 0) {
    if (progress.label().empty() || std::exchange(awaited_, progress.label()) == progress.label()) {
      return;
    }
    ClearProgress();
    console_.err << Printable(awaited_) << '\n' << std::flush;
    return;
  }
  const auto now = std::chrono::steady_clock::now();
  if (!console_.shows_progress || now < next_progress_) return;
  next_progress_ = now + kProgressInterval;
  progress_shown_ = true;
  console_.err << fmt::format("\r{}: {}%", Printable(progress.label()),
                              100 * progress.done() / progress.total())
               << std::flush;
}

void Output::ClearProgress() {
  if (std::exchange(progress_shown_, false)) console_.err << "\r\x1b[K" << std::flush;
}

}  // namespace muster
