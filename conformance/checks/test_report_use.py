"""The report as people handle it: on paper, at middling widths, with Back and Forward, and with an unsteady mouse."""
import pytest
from playwright.sync_api import expect

from support import estate
from support.browser import names, opened, printed
from support.tenant import GIB, LONG_NAME, folder
from support.tools import ours

TABLES, COLUMNS = 230, 120


def report(path, *summaries):
    source = {"id": 1, "kind": "OneLake lakehouse", "name": "Sales"}
    files = [estate.write(path / f"{night}.pqax", night, {"sources": [source], "pqaz_folders": [folder(1, "", 0)]} | summary)
             for night, summary in enumerate(summaries)]
    ours("report", *files, "--output", path / "report.html")
    return path / "report.html"


@pytest.fixture(scope="module")
def long_lists(tmp_path_factory):
    """The largest table has a long name and many columns. Eight have findings, one of them with no SQL."""
    tables = [estate.listed_table(number, (1000 - number) * GIB, dead=(number <= 8) * 50 * GIB, location=f"/lake/table_{number}")
              for number in range(1, TABLES + 1)]
    tables[0]["name"] = LONG_NAME
    tables[1]["pqaz_mayBeShortcut"] = True
    tables[-1] = {"id": TABLES, "source": 1, "name": "payroll", "format": "Delta", "detailDepth": "Summary", "location": "/lake/payroll"}
    summary = {"tables": tables, "pqaz_folders": [folder(1, "", 0), folder(1, "Files/raw", 2 * GIB)],
               "columns": [{"id": number, "table": 1, "name": f"column{number}x", "dataType": "long", "compressedSize": GIB}
                           for number in range(1, COLUMNS + 1)],
               "issues": [{"table": 9, "code": "FooterInvalid", "message": "Damaged.", "path": f"{number}.parquet"} for number in range(100)]
               + [{"table": TABLES, "code": "AccessDenied", "message": "Storage refused to show its log."}]}
    return report(tmp_path_factory.mktemp("lists"), summary, summary)


def test_print_has_every_action_and_statement_and_says_where_a_list_is_cut(browser, long_lists):
    with opened(browser, long_lists) as page:
        paper = " ".join(printed(page))
        assert paper.count("DRY RUN;") == 7 and paper.count("No SQL:") == 1
        assert paper.count("Check the list of the dry run") == 8
        assert "table_200" in paper and "31 more of these 231 are not printed." in paper
        assert "customer_order_line_item_\r\n" not in paper and paper.count(LONG_NAME) >= 3
        assert len(names(page)) == 15 and page.locator("details[open]").count() == 0


def test_print_of_an_open_table_has_it_alone_whole_and_once(browser, long_lists):
    with opened(browser, long_lists, view=f"#open=Sales/{LONG_NAME}") as page:
        sheets = printed(page)
        paper = "".join("".join(sheets).split())
        assert len(sheets) > 2 and paper.count("Rowsstored") == 1 and "table_3" not in paper
        assert [paper.count(f"column{number}x") for number in range(1, COLUMNS + 1)] == [1] * COLUMNS


def test_a_long_name_stays_on_one_line_from_700_px_up(browser, long_lists):
    with opened(browser, long_lists) as page:
        for width in (700, 701, 768, 834, 960, 961, 1024, 1150, 1151):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.locator(".list .link").first.bounding_box()["height"] < 25, width
            assert page.evaluate("document.documentElement.scrollWidth") == width


def test_back_and_forward_step_through_the_views_and_a_reload_keeps_them(browser, long_lists):
    with opened(browser, long_lists) as page:
        at_first = names(page)
        page.get_by_label("Search tables").press_sequentially("_22")
        page.get_by_label("Show").select_option("healthy")
        page.get_by_role("link", name="Trends").click()
        page.locator(".list .link").first.click()
        page.reload()
        expect(page.locator("#detail-title")).to_have_text("table_22")
        page.go_back()
        expect(page.get_by_role("dialog")).to_be_hidden()
        page.go_back()
        expect(page.get_by_label("Show")).to_have_value("")
        page.go_back()
        expect(page.get_by_label("Search tables")).to_have_value("")
        assert names(page) == at_first
        page.go_forward()
        expect(page.get_by_label("Search tables")).to_have_value("_22")
        assert names(page) == ["table_22"] + [f"table_{number}" for number in range(220, 230)]


def test_link_to_something_that_is_gone_or_a_mangled_one_still_gives_a_page(browser, long_lists):
    with opened(browser, long_lists, view="#open=Sales/gone&sort=__proto__&map=%/x&rule=constructor&show=?") as page:
        expect(page.get_by_role("dialog")).to_contain_text("Not on this page")
        page.keyboard.press("Escape")
        expect(page.locator("#findings")).to_contain_text("No finding matches")
        assert len(names(page)) == 15


def test_finding_without_sql_says_why(browser, long_lists):
    with opened(browser, long_lists, view="#open=Sales/table_2") as page:
        page.locator("dialog summary").click()
        expect(page.locator("dialog .no-sql")).to_contain_text("It may be a shortcut")


def test_unread_table_is_named_first_and_repeated_issues_take_one_line_in_words(browser, long_lists):
    with opened(browser, long_lists) as page:
        assert page.locator("#issues .unread tbody td").all_inner_texts()[-2:] == ["payroll", "Storage refused to show its log."]
        expect(page.locator("#issues summary")).to_have_text(["A Parquet footer is damaged · 100", "Access was denied · 1"])
        assert "FooterInvalid" not in page.locator("#issues").inner_text()


def test_folder_opens_to_its_kinds_of_file_and_ages(browser, long_lists):
    with opened(browser, long_lists, view="#show=folder") as page:
        page.get_by_role("link", name="Files/raw").click()
        expect(page.locator("dialog tbody tr")).to_have_text(["json1.50 GB", "csv512 MB", "30 to 90 days2.00 GB"])


@pytest.mark.parametrize("width", [1280, 360])
def test_any_of_2000_alike_tables_is_three_clicks_deep_and_every_tile_has_its_name(browser, tmp_path, width):
    file = report(tmp_path, {"tables": [estate.listed_table(number, GIB + number) for number in range(1, 2001)]})
    with opened(browser, file, width=width) as page:
        for _ in range(3):
            tiles = page.locator(".tile")
            labels = page.locator(".tile .caption, .unlabelled > span")
            assert 1 <= tiles.count() == labels.count() <= 67
            assert "table_" in labels.last.text_content() or "Live data" in labels.first.text_content()
            if page.locator(".tile.is-live").count():
                break
            tiles.last.click()
        expect(page.locator(".crumbs strong")).to_contain_text("1.00 GB")


def test_double_click_drag_and_wheel_leave_the_dialog_where_it_is(browser, long_lists):
    with opened(browser, long_lists) as page:
        page.locator(".list .link").nth(2).dblclick(position={"x": 3, "y": 5})
        dialog = page.get_by_role("dialog")
        expect(dialog).to_be_visible()
        box, scrolled = dialog.bounding_box(), page.evaluate("scrollY")
        page.mouse.move(box["x"] + 100, box["y"] + 40)
        page.mouse.down()
        page.mouse.move(5, 5)
        page.mouse.up()
        for x in (5, box["x"] + 100):
            page.mouse.move(x, 200)
            page.mouse.wheel(0, 600)
        page.locator("dialog summary").click()
        assert (dialog.bounding_box()["y"], page.evaluate("scrollY")) == (box["y"], scrolled)
        page.mouse.click(5, 5)
        expect(dialog).to_be_hidden()
