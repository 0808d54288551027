#!/usr/bin/env bash
# A real Durable Task engine, built from conformance/engine. Needs Go 1.23 or later.
set -euo pipefail
cd "$(dirname "$0")/../engine"
sources=$(cat go.mod main.go | cksum)
[ "$(cat "$PQAX_TOOLS/engine.sources" 2>/dev/null)" = "$sources" ] && exit
CGO_ENABLED=0 go build -buildvcs=false -o "$PQAX_TOOLS/engine" .
echo "$sources" > "$PQAX_TOOLS/engine.sources"
