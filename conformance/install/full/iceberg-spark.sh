#!/usr/bin/env bash
# Spark 4.0 with Iceberg, which runs the advised procedures. Iceberg 1.10 has no build for the Spark that Delta needs.
set -euo pipefail
folder=$PQAX_TOOLS/iceberg-spark
iceberg=1.10.0
[ -f "$folder/iceberg-spark-runtime-4.0_2.13-$iceberg.jar" ] && exit
"$PQAX_TOOLS/venv/bin/pip" install --quiet --disable-pip-version-check --upgrade --target "$folder" pyspark==4.0.1
cd "$folder"
mvn --batch-mode --quiet dependency:copy "-Dartifact=org.apache.iceberg:iceberg-spark-runtime-4.0_2.13:$iceberg" -DoutputDirectory=.
