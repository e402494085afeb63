"""Time the installed tracker in a real pseudo-terminal of 120×40, beside a bare Textual app.

Prints the table of docs/figures.md. It needs Linux and git's history, and for its last rows the
OpenSSH client, and Chromium with Playwright. Name parts on the command line to run only those.
"""

import compileall
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median, quantiles

import large_fights
from pseudo_terminal import TRACKER, PseudoTerminal

from tracker.model.limits import MOST_BORDERS, MOST_ZONES
from tracker.scenario.bundle import bundled
from tracker.session import Session

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
READY = "quit"
STARTS = 15
LOGGED = {
    "mill-logged": "arrows-at-the-mill",
    "abbey-logged": "drowned-abbey",
    "storehouse-logged": "burning-storehouse",
}
REPOSITORY, RELEASED = Path(__file__).resolve().parents[1], "f787cc0"
Row = tuple[str, str, str]


def p95(values: Iterable[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]


def first_frame(command: Sequence[str], marker: str = READY) -> float:
    with PseudoTerminal(*command) as app:
        return app.until(marker)


def against_start(command: Sequence[str]) -> str:
    """The two take turns, so that a busy spell on the machine slows both."""
    pairs = []
    for _ in range(STARTS):
        pairs.append((first_frame(BASELINE, "pane 3"), first_frame(command)))
    bare, own = map(median, zip(*pairs, strict=True))
    return f"{own:.2f} s against {bare:.2f} s, {own / bare:.1f}×"


def opened(*command: str | Path, marker: str = READY) -> PseudoTerminal:
    app = PseudoTerminal(*command)
    app.until(marker)
    app.settle(0.5)
    return app


def paints(
    app: PseudoTerminal, keys: Iterable[str], quiet: float = 0.06
) -> list[tuple[float, int]]:
    """For each key, the seconds until its last byte, and the bytes."""
    found = []
    for key in keys:
        app.send(key)
        found.append((app.settle(quiet, first=2), len(app.received)))
    return found


def actions(app: PseudoTerminal, lines: Iterable[str]) -> list[tuple[float, int]]:
    """Each line is typed first, so that only its Enter is timed."""
    found = []
    for typed in lines:
        app.send(f":{typed}")
        app.settle(0.15, first=2)
        found += paints(app, "\r")
    return found


def peak_mb(app: PseudoTerminal) -> float:
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


TYPED = "attack Hunter Lookout roll=2" + "\x7f" * 28


@cache
def bare_key() -> float:
    with opened(*BASELINE, marker="pane 3") as app:
        return p95(seconds for seconds, _ in paints(app, TYPED * 3))


@cache
def long_fight(size: int) -> str:
    large_fights.long_fight(path := Path(f"long-{size}.jsonl"), size)
    return str(path)


def against_key(painted: Sequence[tuple[float, int]]) -> str:
    seconds = p95(each for each, _ in painted)
    kilobytes = max(sent for _, sent in painted) / 1000
    return f"{1000 * seconds:.1f} ms, {seconds / bare_key():.1f}×; {kilobytes:.1f} KB"


def baseline() -> Iterator[Row]:
    yield "Baseline: key to paint", "", f"{1000 * bare_key():.1f} ms"


def starts() -> Iterator[Row]:
    for scenario in LOGGED.values():
        yield f"First frame, `{scenario}`", "1.8×", against_start([*TRACKER, "play", scenario])
    resume = [*TRACKER, "play", long_fight(10_000)]
    yield "First frame, resuming 10,000 actions", "3×", against_start(resume)


def keys() -> Iterator[Row]:
    with opened(*TRACKER, "play", "drowned-abbey") as app:
        paints(app, ":")
        yield "Key to paint, typing", "2×", against_key(paints(app, TYPED * 3))
    for logged in LOGGED:
        record = Session.resume(bundled(".jsonl")[logged])
        lines = [str(moment.record.action) for moment in record.history.path if moment.record]
        Session.begin(record.history.path[0].fight, record.seed, path := Path(f"{logged}.jsonl"))
        with opened(*TRACKER, "play", path) as app:
            yield (
                f"Action to paint, {record.game.title}",
                "5×; 10 KB",
                against_key(actions(app, lines)),
            )
    with opened(*TRACKER, "play", "burning-storehouse") as app:
        actions(app, ["grid 60x60"])
        paints(app, "m")
        yield (
            "Cursor to paint, scrolling a 60×60 grid",
            "",
            against_key(paints(app, ["\x1b[C", "\x1b[B"] * 45)),
        )


def replay() -> Iterator[Row]:
    with opened(*TRACKER, "replay", long_fight(10_000)) as app:
        paints(app, "5")
        yield (
            "A step in replay, 10,000 actions",
            "5×; 10 KB",
            against_key(paints(app, ["\x1b[C"] * 30 + ["\x1b[D"] * 60)),
        )
        jumps = [key for digit in "918273645" * 3 for key in (digit, ">")]
        yield "A jump in replay, 10,000 actions", "5×; 10 KB", against_key(paints(app, jumps))
    # The check by today's rules follows the paint, and paints only where they disagree.
    large_fights.disputed(Path(long_fight(10_000)), path := Path("disputed.jsonl"))
    with opened(*TRACKER, "replay", path) as app:
        paints(app, "5")
        painted = paints(app, jumps, quiet=0.3)
        assert "≠".encode() in app.received
        yield "That jump, until its check has marked every shot", "", against_key(painted)


def idle() -> Iterator[Row]:
    def cpu(app: PseudoTerminal) -> float:
        return int(Path(f"/proc/{app.process.pid}/schedstat").read_text().split()[0]) / 1e9

    with opened(*TRACKER, "play", "drowned-abbey") as app:
        app.send("")
        before = cpu(app)
        app.settle(10)
        yield (
            "Idle for 10 s",
            "0 bytes",
            f"{len(app.received)} bytes; {10 * (cpu(app) - before):.2f}% of a core",
        )


def sizes() -> Iterator[Row]:
    def grown(what: str, unit: str, small: tuple[float, float], large: tuple[float, float]) -> Row:
        figures = (
            f"{small[0]:.3g} → {large[0]:.3g} {unit}, {large[0] / small[0]:.1f}×; {large[1]:.0f} MB"
        )
        return what, "10×; 300 MB", figures

    def opening(path: str) -> tuple[float, float]:
        found = []
        for _ in range(3):
            with PseudoTerminal(*TRACKER, "play", path) as app:
                found.append((app.until(READY), peak_mb(app)))
        return sorted(found)[1]

    def acting(rules: str, fighters: int, zones: int) -> tuple[float, float]:
        session = large_fights.crowd(
            path := Path(f"{rules}-{fighters}-{zones}.jsonl"), rules, fighters, zones
        )
        with opened(*TRACKER, "play", path) as app:
            actions(app, ["start"])
            painted = actions(app, large_fights.lines_for(session) * 8)
            return 1000 * p95(seconds for seconds, _ in painted), peak_mb(app)

    opened_in = (opening(long_fight(size)) for size in (10_000, 100_000))
    yield grown("10,000 → 100,000 actions: first frame", "s", *opened_in)
    for rules in large_fights.BOWS:
        zones = 6 * (rules != "l5r")
        yield grown(
            f"20 → 200 fighters: an action, `{rules}`",
            "ms",
            acting(rules, 20, zones),
            acting(rules, 200, zones),
        )
    few, many = (acting("forbidden-lands", 8, zones) for zones in (10, 100))
    yield grown("10 → 100 zones: an action", "ms", few, many)


def campaigns() -> Iterator[Row]:
    folders = [Path(f"campaign-{fights}") for fights in (1, 200)]
    for folder, fights in zip(folders, (1, 200), strict=True):
        large_fights.campaign(folder, fights)
    pairs = [[first_frame([*TRACKER, "play", str(f)]) for f in folders] for _ in range(STARTS)]
    one, many = map(median, zip(*pairs, strict=True))
    yield (
        "1 → 200 fights in a campaign: first frame",
        "1.5×",
        f"{one:.2f} → {many:.2f} s, {many / one:.1f}×",
    )


def maps() -> Iterator[Row]:
    for zones, borders in ((12, 66), (40, 200), (MOST_ZONES, MOST_BORDERS)):
        large_fights.tangle(path := Path(f"tangle-{zones}.jsonl"), zones, borders)
        command = [*TRACKER, "play", str(path)]
        first = median(first_frame(command) for _ in range(3))
        with opened(*command) as app:
            actions(app, ["start"])
            acted = actions(app, ['set a1 zone="Zone 1"', 'set a1 zone="Zone 0"'] * 8)
            selected = paints(app, ["\x1b[B"] * 16)
        action, selection = (1000 * p95(each for each, _ in part) for part in (acted, selected))
        yield (
            f"{zones} zones, {borders:,} borders: first frame; an action; a selection",
            "1 s each",
            f"{first:.2f} s; {action:.0f} ms; {selection:.0f} ms",
        )


def seconds_for(*arguments: str | Path, typed: str = "", folder: str = ".") -> float:
    """Time a whole sub-command, with its start. A `tracker` in the folder is run, if it has one."""
    since, command = time.perf_counter(), [*TRACKER, *arguments]
    subprocess.run(command, input=typed, capture_output=True, text=True, check=True, cwd=folder)
    return time.perf_counter() - since


def reports() -> Iterator[Row]:
    large_fights.removals(path := Path("removals.jsonl"), 60)
    gm, side = (
        seconds_for("export", path, "--to", "markdown", *reader)
        for reader in ((), ("--side", "Side 0"))
    )
    yield (
        "A side's report after 60 removals, against the GM's",
        "",
        f"{side:.2f} s against {gm:.2f} s, {side / gm:.1f}×",
    )


def volleys() -> Iterator[Row]:
    large_fights.teams(path := Path("teams.jsonl"), 60)
    opening, volley = (seconds_for("run", path, typed=typed) for typed in ("", "volley\n"))
    yield (
        "A volley among 60 teams, by `run`",
        "",
        f"{volley:.2f} s, of which {opening:.2f} s to open",
    )


def simulations() -> Iterator[Row]:
    def timed(name: str, runs: int = 500) -> float:
        return seconds_for("simulate", name, "--runs", str(runs), "--seed", "1")

    def memory(runs: int) -> float:
        with PseudoTerminal(*TRACKER, "simulate", "toll-shrine", "--runs", str(runs)) as app:
            app.until("Playing: 90%")
            return peak_mb(app)

    times = {name: timed(name) for name in bundled()}
    for name, seconds in times.items():
        yield f"500 runs of `{name}`", "20 s", f"{seconds:.1f} s"
    if sys.platform != "linux":
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    alone, small, large = timed("drowned-abbey"), memory(40), memory(400)
    os.sched_setaffinity(0, cores)
    yield (
        f"{len(cores)} cores against one",
        "at least 1.7×",
        f"{alone / times['drowned-abbey']:.2f}×",
    )
    yield "40 → 400 runs in one process", "no growth", f"{small:.0f} → {large:.0f} MB"


def against_release() -> Iterator[Row]:
    """Simulate the scenarios of 0.2.0 with that version and with this one, in turns."""
    archive = ["git", "-C", str(REPOSITORY), "archive", "--prefix=released/", RELEASED]
    subprocess.run([*archive, "-o", Path("released.zip").resolve()], check=True)
    shutil.unpack_archive("released.zip")
    compileall.compile_dir("released/tracker", quiet=1)

    def timed(scenario: Path) -> Iterator[float]:
        lines = (("simulate", scenario.resolve(), "--seed", seed) for seed in "123")
        pairs = [(seconds_for(*each, folder="released"), seconds_for(*each)) for each in lines]
        return map(median, zip(*pairs, strict=True))

    then, now = zip(*map(timed, Path("released/scenarios").glob("*.toml")), strict=True)
    gains = [old / new for old, new in zip(then, now, strict=True)]
    yield (
        "500 runs of 0.2.0's seven scenarios, against 0.2.0",
        "at least 2.5× as fast",
        f"{sum(then) / sum(now):.2f}× in all; {min(gains):.2f}× to {max(gains):.2f}× each",
    )


def imports() -> Iterator[Row]:
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    commands = (["run", "ferry-run"], ["check", "ferry-run"], ["replay", "mill-logged", "--print"])
    runs = (
        subprocess.run(
            [*TRACKER, *each], env=env, input="", capture_output=True, text=True, check=True
        )
        for each in commands
    )
    yield (
        "`run`, `check`, `replay --print` import Textual",
        "never",
        "yes" if any("textual" in run.stderr for run in runs) else "never",
    )


def seats() -> Iterator[Row]:
    if not shutil.which("ssh"):
        yield "Eight SSH seats", "250 ms", "not run: there is no ssh"
        return
    with ExitStack() as stack:
        gm = stack.enter_context(
            opened(*TRACKER, "play", "drowned-abbey", "--fight", "served.jsonl")
        )
        server = stack.enter_context(
            opened(*TRACKER, "serve", "served.jsonl", "--port", "0", marker="Spectators")
        )
        said = server.received.decode()
        port, codes = re.findall(r"-p (\d+)", said)[0], re.findall(r"\w{4}-\w{4}-\w{4}", said)
        unchecked = "-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
        ssh = f"ssh -F /dev/null {unchecked} -p {port} seat@127.0.0.1"
        guests = [stack.enter_context(opened(*ssh.split(), marker="password")) for _ in range(8)]
        for number, guest in enumerate(guests):
            guest.send(codes[number % len(codes)] + "\r")
            guest.until("Seat:")
        lags = []
        for number in range(30):
            gm.send(f":condition Hunter mark{number}x")
            for each in (gm, *guests):
                each.settle(0.03)
            gm.send("\r")
            for guest in guests:
                guest.until(f"mark{number}x")
            lags.append(time.perf_counter() - gm.since)
            actions(gm, [f"clear Hunter mark{number}x"])
        yield (
            "The GM's key to the last of eight SSH seats",
            "250 ms",
            f"{1000 * p95(lags):.0f} ms; at worst {1000 * max(lags):.0f} ms",
        )


TIMING = """
window.heard = [];
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handle) {
        set.call(this, handle && ((message) => {
            const arrived = Date.now() / 1000;
            handle(message);
            heard.push({ text: message.data, times: [arrived, Date.now() / 1000] });
        }));
    },
});
"""
"""A script that notes when each message arrives, and when the page has laid it out."""


def pages() -> Iterator[Row]:
    what = "The GM's key to the last of eight pages"
    if not (chromium := shutil.which("chromium")):
        yield what, "150 ms", "not run: there is no chromium"
        return
    from playwright.sync_api import sync_playwright

    with ExitStack() as stack:
        play = ("play", "drowned-abbey", "--fight", "pages.jsonl")
        gm = stack.enter_context(opened(*TRACKER, *play))
        actions(gm, ["start", "trust Party", "trust Robbers"])
        serve = ("serve", "pages.jsonl", "--json", "--web-port", "0", "--port", "0")
        links = json.loads(stack.enter_context(opened(*TRACKER, *serve, marker="\n")).received)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=chromium)
        seen = [f for f in Session.resume(Path("pages.jsonl")).fight.fighters if not f.hidden]
        seats = [(fighter.side, fighter.name) for fighter in seen] + [("spectator", "")] * 8
        phones = [browser.new_page(viewport={"width": 390, "height": 844}) for _ in range(8)]
        for phone, (side, name) in zip(phones, seats, strict=False):
            phone.add_init_script(TIMING)
            phone.goto(f"{links['links'][side]}#as={name}")
            phone.wait_for_selector("svg.map")
        sent = []
        for number in range(30):
            gm.send(f":condition Hunter mark{number}x")
            gm.settle(0.3, first=2)
            sent.append(time.time())
            gm.send("\r")
            gm.settle(0.4, first=2)
            actions(gm, [f"clear Hunter mark{number}x", "next"])
        heard = [phone.evaluate("heard") for phone in phones]
    lags, layouts = [], []
    for number, since in enumerate(sent):
        times = [next(m["times"] for m in page if f"mark{number}x" in m["text"]) for page in heard]
        lags.append(max(arrived for arrived, _ in times) - since)
        layouts += [laid_out - arrived for arrived, laid_out in times]
    yield what, "150 ms", f"{1000 * p95(lags):.0f} ms; at worst {1000 * max(lags):.0f} ms"
    yield "A page lays out an action", "", f"{1000 * p95(layouts):.0f} ms"


PARTS: tuple[Callable[[], Iterator[Row]], ...] = (
    baseline,
    starts,
    keys,
    replay,
    idle,
    sizes,
    campaigns,
    maps,
    reports,
    volleys,
    simulations,
    against_release,
    imports,
    seats,
    pages,
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=f"{folder}/data")
        print("| What | Target, at most | Measured |\n|---|---|---|")
        for part in PARTS:
            for row in part() if part.__name__ in (sys.argv[1:] or [part.__name__]) else ():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
