#!/usr/bin/env bash
# Has other people's programs read what Muster writes. `./dev interop` installs them and runs this.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset MUSTER_CAMPAIGN

muster init --calendar harptos --date "1 Hammer 1492" --seed interop >/dev/null
muster run "$here/../../examples/west-marches.muster" >/dev/null

muster head >head.txt
muster receipt 40 -o receipt.txt >/dev/null
muster log --raw >entries.txt
GO111MODULE=off GOPATH=/usr/share/gocode go run "$here/check_proofs.go" \
  "$(muster head --key)" head.txt receipt.txt entries.txt

muster export journal -o money.journal
ledger -f money.journal balance >/dev/null
for days in 0 11 40 95 230 300 365; do
  date=$(muster date --at "1 Hammer 1492" "+${days}d" --json | jq -r .date)
  muster balance --tally money --at "$date" --json | jq -r '.balances[] | "\(.name) \(.balance)"' | sort >ours.txt
  hledger -f money.journal balance purses --no-total -O json -e "$(date -d "2000-01-02 + $days days" +%F)" |
    jq -r '.[0][] | "\(.[0] | ltrimstr("purses:")) \(.[3][0].aquantity.floatingPoint)"' | sort >theirs.txt
  [[ -s ours.txt ]]
  diff ours.txt theirs.txt
done
echo "ledger reads the journal, and hledger agrees with every balance on 7 dates."
