#!/usr/bin/env bash
# The linter and the formatter of the pages' scripts.
set -euo pipefail
[ -x "$PQAX_TOOLS/lint/node_modules/.bin/prettier" ] ||
  npm install --prefix "$PQAX_TOOLS/lint" --no-audit --no-fund --loglevel error \
    eslint@9.39.5 @eslint/js@9.39.5 globals@17.15.1 prettier@3.10.3
