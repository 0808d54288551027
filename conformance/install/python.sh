#!/usr/bin/env bash
# The reference implementation, independent readers and writers, and pytest.
set -euo pipefail
requirements=$(dirname "$0")/../requirements.txt
cmp -s "$requirements" "$PQAX_TOOLS/venv/requirements.txt" && exit
python3 -m venv "$PQAX_TOOLS/venv"
"$PQAX_TOOLS/venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements"
cp "$requirements" "$PQAX_TOOLS/venv/requirements.txt"
