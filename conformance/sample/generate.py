"""Writes the workspace of the tests anew, with Spark and delta-rs. All rows are made up.

After `conformance/run --full` has installed Spark, run this in the conformance folder:

    .tools/venv/bin/python -m sample.generate
"""
import random
import shutil
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

from support.spark import remove_checksum_files, session
from support.tools import SAMPLE

SALES = SAMPLE / "Sales.Lakehouse" / "Tables"
FINANCE = SAMPLE / "Finance.Warehouse" / "Tables" / "dbo"
CITIES = ["Lisbon", "Leeds", "Lyon", "Milan", "Oslo", "Porto", "Turin", "Utrecht"]
chance = random.Random(1)


def column(count, make):
    return [make() for _ in range(count)]


def money(most):
    return Decimal(chance.randrange(most * 100)) / 100


def pick(salt, choices):
    """SQL for one of the choices, by the row's id."""
    return f"array({', '.join(map(repr, choices))})[pmod(hash(id, {salt}), {len(choices)})]"


def create(spark, name, clauses, query):
    table = f"delta.`{SALES / name}`"
    spark.sql(f"CREATE TABLE {table} USING delta {clauses} AS {query}")
    return table


def customers(spark):
    """Deletion vectors hide a quarter of the rows."""
    table = create(spark, "customers", "TBLPROPERTIES (delta.enableDeletionVectors = true)", f"""
        SELECT id AS customer_id, concat(left(md5(string(id)), 10), '@example.com') AS email,
               {pick(1, CITIES)} AS city, {pick(2, ["active", "active", "dormant", "closed"])} AS status,
               date_add(DATE'2020-01-01', pmod(hash(id, 3), 2000)) AS signed_up_on
        FROM range(0, 12000, 1, 2)""")
    spark.sql(f"DELETE FROM {table} WHERE status = 'closed'")


def products(spark):
    """Its largest column was dropped, but is still in the files."""
    table = create(spark, "products", "TBLPROPERTIES (delta.columnMapping.mode = 'name')", f"""
        SELECT id AS product_id, format_string('SKU-%06d', id) AS sku,
               {pick(1, ["Garden", "Kitchen", "Lighting", "Tools"])} AS category,
               CAST(pmod(hash(id, 2), 20000) / 100 AS DECIMAL(10, 2)) AS list_price,
               named_struct('width_cm', pmod(hash(id, 3), 90), 'height_cm', pmod(hash(id, 4), 60)) AS package,
               sha2(string(id), 256) AS supplier_payload
        FROM range(0, 2500, 1, 1)""")
    spark.sql(f"ALTER TABLE {table} DROP COLUMN supplier_payload")


def orders(spark):
    """Liquid clustering, optimized."""
    rows = f"""
        SELECT id AS order_id, pmod(hash(id, 1), 12000) AS customer_id, pmod(hash(id, 2), 2500) AS product_id,
               date_add(DATE'2025-01-01', int(id / 50)) AS ordered_on, {pick(3, ["web", "store", "app"])} AS channel,
               CAST(pmod(hash(id, 4), 50000) / 100 AS DECIMAL(12, 2)) AS amount"""
    table = create(spark, "orders", "CLUSTER BY (ordered_on, customer_id)", f"{rows} FROM range(0, 10000, 1, 2)")
    spark.sql(f"OPTIMIZE {table}")
    spark.sql(f"INSERT INTO {table} {rows} FROM range(10000, 12000, 1, 1)")


def web_events():
    """Partitioned by day, with a checkpoint. On the last day a trickle of appends leaves small files."""
    for batch, (day, count) in enumerate([(1, 2000), (2, 2000)] + [(3, 30)] * 56):
        start = datetime(2025, 9, day, tzinfo=timezone.utc) + timedelta(minutes=15 * batch)
        write_deltalake(SALES / "web_events", pa.table({
            "event_date": [start.date()] * count,
            "occurred_at": [start + timedelta(seconds=20 * row) for row in range(count)],
            "session_id": column(count, lambda: f"{chance.getrandbits(40):010x}"),
            "page": column(count, lambda: chance.choice(["/", "/search", "/product", "/basket", "/checkout"])),
            "duration_ms": column(count, lambda: chance.randrange(5000)),
        }), mode="append", partition_by=["event_date"])
        if batch == 50:
            DeltaTable(SALES / "web_events").create_checkpoint()


def inventory():
    """Overwritten daily and never vacuumed. Git keeps no file times, so only a zero retention makes that show."""
    for day in range(1, 7):
        write_deltalake(SALES / "inventory", pa.table({
            "counted_on": [date(2025, 9, day)] * 10000,
            "store_id": [row // 2500 for row in range(10000)],
            "product_id": [row % 2500 for row in range(10000)],
            "on_hand": column(10000, lambda: chance.randrange(900)),
            "reserved": column(10000, lambda: chance.randrange(40)),
        }), mode="overwrite", configuration={"delta.deletedFileRetentionDuration": "interval 0 hours"})


def stores():
    """Nothing to improve."""
    write_deltalake(SALES / "stores", pa.table({
        "store_id": range(120),
        "city": column(120, lambda: chance.choice(CITIES)),
        "opened_on": column(120, lambda: date(2005, 1, 1) + timedelta(days=chance.randrange(7000))),
        "floor_area_m2": column(120, lambda: chance.randrange(200, 4000)),
    }), description="One row for each store")


def general_ledger():
    """In a warehouse's schema, where the tables maintain themselves."""
    for month in (7, 8, 9):
        write_deltalake(FINANCE / "general_ledger", pa.table({
            "entry_id": range(month * 3000, (month + 1) * 3000),
            "posted_on": column(3000, lambda: date(2025, month, chance.randint(1, 30))),
            "account": column(3000, lambda: str(chance.randrange(4000, 4060))),
            "cost_centre": column(3000, lambda: chance.choice(CITIES)),
            "amount": pa.array(column(3000, lambda: money(9000)), pa.decimal128(18, 2)),
        }), mode="append")


def main():
    if SAMPLE.exists():
        shutil.rmtree(SAMPLE)
    for write in (web_events, inventory, stores, general_ledger):
        write()
    with session() as spark:
        for write in (customers, products, orders):
            write(spark)
    remove_checksum_files(SAMPLE)


if __name__ == "__main__":
    main()
