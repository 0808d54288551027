"""Spark with Iceberg, in a process of its own because it is another version of Spark than that for Delta."""
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from support import spark
from support.tools import ROOT, TOOLS

HOME = TOOLS / "iceberg-spark"


class Refused(Exception):
    pass


@contextmanager
def session(warehouse: Path):
    """Yields a function that runs a statement and returns its rows. The catalog `lake` keeps its tables in `warehouse`."""
    with subprocess.Popen([sys.executable, "-m", __name__, warehouse], cwd=ROOT / "conformance", text=True,
                          env=os.environ | {"PYTHONPATH": str(HOME)}, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        def sql(statement):
            print(json.dumps(statement), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            if isinstance(answer, str):
                raise Refused(answer)
            return answer

        yield sql


def serve(warehouse):
    settings = {
        "spark.driver.extraClassPath": str(next(HOME.glob("iceberg-spark-runtime-*.jar"))),
        "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
        "spark.sql.sources.default": "parquet",
        "spark.sql.catalog.spark_catalog": "org.apache.iceberg.spark.SparkSessionCatalog",
        "spark.sql.catalog.spark_catalog.type": "hadoop",
        "spark.sql.catalog.spark_catalog.warehouse": f"{warehouse}-unused",
        "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.lake.type": "hadoop",
        "spark.sql.catalog.lake.warehouse": warehouse,
        "spark.sql.catalog.lake.cache-enabled": "false",
    }
    # The JVM inherits standard output, and must not write between the answers.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    with spark.session(settings) as engine:
        for line in sys.stdin:
            try:
                answer = [list(row) for row in engine.sql(json.loads(line)).collect()]
            except Exception as failure:
                answer = str(failure)
            print(json.dumps(answer, default=str), file=answers, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
