"""Runs this product and the reference in turn on the same work, checks that their values agree, and prints the medians."""
import argparse
import contextlib
import shlex
import subprocess
import tempfile
from pathlib import Path

from benchmark import lake, timing
from benchmark.cases import Cases, Served
from benchmark.listings import LISTINGS, Listings
from benchmark.nights import NIGHTS, Nights
from benchmark.pages import PAGES, Pages
from benchmark.sources import SOURCES, Sources
from support import servers

# In the order in which they run: "cached" changes the lake.
CASES = ("disk", "alone", "files", "network", "app", "best", "cached")
OVER_HTTPS = {"network", "app", "best", "cached"}


def parse():
    parser = argparse.ArgumentParser(prog="conformance/bench", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; default: all that apply but alone. "
                        f"Or sources, which stands for {', '.join(SOURCES)}. Or {', '.join(NIGHTS)}, through the app. "
                        f"Or {', '.join(PAGES)}, for the pages. Or {', '.join(LISTINGS)}, for listing")
    parser.add_argument("--workspaces", type=int, default=200, help="of the tenant case")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the tables of the sources here, for the next run")
    parser.add_argument("--lake", type=Path, help="a folder in a workspace's layout; default: one made from --seed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--latency", type=int, default=40, help="milliseconds, of the server that is started for the lake")
    parser.add_argument("--endpoint", help="use this DFS endpoint instead, with the token in PQAX_TOKEN")
    parser.add_argument("--workspace", help="at --endpoint; default: the name of --lake")
    parser.add_argument("--item", action="append", default=[], help="at --endpoint; default: the folders of --lake")
    parser.add_argument("--next-night", metavar="COMMAND", help="a shell command that ages your lake for the cached case")
    parser.add_argument("--options", type=shlex.split, default=[], help='for both tools\' collect, as --options="--depth summary"')
    parser.add_argument("--heap", help="our largest heap, such as 128m")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--peer-runs", type=int, help="fewer runs for the slow side; default: --runs")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - {*CASES, *NIGHTS, *PAGES, *LISTINGS, *SOURCES, "sources"}:
        parser.error(f"no case is called {unknown.pop()}")
    if arguments.endpoint and not arguments.lake:
        if not (arguments.workspace and arguments.item) or set(arguments.cases) - OVER_HTTPS:
            parser.error("without --lake, --endpoint needs --workspace and --item, and only cases over HTTPS")
        arguments.cases = arguments.cases or OVER_HTTPS
    return arguments


def serve(arguments, folder, stack) -> Served:
    items = arguments.item or sorted(item.parent.name for item in folder.glob("*/Tables"))
    if arguments.endpoint:
        return Served(arguments.endpoint, arguments.workspace or folder.name, items, {})
    server = stack.enter_context(servers.dfs_server(folder.parent, latency=arguments.latency, list_entry_us=20))
    return Served(server.endpoint, folder.name, items, servers.client_env())


def main():
    arguments = parse()
    wanted = set(arguments.cases or CASES) - (set() if arguments.cases else {"alone"})
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pqax-bench")))
        folder = arguments.lake and arguments.lake.resolve()
        next_night = lambda: subprocess.run(arguments.next_night or "true", shell=True, check=True)
        if not folder and not arguments.endpoint and wanted & set(CASES):
            folder = scratch / "lakes" / "workspace"
            lake.make(folder, arguments.seed)
            next_night = lambda: lake.age(folder, arguments.seed)
        served = serve(arguments, folder, stack) if wanted & OVER_HTTPS else None
        race = timing.Race(arguments.runs, arguments.peer_runs or arguments.runs)
        cases = Cases(race, scratch, folder, served, arguments.options, arguments.heap, next_night)
        timing.print_heading()
        for name in CASES:
            if name in wanted:
                getattr(cases, name)()
        nights = Nights(race, scratch, (arguments.keep or scratch).resolve(), arguments.seed, arguments.latency,
                        arguments.lake and folder, arguments.workspaces)
        for name in NIGHTS:
            if name in wanted:
                getattr(nights, name)()
        pages = Pages(race, scratch, (arguments.keep or scratch).resolve(), arguments.seed)
        for name in PAGES:
            if name in wanted:
                getattr(pages, name)()
        listings = Listings(race, scratch, (arguments.keep or scratch).resolve(), arguments.seed)
        for name in LISTINGS:
            if name in wanted:
                getattr(listings, name)()
        sources = Sources(race, scratch, (arguments.keep or scratch).resolve(), arguments.seed)
        for name in SOURCES:
            if wanted & {name, "sources"}:
                getattr(sources, name)()


main()
