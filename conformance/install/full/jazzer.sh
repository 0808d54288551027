#!/usr/bin/env bash
# Jazzer, the coverage-guided fuzzer for the JVM, as one standalone jar.
set -euo pipefail
cd "$PQAX_TOOLS"
[ -f jazzer.jar ] ||
  mvn --batch-mode --quiet dependency:copy -Dartifact=com.code-intelligence:jazzer:0.30.0 -DoutputDirectory=. \
    -Dmdep.stripVersion=true
