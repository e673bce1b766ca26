#!/usr/bin/env bash
# Trades files with other people's programs. `./dev interop` installs them and runs this.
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

for coin in s m h or lb; do
  muster init "$coin" >/dev/null
  printf 'rules set coins %s=1\ncharacter add Ada --money 5000\npay Ada 1.5\n' "$coin" | muster -C "$coin" run - >/dev/null
  for program in ledger hledger; do
    muster -C "$coin" export journal | "$program" -f - balance purses | grep -q '^ *4998\.5 '
  done
done
echo "Both give the same sums, whatever the coins are called."

sheets=$here/../data/sheets
soffice --headless "-env:UserInstallation=file://$work/office" --infilter=CSV:44,34,76 --convert-to xlsx \
  "$sheets/libreoffice.csv" >/dev/null 2>&1
for sheet in "$work/libreoffice.xlsx" "$sheets/clean.csv"; do
  books=${sheet##*.}
  muster init "$books" --name Spring --date 2024-01-01 --tables bx >/dev/null
  printf 'character add Ada\ncharacter add Bo\n' | muster -C "$books" run - >/dev/null
  muster -C "$books" import awards "$sheet" >/dev/null
  muster -C "$books" log >"$books.txt"
done
diff xlsx.txt csv.txt
echo "A workbook that LibreOffice has just written gives the same books as the clean CSV."
