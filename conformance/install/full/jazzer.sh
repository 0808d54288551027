#!/usr/bin/env bash
# Jazzer, the coverage-guided fuzzer for the JVM, with its standalone driver.
set -euo pipefail
version=0.30.0
mkdir -p "$PQAX_TOOLS/jazzer"
cd "$PQAX_TOOLS/jazzer"
for artifact in jazzer jazzer-api; do
  [ -f "$artifact-$version.jar" ] ||
    mvn --batch-mode --quiet dependency:copy "-Dartifact=com.code-intelligence:$artifact:$version" -DoutputDirectory=.
done
