#!/usr/bin/env bash
# Microsoft's emulator of Blob Storage.
set -euo pipefail
[ -x "$PQAX_TOOLS/node/node_modules/.bin/azurite-blob" ] ||
  npm install --prefix "$PQAX_TOOLS/node" --no-audit --no-fund --loglevel error azurite@3.35.0
