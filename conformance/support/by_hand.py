"""Tables written by hand, for what no honest writer would produce."""
import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.sql import SqlCatalog

PROTOCOL = {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7,
                         "readerFeatures": ["deletionVectors", "v2Checkpoint"],
                         "writerFeatures": ["deletionVectors", "v2Checkpoint"]}}


def put(file: Path, content: bytes | str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def parquet(rows: pa.Table) -> bytes:
    file = io.BytesIO()
    pq.write_table(rows, file)
    return file.getvalue()


def field(name, kind="string", **metadata) -> dict:
    return {"name": name, "type": kind, "nullable": True, "metadata": metadata}


def metadata(*fields, **members) -> dict:
    return {"metaData": {"id": "table", "format": {"provider": "parquet"}, "partitionColumns": [], "configuration": {},
                         "schemaString": json.dumps({"type": "struct", "fields": fields})} | members}


def add(path, size, **members) -> dict:
    return {"add": {"path": path, "size": size, "modificationTime": 0, "partitionValues": {}} | members}


def log_file(table: Path, version, *actions, suffix="json") -> Path:
    """An action is a dict, or text that is written as it is."""
    return put(table / "_delta_log" / f"{version:020}.{suffix}",
               "".join((action if isinstance(action, str) else json.dumps(action)) + "\n" for action in actions))


def iceberg(table: Path, schema: pa.Schema, **properties):
    """An empty table of PyIceberg's."""
    catalog = SqlCatalog("test", uri="sqlite:///:memory:", warehouse=table.parent.as_uri())
    catalog.create_namespace("test")
    return catalog.create_table("test.table", schema, location=table.as_uri(), properties=properties)


def iceberg_metadata(table: Path) -> Path:
    return max((table / "metadata").glob("*.metadata.json"))


def issues_by_table(footprint) -> dict[str, list[dict]]:
    return {table["name"]: [issue for issue in footprint["issues"] if issue.get("table") == table["id"]]
            for table in footprint["tables"]}
