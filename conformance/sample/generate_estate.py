"""Writes the sample estate anew. All rows are made up. Run this in the conformance folder:

    .tools/venv/bin/python -m sample.generate_estate

Git keeps no file times, so the estate is stored as what changed on each day: a folder named after the day holds the files
written then, and its removed.txt names those deleted. `pqax run` replays the days and collects on the last seven.
"""
import json
import random
import re
import shutil
import tempfile
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, convert_to_deltalake, write_deltalake

ESTATE = Path(__file__).parent / "estate"
NIGHTS = [date(2026, 12, 14) + timedelta(days=number) for number in range(7)]
SALES, MARKETING = "Sales/Shop.Lakehouse", "Marketing/Campaigns.Lakehouse"
BOOKS, PLANNING = "Finance/Books.Warehouse", "Finance/Planning.Lakehouse"
TIMES = re.compile(r'("(?:timestamp|modificationTime|deletionTimestamp|createdTime)":)\d+')
chance = random.Random(2)


def rows(count, **ranges):
    return pa.table({name: [chance.randrange(most) for _ in range(count)] for name, most in ranges.items()})


def orders(count):
    return rows(count, order_id=10**7, customer_id=12000, product_id=2500, amount_cents=50000)


def stock():
    return rows(9000, store_id=120, product_id=2500, on_hand=900)


def price_list():
    return rows(5000, product_id=2500, region_id=12, price_cents=20000)


def journal():
    return rows(2500, entry_id=10**7, account=60, amount_cents=900000)


def clicks(count):
    return "".join(json.dumps({"page": chance.choice(["/", "/search", "/basket"]), "campaign": chance.randrange(9),
                               "device": "phone", "consent": {"analytics": True}}) + "\n" for _ in range(count))


class Lake:
    def __init__(self, root):
        self.root, self.known = root, set()

    def write(self, table, data, mode="append"):
        write_deltalake(self.root / table, data, mode=mode)

    def file(self, path):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        return self.root / path

    def vacuum(self, table, before):
        """Deletes what VACUUM would have on that day, which delta-rs can only do by today's clock."""
        live = {Path(uri).name for uri in DeltaTable(self.root / table).file_uris()}
        for commit in (self.root / table / "_delta_log").glob("*.json"):
            for action in map(json.loads, commit.read_text().splitlines()):
                removed = action.get("remove")
                if removed and removed["deletionTimestamp"] < millis(before) and removed["path"] not in live:
                    (self.root / table / removed["path"]).unlink(missing_ok=True)

    def end(self, day):
        """Dates the new commits, and stores what changed."""
        stored = {file.relative_to(self.root) for file in self.root.rglob("*") if file.is_file()}
        folder = ESTATE / day.isoformat()
        for path in stored - self.known:
            file = self.root / path
            if path.parent.name == "_delta_log":
                file.write_text(TIMES.sub(rf"\g<1>{millis(day)}", file.read_text()))
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / path)
        if self.known - stored:
            (folder / "removed.txt").write_text("".join(f"{path.as_posix()}\n" for path in sorted(self.known - stored)))
        self.known = stored


def millis(day):
    return int(datetime(day.year, day.month, day.day, tzinfo=timezone.utc).timestamp() * 1000)


def history(lake):
    # Nobody writes this table again.
    lake.write(f"{MARKETING}/Tables/campaigns_2025", rows(24000, campaign_id=400, contact_id=10**6, opened=2))
    lake.file(f"{PLANNING}/Files/statements/2025.csv").write_text("account,amount\n" + "4000,1250.00\n4010,310.50\n" * 4000)
    lake.end(date(2026, 2, 9))

    lake.write(f"{SALES}/Tables/orders", orders(12000))
    # What a dropped table left behind.
    pq.write_table(orders(9000), lake.file(f"{SALES}/Tables/orders_migration/part-0.parquet"))
    lake.write(f"{MARKETING}/Tables/leads", rows(6000, lead_id=10**6, source_id=9, score=100))
    lake.write(f"{PLANNING}/Tables/budget", rows(4000, account=60, month=12, amount_cents=900000))
    lake.write(f"{BOOKS}/Tables/dbo/general_ledger", journal())
    lake.end(date(2026, 10, 5))

    shutil.copytree(lake.root / SALES / "Tables/orders", lake.root / MARKETING / "Tables/orders_copy")
    for batch in range(60):
        pq.write_table(rows(30, session_id=10**9, page_id=5), lake.file(f"{SALES}/Tables/web_events/part-{batch}.parquet"))
    convert_to_deltalake(lake.root / SALES / "Tables/web_events")
    for week in range(6):
        # Overwritten and never vacuumed.
        lake.write(f"{SALES}/Tables/inventory", stock(), "overwrite")
        lake.write(f"{SALES}/Tables/price_list", price_list(), "overwrite")
        lake.end(date(2026, 10, 26) + timedelta(weeks=week))


def week(lake):
    for number, day in enumerate(NIGHTS):
        lake.write(f"{SALES}/Tables/orders", orders(500))
        lake.write(f"{BOOKS}/Tables/dbo/general_ledger", journal().slice(0, 300))
        # A loader goes wrong on the last day.
        lake.file(f"{MARKETING}/Files/clicks/{day:%Y/%m/%d}/events.json").write_text(clicks(5000 if day == NIGHTS[-1] else 150))
        if number == 2:
            lake.write(f"{SALES}/Tables/inventory", stock(), "overwrite")
        if number == 4:
            lake.vacuum(f"{SALES}/Tables/price_list", before=day - timedelta(days=7))
        lake.end(day)


def main():
    for day in ESTATE.glob("2*"):
        shutil.rmtree(day)
    with tempfile.TemporaryDirectory() as root:
        lake = Lake(Path(root))
        history(lake)
        week(lake)


if __name__ == "__main__":
    main()
