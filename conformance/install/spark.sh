#!/usr/bin/env bash
# Spark with Delta Lake: the engine that writes the sample and whose VACUUM and OPTIMIZE the advice is held to.
set -euo pipefail
delta=4.4.1
"$PQAX_TOOLS/venv/bin/pip" install --quiet --disable-pip-version-check pyspark==4.2.0 "delta-spark==$delta"
mkdir -p "$PQAX_TOOLS/spark"
cd "$PQAX_TOOLS/spark"
for artifact in delta-spark_4.2_2.13 delta-storage; do
  [ -f "$artifact-$delta.jar" ] ||
    mvn --batch-mode --quiet dependency:copy "-Dartifact=io.delta:$artifact:$delta" -DoutputDirectory=.
done
