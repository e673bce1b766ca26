#include "tests/support/forgery.h"

namespace muster {

void Forge(Game& game, const std::function<void(Entries&)>& change) {
  namespace fs = std::filesystem;
  Entries entries;
  std::map<EntryNumber, std::string> bodies;
  const Log& log = game.campaign().ledger().log();
  log.ForEach(
      1, log.size(),
      [&](EntryNumber number, std::string_view bytes) {
        entries.push_back(ParseEntry(bytes, number));
      },
      [&](EntryNumber number, std::string_view body) { bodies[number] = body; });
  const Secrets secrets = game.campaign().ledger().ReadSecrets().value();
  game.Close();
  change(entries);

  const fs::path folder = game.folder() / kLedgerFolder;
  fs::remove_all(folder / "db");
  Ledger ledger(folder, Store::Mode::kCreate);
  for (pb::Entry& entry : entries) {
    entry.set_number(ledger.log().size() + 1);
    ledger.log().Append(entry.SerializeAsString());
  }
  for (const auto& [number, body] : bodies) ledger.log().PutSealedBody(number, body);
  ledger.Commit(secrets);
}

}  // namespace muster
