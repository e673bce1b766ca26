#!/usr/bin/env bash
# Installs the build in $1 both ways, and plays from each with only what was installed.
set -euo pipefail
build=$1
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
cd "$work"

play() {
  local prefix=$1 link
  local muster=$prefix/bin/muster
  "$muster" init "$2" --calendar harptos --date "1 Ches 1492" >/dev/null
  "$muster" -C "$2" run "$prefix/share/doc/muster/examples/first-evening.muster" >played
  grep -q 'The campaign verifies' played

  mkfifo "$2.out"
  "$muster" -C "$2" serve --listen 127.0.0.1:0 --json >"$2.out" &
  link=$(head -n 1 "$2.out" | grep -o '"link":"[^"]*' | cut -d '"' -f 4)
  for file in '' app.js extras.js; do curl -fsS --noproxy '*' -o /dev/null "${link%#*}$file"; done
  curl -fsS --noproxy '*' -H "Authorization: Bearer ${link#*=}" -d '{"command": "status"}' \
    -o status "${link%#*}api/command"
  grep -q 'Iron Company' status
  kill $!
  wait $!

  man --warnings -l "$prefix/share/man/man1/muster.1.gz" >manual 2>warnings
  grep -q 'muster battle fight' manual
  diff /dev/null warnings
  bash -c 'source "$0" && complete -p muster' "$prefix/share/bash-completion/completions/muster" >/dev/null
}

cmake --install "$build" --prefix "$work/installed" >/dev/null
play "$work/installed" one

deb=$(ls -t "$build"/muster_*.deb | head -n 1)
dpkg-deb --extract "$deb" unpacked
play "$work/unpacked/usr" two
echo "$deb plays and serves, as does \`cmake --install\`. It depends on $(dpkg-deb --field "$deb" Depends)."
