"""The estate's page in a real browser, on a made-up tenant of terabytes and on the files of a real run."""
import json
import shutil

import pytest
from playwright.sync_api import expect

from support import tenant
from support.browser import headline, names, opened, printed
from support.tools import SAMPLE, ours

LAST = tenant.NIGHTS - 1


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tenant")
    files, settings = tenant.write_nights(folder)
    ours("report", *files, "--settings", settings, "--output", folder / "estate.html")
    return folder / "estate.html"


def parts(page):
    return page.locator("#breakdown tbody .link").all_text_contents()


def test_headlines_give_terabytes_money_and_a_change_that_leaves_out_the_denied_item(browser, whole):
    stored = sum(tenant.stored(name, LAST) for name in tenant.CONTEXT)
    growth = sum(tenant.stored(name, LAST) - tenant.stored(name, LAST - 1) for name in ("Retail", "Plants"))
    with opened(browser, whole) as page:
        expect(headline(page, "total").locator(".value")).to_have_text(f"at least {stored / tenant.TIB:.1f} TB")
        expect(headline(page, "cost").locator("p")).to_have_text([f"at least ${stored / tenant.GIB * 0.02:.0f}", "Estimated"])
        expect(headline(page, "change").locator("p")).to_contain_text([f"+{growth / tenant.GIB:.0f} GB", "Leaves out 2"])
        expect(page.locator("#issues .link")).to_have_text(["experiments", "Bronze"])
        expect(page.locator("#trends .chart").first.locator("circle.partial")).to_have_count(1)
        expect(page.locator(".changes .link").first).to_have_text("web_clicks")
        assert page.locator(".changes .tag").count() == 0, "a rename or a denial passes for an addition or a removal"


def test_it_leads_from_the_whole_through_team_and_item_to_a_table_and_back(browser, whole):
    with opened(browser, whole) as page:
        assert parts(page) == ["Commerce", "Web", "Operations", "unassigned"]
        page.locator("#breakdown").get_by_role("link", name="Commerce").click()
        assert (page.title(), parts(page)) == ("Storage estate · All workspaces · Commerce", ["Bronze", "Gold"])
        page.locator("#breakdown").get_by_role("link", name="Gold").click()
        assert names(page) == ["orders", "returns"]
        expect(headline(page, "total").locator(".value")).to_have_text("3.67 TB")
        page.locator(".list .link").first.click()
        expect(page.locator("dialog .chart circle")).to_have_count(tenant.NIGHTS)
        expect(page.locator(".dependents")).to_have_text("The shortcut Plants/Bronze/retail_orders")
        page.go_back()
        page.get_by_role("link", name="All workspaces").click()
        assert len(names(page)) == 13


def test_it_groups_by_workspace_capacity_and_domain(browser, whole):
    with opened(browser, whole) as page:
        for tab, expected in {"workspace": ["Retail", "Plants", "Lab"], "domain": ["Sales", "Making", "No domain"],
                              "capacity": ["Production (F64)", "Factory (F8)"]}.items():
            page.locator(".tabs").get_by_role("link", name=tab).click()
            assert parts(page) == expected
        page.get_by_role("link", name="Production (F64)").click()
        page.locator(".tabs").get_by_role("link", name="workspace").click()
        assert parts(page) == ["Retail", "Lab"]
        page.locator("#breakdown").get_by_role("link", name="Lab").click()
        assert names(page) == ["orders", "experiments", "Bronze"]


def test_findings_show_their_state_and_resolved_ones_what_was_measured(browser, whole):
    with opened(browser, whole) as page:
        expect(page.locator("#findings summary").first).to_contain_text("Open since 2 Sept 2026")
        expect(page.locator("#findings summary").first).to_contain_text("Saves about $32.00 a month")
        page.get_by_label("State of finding").select_option("new")
        assert set(page.locator("#findings .where").all_text_contents()) == {"alarms · Plants · Bronze"}
        page.get_by_label("State of finding").select_option("accepted")
        page.locator("#findings summary").click()
        expect(page.locator("#findings li").first).to_contain_text("Accepted until 2099-01-01")
        expect(page.locator("#findings .steps")).to_contain_text("Legal hold")
        expect(page.locator("#resolved td")).to_contain_text(["orders", "4 Sept 2026", "900 GB less", "900 GB less", "$18.00"])
        expect(page.locator("#resolved")).to_contain_text("Saved so far: 900 GB")


def test_model_shows_its_tables_against_the_guardrails_and_a_shortcut_where_it_counts(browser, whole):
    with opened(browser, whole) as page:
        page.locator("#models summary").click()
        expect(page.locator("#models td")).to_contain_text(["returns", "1.6Kof 10K", "1.6Kof 10K", "4.77Bof 24B", "20%"])
        page.locator(".list").get_by_role("link", name="retail_orders").click()
        expect(page.get_by_role("dialog")).to_contain_text("count once, at Retail/Gold/orders")


def test_it_fits_a_phone_and_prints_whole(browser, whole):
    with opened(browser, whole) as page:
        paper = " ".join(printed(page))
        assert all(words in paper for words in ("By team", "DRY RUN;", "Sales model", "Saved so far", "could not be listed"))
        page.set_viewport_size({"width": 360, "height": 740})
        page.locator("#findings summary").first.click()
        page.locator("#models summary").click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_run_names_a_failed_source_links_its_pages_and_keeps_teams_apart(browser, tmp_path):
    lakes = [shutil.copytree(SAMPLE, tmp_path / name) for name in ("north", "south")]
    (tmp_path / "settings.json").write_text(json.dumps({"teams": {"web_events": "Clickstream", "*": "Core"}}))
    run = ["run", "--local", lakes[0], "--local", lakes[1], "--settings", tmp_path / "settings.json", "--to", tmp_path / "out", "--format", "csv"]
    ours(*run)
    stored = sum(file.stat().st_size for lake in lakes for file in lake.rglob("*") if file.is_file())
    for item in lakes[1].iterdir():
        shutil.rmtree(item)
    ours(*run, expect=None)
    with opened(browser, tmp_path / "out" / "estate.html") as page:
        expect(headline(page, "total").locator(".value")).to_have_text(f"{stored / 2 ** 20:.2f} MB")
        expect(page.locator(".notice.is-warning")).to_contain_text("south could not be collected. Its figures are those of")
    ours("report", *(tmp_path / "out" / "latest").iterdir(), "--output", tmp_path / "again.html")
    with opened(browser, tmp_path / "again.html") as page:
        assert parts(page) == ["Core", "Clickstream"], "the run's teams are lost"
        expect(page.locator("#trends")).to_contain_text("2 collections")
    with browser.new_page() as page:
        page.goto((tmp_path / "out" / "estate.html").as_uri() + "?code=key")
        page.get_by_label("Search tables").fill("north orders")
        page.locator(".list .link").click()
        page.get_by_role("link", name="in the workspace's report").click()
        expect(page.get_by_role("dialog")).to_contain_text("Row groups")
        assert "/reports/" in page.url and "?code=key#" in page.url
        page.goto((tmp_path / "out" / "estate.html").as_uri() + "#team=Clickstream")
        page.get_by_role("link", name="own page").click()
        expect(page.locator("h1")).to_have_text("Clickstream")
        assert names(page) == ["web_events"] * 2
        data = page.locator("#data").text_content()
        assert not [word for word in ("Core", "orders", "customers", "Finance", "reports/") if word in data]


def test_every_page_of_the_sample_says_that_it_is_one(browser, tmp_path):
    ours("run", "--to", tmp_path, "--format", "csv")
    pages = [next(tmp_path.glob(f"sample/{pattern}")) for pattern in ("estate.html", "reports/*.html", "teams/*.html")]
    for file in pages:
        with opened(browser, file) as page:
            expect(page.locator(".notice")).to_contain_text("This is a sample")
            expect(page.locator("#trends .chart")).to_have_count(4)
