"""A local Spark session with Delta Lake, sized for tiny tables. install/spark.sh installs it."""
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.tools import TOOLS

SETTINGS = {
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.sql.sources.default": "delta",
    "spark.sql.session.timeZone": "UTC",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "ERROR",
    # Tiny tables spend their time on planning, code generation and empty tasks.
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.sources.parallelPartitionDiscovery.parallelism": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.databricks.delta.snapshotPartitions": "1",
    # Lets a check see at once what VACUUM would do to files that are seconds old.
    "spark.databricks.delta.retentionDurationCheck.enabled": "false",
}


@contextmanager
def session(settings=None):
    """Yields a SparkSession that leaves nothing in the working folder. `settings` adds to or overrides SETTINGS."""
    from pyspark.sql import SparkSession  # Slow to import, and most checks do not need it.

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="localhost", PYSPARK_PYTHON=sys.executable)
    with tempfile.TemporaryDirectory() as scratch:
        places = {
            "spark.driver.extraClassPath": os.pathsep.join(map(str, sorted((TOOLS / "spark").glob("*.jar")))),
            "spark.sql.warehouse.dir": scratch,
        }
        spark = SparkSession.builder.master("local[1]").config(map=SETTINGS | places | (settings or {})).getOrCreate()
        try:
            yield spark
        finally:
            spark.stop()


def remove_checksum_files(folder: Path):
    """Removes the hidden `.name.crc` files that Hadoop writes on a local disk, and never in a lake."""
    for file in folder.rglob(".*.crc"):
        file.unlink()
