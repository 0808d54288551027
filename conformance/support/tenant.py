"""Footprints of a made-up Fabric tenant of terabytes: three workspaces over five nights, with a ledger and context."""
import json

from support import estate

GIB, TIB = 1 << 30, 1 << 40
NIGHTS = 5
SETTINGS = {"teams": {"Retail": "Commerce", "Retail/Gold/web_*": "Web", "Plants": "Operations"}, "prices": {"hot": 0.02},
            "accept": [{"rule": "reclaimable-bytes", "table": "Retail/Gold/returns", "until": "2099-01-01", "reason": "Legal hold"}]}
LONG_NAME = "customer_order_line_item_snapshots"
CONTEXT = {"Retail": ("Production", "F64", "Sales"), "Plants": ("Factory", "F8", "Making"), "Lab": ("Production", "F64", None)}


def write_nights(folder):
    """On night 3 `Retail/Gold/orders` is vacuumed and `Plants/Gold/meters` renamed. On the last, `Lab/Bronze` is denied.

    Returns the footprints and the settings file.
    """
    files = [estate.write(folder / f"{name}-{night}.pqax", night, summary(name, night)) for name in CONTEXT for night in range(NIGHTS)]
    (folder / "settings.json").write_text(json.dumps(SETTINGS))
    return files, folder / "settings.json"


def stored(name, night):
    rows = summary(name, night)
    return (sum(table.get("pqaz_storedSize", 0) for table in rows["tables"] if not table.get("pqaz_isShortcut"))
            + sum(folder["storedSize"] for folder in rows["pqaz_folders"]))


def summary(name, night):
    capacity, sku, domain = CONTEXT[name]
    rows = {"sources": [item(name, 1, "Gold"), item(name, 2, "Bronze")], "tables": [], "pqaz_folders": [folder(1, "", 0), folder(2, "", 0)],
            "pqaz_workspaces": [{"workspaceId": name.lower(), "name": name, "capacityId": capacity.lower(), "capacityName": capacity,
                                 "sku": sku, "domainName": domain, "hasAllShortcuts": True, "hasAllModels": True}]}

    def add(source, label, size, **more):
        place = f"{rows['sources'][source - 1]['location']}/Tables/{label}"
        more = {"source": source, "name": label, "tableId": f"{name}-{label}", "location": place} | more
        rows["tables"].append(estate.listed_table(len(rows["tables"]) + 1, size, **more))

    {"Retail": _retail, "Plants": _plants, "Lab": _lab}[name](rows, add, night)
    return rows


def item(workspace, number, name):
    return {"id": number, "name": name, "kind": "OneLake lakehouse", "pqaz_workspace": workspace,
            "location": f"abfss://{workspace}@onelake.dfs.fabric.microsoft.com/{name}.Lakehouse"}


def folder(source, path, size, **more):
    return {"source": source, "path": path, "storedSize": size, "fileCount": size // (64 << 20), "lastModifiedAt": "2026-08-30T00:00:00.000Z",
            "sizeByKind": {"csv": str(size // 4), "json": str(size - size // 4)}, "sizeByAge": {"30-to-90-days": str(size)}} | more


def _retail(rows, add, night):
    add(1, "orders", 3 * TIB + night * 20 * GIB, dead=0 if night >= 3 else 900 * GIB)
    add(1, "web_clicks", 5 * TIB + night * 150 * GIB, dead=night * 400 * GIB)
    add(1, "returns", 400 * GIB, dead=200 * GIB)
    add(2, LONG_NAME, TIB, dead=300 * GIB, pqaz_missingFileCount=0, pqaz_mayBeShortcut=True)
    rows["pqaz_folders"] += [folder(2, "Files", 0), folder(2, "Files/landing", 2 * TIB + night * 50 * GIB), folder(2, "Files/exports", 300 * GIB)]
    rows["modelBindings"] = [{"id": 1, "modelName": "Sales model", "serverName": "Retail", "pqaz_modelId": "m1", "pqaz_sku": "F2048",
                              "pqaz_directLakeOn": "OneLake", "pqaz_tableCount": 1}]
    rows["tableBindings"] = [{"id": 1, "modelBinding": 1, "modelTable": "Returns", "table": 3}]


def _plants(rows, add, night):
    add(1, "orders", 600 * GIB)
    add(1, "meters" if night < 3 else "readings", 4 * TIB + night * 30 * GIB, tableId="Plants-meters")
    add(2, "retail_orders", 3 * TIB, pqaz_isShortcut=True, pqaz_shortcutTarget=item("Retail", 1, "Gold")["location"] + "/Tables/orders")
    add(2, "alarms", 100 * GIB, dead=80 * GIB if night == NIGHTS - 1 else 0)


def _lab(rows, add, night):
    add(1, "orders", 200 * GIB)
    if night < NIGHTS - 1:
        add(2, "experiments", TIB)
    else:
        rows["pqaz_folders"][1]["isNotListed"] = True
        rows["issues"] = [{"code": "AccessDenied", "path": "Bronze/", "message": "Access was denied."}]
