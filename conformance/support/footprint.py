"""Reads footprints and compares their values, whatever their ids, row order and division into parts."""
import hashlib
import json
import re
import zipfile
from collections import Counter, defaultdict
from datetime import datetime

# For each table: its references, and the fields that name a row in a message. Parents come before their children.
TABLES = {
    "sources": ({}, "kind name location"),
    "tables": ({"source": "sources"}, "source namespace name"),
    "columns": ({"table": "tables"}, "table name"),
    "partitionSpecs": ({"table": "tables"}, "table specId"),
    "partitionFields": ({"partitionSpec": "partitionSpecs", "sourceColumns": "columns"}, "partitionSpec position"),
    "sortOrders": ({"table": "tables"}, "table orderId"),
    "sortFields": ({"sortOrder": "sortOrders", "sourceColumn": "columns"}, "sortOrder position"),
    "physicalSchemas": ({"table": "tables"}, "table leaves"),
    "physicalColumns": ({"physicalSchema": "physicalSchemas", "column": "columns"}, "physicalSchema ordinal"),
    "writers": ({"table": "tables"}, "table createdBy isVOrdered vOrderLevel"),
    "operations": ({"table": "tables"}, "table name"),
    "issues": ({"table": "tables"}, "table code path"),
    "modelBindings": ({}, "modelName serverName"),
    "tableBindings": ({"modelBinding": "modelBindings", "table": "tables"}, "modelBinding modelTable"),
    "columnBindings": ({"tableBinding": "tableBindings", "column": "columns"}, "tableBinding modelColumn"),
    "partitions": ({"table": "tables", "partitionSpec": "partitionSpecs"}, "table values fileCount fileSize"),
    "files": ({"table": "tables", "partition": "partitions", "sortOrder": "sortOrders",
               "physicalSchema": "physicalSchemas", "writer": "writers"}, "table path fileSize"),
    "rowGroups": ({"file": "files"}, "file ordinal"),
    "columnChunks": ({"rowGroup": "rowGroups", "physicalColumn": "physicalColumns"}, "rowGroup physicalColumn"),
    "deleteFiles": ({"table": "tables", "referencedFile": "files", "equalityColumns": "columns",
                     "partition": "partitions"}, "table kind path referencedFile"),
    "commits": ({"table": "tables"}, "table commitId"),
}
# Our own tables refer to these by the field's name.
OWN_REFERENCES = {"source": "sources", "table": "tables", "modelBinding": "modelBindings"}
# These move with the clock, so they are compared as whole hours before the collection.
CUTOFFS = ("pqaz_retentionCutoff", "pqaz_expiryCutoff")
FROM_THE_LOCATION = {"tables.pqaz_folderKeys", "tables.pqaz_needsFolders"}
WHAT_WAS_COLLECTED = ("level", "includesDataValues", "includesPartitionValues")
MASK = re.compile(r"#\d+(?=/|$)")


def read(path) -> dict[str, list[dict]]:
    """The rows of each table, without their null fields. The manifest's collection is the one row of "collection"."""
    tables = defaultdict(list)
    with zipfile.ZipFile(path) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        tables["collection"].append(manifest["collection"])
        for part in manifest["parts"]:
            for table, fields in json.loads(archive.read(part["name"])).items():
                for values in zip(*fields.values(), strict=True):
                    tables[table].append({name: value for name, value in zip(fields, values) if value is not None})
    return tables


def differences(one, other, ignore=()) -> list[str]:
    """What differs between two footprints, each a path or the result of read().

    Left aside are messages, the numbers in masks, who collected when and at what cost, and the tables ("commits") and
    fields ("tables.location") in `ignore`. Tables and fields that a producer added, such as our pqaz_ ones, are
    compared whenever one collector wrote both footprints.
    """
    sides = [side if isinstance(side, dict) else read(side) for side in (one, other)]
    ignore = set(ignore) | (FROM_THE_LOCATION if "tables.location" in ignore else set())
    same_collector = len({side["collection"][0].get("collectorApp") for side in sides}) == 1
    added = {table for side in sides for table in side if "_" in table}
    tables = TABLES | {table: (OWN_REFERENCES, "source table path code") for table in sorted(added) if same_collector}
    first, second = (_comparable(side, tables, same_collector, ignore) for side in sides)
    found = []
    for table in first:
        for label in sorted(first[table].keys() | second[table].keys()):
            rows, others = first[table].get(label, []), second[table].get(label, [])
            if rows != others:
                found += _row_differences(f"{table} {label}", rows, others)
    return found


def _row_differences(where, rows, others):
    if len(rows) == len(others) == 1:
        [row], [other] = rows, others
        return [f"{where}: {field} is {row.get(field)!r} and {other.get(field)!r}"
                for field in sorted(row.keys() | other.keys()) if row.get(field) != other.get(field)]
    first, second = (Counter(json.dumps(row, sort_keys=True) for row in side) for side in (rows, others))
    return ([f"{where}: only in the first: {row}" for row in (first - second).elements()]
            + [f"{where}: only in the second: {row}" for row in (second - first).elements()])


def _comparable(footprint, tables, with_added_fields, ignore):
    """Rows by table and label, with each reference replaced by the label of its row."""
    collection = footprint["collection"][0]
    result = {"collection": {"": [{name: collection.get(name) for name in WHAT_WAS_COLLECTED
                                   if f"collection.{name}" not in ignore}]}}
    labels = defaultdict(dict)
    leaves = _leaves_by_schema(footprint)
    for table, (references, naming) in tables.items():
        result[table] = defaultdict(list)
        for stored in footprint.get(table, []):
            row = {field: value for field, value in stored.items()
                   if (with_added_fields or "_" not in field)
                   and field not in ("id", "message") and f"{table}.{field}" not in ignore}
            for field in row.keys() & CUTOFFS:
                row[field] = _hours_between(row[field], collection["startedAt"])
            if "pqaz_neededBy" in row:
                names = {other["id"]: other["name"] for other in footprint["tables"]}
                row["pqaz_neededBy"] = sorted(_resolve(row["pqaz_neededBy"], names))
            for field in references.keys() & row.keys():
                row[field] = _resolve(row[field], labels[references[field]])
            if isinstance(row.get("path"), str):
                row["path"] = MASK.sub("#", row["path"])
            if table == "physicalSchemas":
                row["leaves"] = leaves[stored["id"]]
            if "clusteringColumns" in row:
                names = {column["id"]: column["name"] for column in footprint.get("columns", [])}
                row["clusteringColumns"] = _resolve(row["clusteringColumns"], names)
            label = "/".join(str(row[field]) for field in naming.split() if field in row)
            labels[table][stored.get("id")] = label
            result[table][label].append(row)
    return {table: rows for table, rows in result.items() if table not in ignore}


def _hours_between(earlier, later):
    return round((datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds() / 3600)


def _resolve(reference, labels):
    if isinstance(reference, list):
        return [_resolve(one, labels) for one in reference]
    return labels.get(reference, f"dangling {reference}")


def _leaves_by_schema(footprint):
    """A physical schema has no name, so a digest of its leaves stands for one."""
    shape = ("ordinal", "path", "physicalType", "typeLength", "logicalType", "repetition", "fieldId")
    leaves = defaultdict(list)
    for leaf in footprint.get("physicalColumns", []):
        leaves[leaf["physicalSchema"]].append(json.dumps([leaf.get(field) for field in shape]))
    return defaultdict(str, {schema: "schema-" + hashlib.sha256("".join(sorted(texts)).encode()).hexdigest()[:8]
                             for schema, texts in leaves.items()})
