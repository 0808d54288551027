"""The report in a real browser. Every page is also held to no console message, no alert and no request."""
import json
import shutil

import pytest
from deltalake import DeltaTable
from playwright.sync_api import expect

from support import estate
from support.browser import headline, names, opened
from support.tools import SAMPLE, ours, reference

GIB = 1 << 30
ODD_NAMES = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<!--<script>", "it's \"`odd`\" &amp; {{script}}"]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The page about a copy of the sample, before and after one table is compacted."""
    folder = tmp_path_factory.mktemp("sample")
    lake = shutil.copytree(SAMPLE, folder / "workspace")
    ours("collect", "--local", lake, "--output", folder / "before.pqax")
    DeltaTable(lake / "Sales.Lakehouse" / "Tables" / "web_events").optimize.compact()
    ours("collect", "--local", lake, "--output", folder / "after.pqax")
    # The sample holds kilobytes, and the default thresholds start at 100 MiB.
    (folder / "settings.json").write_text(json.dumps({"thresholds": {"reclaimableSize": "100 KiB", "staleSize": "100 KiB"}}))
    ours("report", folder / "after.pqax", folder / "before.pqax", "--settings", folder / "settings.json",
         "--output", folder / "report.html")
    return folder / "report.html"


def report(*footprints):
    page = footprints[0].with_suffix(".html")
    ours("report", *footprints, "--output", page)
    return page


def night(folder, number, *tables, **more):
    summary = {"sources": [{"id": 1, "kind": "OneLake lakehouse", "name": "Sales"}], "tables": list(tables)} | more
    return estate.write(folder / f"{number}.pqax", number, summary)


def test_first_screen_has_the_figures_of_the_files_on_disk_and_what_to_do(browser, sample):
    lake = sample.parent / "workspace"
    stored = sum(file.stat().st_size for file in lake.rglob("*") if file.is_file())
    inventory = [file.stat().st_size for file in lake.glob("*/Tables/inventory/*.parquet")]
    with opened(browser, sample) as page:
        total = headline(page, "total").locator(".value").inner_text().split()
        assert (float(total[0]), total[1]) == (pytest.approx(stored / 2 ** 20, abs=0.01), "MB")
        reclaimable = headline(page, "reclaimable").locator(".value").inner_text().split()
        assert (float(reclaimable[0]), reclaimable[1]) == (pytest.approx(sum(inventory) * 5 / 6 / 1024, abs=2), "KB")
        expect(headline(page, "change")).to_contain_text("Up")
        expect(page.locator("#findings summary")).to_contain_text(["inventory", "products", "customers"])
        expect(page.locator("#findings summary").last).to_be_in_viewport(ratio=1)
        expect(page.locator("#resolved tbody tr")).to_contain_text(["Small files can be merged"])
        expect(page.locator("#resolved tbody tr")).to_contain_text(["55 fewer files"])
        expect(page.locator("#sizes")).to_contain_text("100% of 13 files are under 8")


def test_mouse_sorts_searches_and_drills_down(browser, sample):
    with opened(browser, sample) as page:
        page.get_by_role("button", name="Name", exact=True).click()
        ascending = names(page)
        assert ascending == sorted(ascending) and len(ascending) == 7
        page.get_by_role("button", name="Name", exact=True).click()
        assert names(page) == ascending[::-1]
        page.get_by_role("button", name="Reclaimable", exact=True).click()
        assert (names(page)[0], names(page)[-1]) == ("inventory", "dbo.general_ledger")

        page.get_by_label("Show").select_option("managed")
        assert names(page) == ["dbo.general_ledger"]
        page.get_by_label("Search tables").fill(" sales  WEB ")
        expect(page.locator("#tables")).to_contain_text("Nothing matches")
        page.get_by_label("Show").select_option("")
        assert names(page) == ["web_events"]

        page.locator(".list tbody .link").click()
        expect(page.get_by_role("dialog")).to_contain_text("session_id")
        page.get_by_role("button", name="Show in map").click()
        expect(page.locator(".tile[aria-label^='session_id']")).to_be_in_viewport()
        page.get_by_role("link", name="Everything").click()
        page.locator(".tile[aria-label^='Sales']").click()
        page.locator(".tile[aria-label^='products']").click()
        expect(page.locator(".tile").first).to_contain_text("Dropped columns")


def test_keyboard_alone_sorts_searches_and_drills_down(browser, sample):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    with opened(browser, sample) as page:
        tab_to("#findings summary")
        page.keyboard.press("Enter")
        expect(page.locator("#findings .steps").first).to_be_visible()
        tab_to("input")
        page.keyboard.type("ers")
        assert names(page) == ["orders", "customers"]
        tab_to("th.name button")
        page.keyboard.press("Space")
        assert names(page) == ["customers", "orders"]
        tab_to(".list .link")
        page.keyboard.press("Enter")
        expect(page.locator("#detail-title")).to_have_text("customers")
        tab_to("dialog summary")
        page.keyboard.press("Enter")
        expect(page.locator("dialog pre")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator(".list .link").first).to_be_focused()
        tab_to(".tile[aria-label^='Sales']")
        page.keyboard.press("Enter")
        tab_to(".tile[aria-label^='inventory']")
        page.keyboard.press("Enter")
        expect(page.locator(".readout")).to_contain_text("Reclaimable")
        page.keyboard.press("Escape")
        expect(page.locator(".crumbs strong")).to_contain_text("Sales")


def test_dark_phone_needs_no_sideways_scrolling(browser, sample):
    with opened(browser, sample, width=360, height=740, color_scheme="dark") as page:
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 18, 23)"
        page.locator("#findings summary").first.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.locator(".list .link").first.click()
        assert page.get_by_role("dialog").evaluate("dialog => dialog.scrollWidth == dialog.clientWidth")


def test_names_with_markup_quotes_and_backticks_stay_text_in_the_page_and_its_sql(browser, tmp_path):
    # Folder names cannot hold a slash, so these footprints are written directly.
    def tables(dead):
        return [estate.table(number, GIB, dead=dead(number) * GIB, name=name, location=f"/lake/{name}") for number, name in enumerate(ODD_NAMES, 1)]

    more = {"sources": [{"id": 1, "kind": "OneLake lakehouse", "name": ODD_NAMES[0]}],
            "columns": [{"id": number, "table": 2, "name": name, "dataType": name, "compressedSize": GIB // 4}
                        for number, name in enumerate(ODD_NAMES, 1)],
            "issues": [{"code": "FormatUnknown", "path": ODD_NAMES[1], "message": ODD_NAMES[0]}]}
    file = report(night(tmp_path, 0, *tables(lambda number: 9), **more), night(tmp_path, 1, *tables(lambda number: 5 - number), **more))
    with opened(browser, file, permissions=["clipboard-read", "clipboard-write"]) as page:
        assert names(page) == ODD_NAMES
        for name, finding in zip(ODD_NAMES, page.locator("#findings details").all(), strict=True):
            quoted = "delta.`/lake/" + name.replace("`", "``") + "`"
            finding.locator("summary").click()
            sql = finding.locator("pre").text_content()
            assert sql.startswith("CACHE TABLE pqax_guard_") and sql.endswith(f";\nVACUUM {quoted} DRY RUN;\nVACUUM {quoted};")
            finding.get_by_role("button", name="Copy SQL").click()
            expect(finding.get_by_role("button", name="Copied")).to_be_visible()
            assert page.evaluate("navigator.clipboard.readText()") == sql
        page.locator(".list .link").nth(1).click()
        assert page.locator("dialog td.name strong").all_text_contents() == ODD_NAMES
        page.get_by_role("button", name="Show in map").click()
        assert page.locator(".tile.is-live strong").all_text_contents() == ODD_NAMES
        expect(page.locator("#issues")).to_contain_text(ODD_NAMES[0])
        assert page.title() == f"Storage report · {ODD_NAMES[0]}"
        assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_policy_stops_a_script_that_was_added_to_the_page(browser, sample, tmp_path):
    edited = tmp_path / "edited.html"
    edited.write_text(sample.read_text("utf-8").replace("<main>", "<main><script>window.hasRun = true</script>"), "utf-8")
    with browser.new_page() as page:
        page.goto(edited.as_uri())
        assert page.evaluate("window.hasRun") is None and len(names(page)) == 7


def test_unread_table_is_unknown_and_neither_a_saving_nor_a_fix(browser, tmp_path):
    unread = {"id": 2, "source": 1, "name": "table_2", "format": "Delta", "detailDepth": "Summary"}
    file = report(night(tmp_path, 0, estate.table(1, 2 * GIB), estate.table(2, 50 * GIB, dead=9 * GIB)),
                  night(tmp_path, 1, estate.table(1, 3 * GIB), unread, issues=[{"table": 2, "code": "AccessDenied", "message": "No."}]))
    with opened(browser, file) as page:
        expect(headline(page, "total").locator("p")).to_contain_text(["at least 3.00 GB", "Not everything was listed"])
        expect(headline(page, "change").locator("p")).to_contain_text(["+1.00 GB", "Leaves out 1 table"])
        expect(headline(page, "reclaimable")).to_contain_text("Not known for 1 table")
        expect(page.locator(".list tbody tr").last.locator(".number")).to_have_text(["unknown"] * 5)
        expect(page.locator("#findings summary")).to_contain_text(["table_2"])
        expect(page.locator("#findings pre")).to_have_count(0)
        expect(page.locator("#resolved")).to_contain_text("None yet")
        expect(page.locator("#issues .unread tbody td")).to_have_text(["table_2", "No."])


def test_level_1_footprint_of_the_reference_says_what_it_lacks(browser, tmp_path):
    reference("collect", "--local", SAMPLE, "--level", "1", "--output", tmp_path / "theirs.pqax")
    with opened(browser, report(tmp_path / "theirs.pqax")) as page:
        expect(headline(page, "reclaimable")).to_contain_text("Unknown")
        expect(headline(page, "change")).to_contain_text("First look")
        expect(page.locator("#sizes")).to_contain_text("read no file footers")
        expect(page.locator("#trends")).to_contain_text("One collection so far")
        page.locator(".tile[aria-label^='Sales']").click()
        page.locator(".tile[aria-label^='customers']").click()
        expect(page.locator(".tile").first).to_contain_text("columns not measured")


def test_5000_tables_are_searchable_but_drawn_a_few_at_a_time(browser, tmp_path):
    with opened(browser, report(*estate.write_nights(tmp_path, tables=5000, nights=2))) as page:
        expect(headline(page, "total")).to_contain_text("5,000 tables")
        assert page.locator("*").count() < 4000
        page.locator("#tables .more").click()
        assert len(names(page)) == 65
        page.get_by_label("Search tables").fill("_4999")
        page.locator(".list .link").click()
        expect(page.get_by_role("dialog")).to_contain_text("30 columns")
        page.keyboard.press("Escape")
        page.locator(".tile[aria-label^='Sales']").click()
        page.locator(".tile[aria-label*=' more ·']").first.click()
        page.locator(".tile.is-group").first.click()
        expect(page.locator("#map .crumbs > span")).to_have_count(4)


def test_refused_footprint_or_a_footprint_as_the_output_changes_no_file(tmp_path):
    good, bad, page = night(tmp_path, 0, estate.table(1, GIB)), tmp_path / "bad.pqax", tmp_path / "page.html"
    bad.write_text("no zip")
    page.write_text("last night's")
    assert "bad.pqax" in ours("report", good, bad, "--output", page, expect=1).stderr
    assert "Name a page" in ours("report", "--output", bad, good, expect=2).stderr
    assert (page.read_text(), bad.read_text()) == ("last night's", "no zip")
