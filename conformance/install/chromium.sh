#!/usr/bin/env bash
# A browser for the report: the one on PATH, else Debian's.
set -euo pipefail
for name in chromium chromium-browser google-chrome; do
  command -v "$name" > /dev/null && exit
done
if ! command -v apt-get > /dev/null; then
  echo "Put chromium or google-chrome on PATH to check the report." >&2
  exit 1
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --yes --no-install-recommends chromium fonts-inter
