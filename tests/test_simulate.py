"""Simulating a fight: it agrees with exact figures, and with itself on any number of cores."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from chance import SCENARIOS
from gm import bundled_fight
from piloting import playing, press
from ravenland import field, melee, row, warrior

from tracker.model.errors import Refusal
from tracker.session import Session
from tracker.simulate.many import ready, simulate
from tracker.simulate.results import Results
from tracker.simulate.run import Run, play
from tracker.simulate.vary import varied

FRAIL = {"strength": 1, "agility": 1, "melee": 1, "move": 0}


def final(fight, runs, seed=1, cores=1):
    return [*simulate(ready(fight), runs, seed, cores)][-1]


def frail_duel():
    """Nobody can parry or push, and any hit breaks."""
    club = {"name": "twig", "bonus": 0, "damage": 1, "range": "arm", "features": ["blunt"]}
    pair = (
        warrior(n, side, "Z0", club, stats=FRAIL, conditions="unaware")
        for n, side in (("A", "Red"), ("B", "Blue"))
    )
    return (
        field(row(""), *pair, start=False)
        .fight.change("A", engaged=("B",))
        .change("B", engaged=("A",))
    )


def tracker(*arguments):
    command = [sys.executable, "-m", "tracker", "simulate", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_duel_that_can_be_solved_exactly():
    miss = Fraction(5, 6) ** 2
    first_wins = (1 - miss) / (1 - miss * miss)
    results = final(frail_duel(), 600)
    assert abs(results.share("Red") - first_wins) < results.margin("Red")
    assert results.share("Red") + results.share("Blue") == 1
    assert results.down["B"] == results.wins["Red"]


def test_the_same_seed_gives_the_same_results_on_any_number_of_cores():
    one, two = (final(frail_duel(), 80, cores=cores) for cores in (1, 2))
    assert one == two != final(frail_duel(), 80, seed=2)


@pytest.mark.parametrize(
    ("wins", "runs", "margin"), [(50, 100, 0.096), (0, 100, 0.037), (250, 500, 0.044)]
)
def test_the_margin_of_error(wins, runs, margin):
    fight, nobody = frail_duel(), frozenset()
    ended = (Run("Red" if n < wins else "Blue", 1, nobody, nobody) for n in range(runs))
    results = sum((Results.of(fight, n, run) for n, run in enumerate(ended)), Results())
    assert results.margin("Red") == pytest.approx(margin, abs=0.001)


def test_fighters_without_stats_are_named():
    gm = melee()
    gm.do("add Stranger x2 side=Blue")
    with pytest.raises(Refusal, match="Stranger 1,2"):
        ready(gm.fight)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("arrows-at-the-mill", "Reaver"), ("drowned-abbey", "robber"), ("burning-storehouse", "Thug")],
)
def test_vary_gives_each_number_of_one_kind(name, kind):
    fights = [fight for *_, fight in varied(SCENARIOS[name], f"{kind}=1..4")]
    alike = [
        sum(f.name.lower().startswith(kind.lower()) for f in fight.fighters) for fight in fights
    ]
    assert alike == [1, 2, 3, 4]
    assert final(fights[-1], 1).fault is None


def test_the_command_leaves_its_fight_alone_and_saves_runs_that_replay():
    bundled_fight("toll-shrine", "start", path=Path("fight.jsonl"))
    before = Path("fight.jsonl").read_bytes()
    saves = ("--save-typical", "typical.jsonl", "--save-worst", "worst.jsonl")
    answer = json.loads(
        tracker("fight.jsonl", "--runs", "5", "--seed", "1", "--json", *saves).stdout
    )
    assert Path("fight.jsonl").read_bytes() == before
    assert sum(answer["wins"].values()) + answer["unfinished"] == pytest.approx(1)
    typical = Session.resume(Path("typical.jsonl")).fight
    assert answer["wins"][typical.winner] == max(answer["wins"].values())
    assert Session.resume(Path("worst.jsonl")).fight.round
    again = tracker("fight.jsonl", *saves)
    assert (again.returncode, "is taken" in again.stderr) == (2, True)


async def test_a_key_shows_who_wins_from_here(monkeypatch):
    monkeypatch.setattr("tracker.terminal.simulation_screen.USUAL_RUNS", 4)
    gm = melee()
    before = gm.session.history.length
    async with playing(gm) as pilot:
        await press(pilot, "%")
        await pilot.app.workers.wait_for_complete()
        assert "Who wins  in 4 runs" in await press(pilot)
        assert "worst run" in await press(pilot, "w")
        await press(pilot, "q")
        assert "A's turn" in await press(pilot, "escape")
    assert gm.session.history.length == before


async def test_escape_keeps_the_figures_so_far_and_then_leaves(monkeypatch):
    monkeypatch.setattr("tracker.terminal.simulation_screen.USUAL_RUNS", 10**5)
    monkeypatch.setattr("tracker.simulate.many._cores", lambda: 1)
    monkeypatch.setattr("tracker.simulate.many.BATCHES", 10**5)
    async with playing(melee()) as pilot:
        screen = await press(pilot, "%")
        while "Who wins" not in screen:
            screen = await press(pilot)
        assert "Esc stop here" in screen
        await press(pilot, "escape")
        await pilot.app.workers.wait_for_complete()
        screen = await press(pilot)
        assert "Who wins" in screen and "Esc back" in screen and "of 100000" not in screen
        assert "A's turn" in await press(pilot, "escape")


def test_a_missing_figure_is_named_from_another_process_too():
    fight = frail_duel()
    with pytest.raises(Refusal, match="would have to ask: A"):
        final(fight.change("A", stats={"agility": 1}), 80, cores=2)


def test_ctrl_c_ends_every_process_without_a_traceback():
    terminal = pytest.importorskip("terminal")
    command = (*terminal.TRACKER, "simulate", "ferry-run", "--runs", "2000", "--seed", "1")
    with terminal.Terminal(*command) as running:
        running.type("", until="Playing")
        os.write(running.ours, b"\x03")
        # It reads until the last process has let go of the terminal.
        assert running.finish() == 130
    assert b"Traceback" not in running.received


def test_a_dead_worker_ends_the_simulation_with_a_refusal():
    others = set(multiprocessing.active_children())
    batches = simulate(ready(SCENARIOS["burning-storehouse"]), 200, 1, cores=2)
    next(batches), next(batches)
    one, other = set(multiprocessing.active_children()) - others
    one.kill()
    with pytest.raises(Refusal, match="has died"):
        list(batches)
    assert not (one.is_alive() or other.is_alive())


ORPHANING = """
import multiprocessing, os, signal, sys, threading
from tracker.scenario.bundle import locate
from tracker.scenario.read import read_scenario
from tracker.simulate import many

def die(pipes, timeout):
    if timeout is None:
        print(len(multiprocessing.active_children()), flush=True)
        os.kill(os.getpid(), signal.SIGKILL)

many.wait = die
if sys.argv[1] == "beside a screen":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
list(many.simulate(many.ready(read_scenario(locate("ferry-run"))), 10**9, 1, cores=2))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("how", ["alone", "beside a screen"])
def test_workers_end_in_the_middle_of_a_batch_when_their_parent_is_killed(how):
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", ORPHANING, how], **piped) as parent:
        try:
            # The output ends only when the last worker has let go of it.
            told, _ = parent.communicate(timeout=120)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(parent.pid, signal.SIGKILL)
    assert (told, parent.returncode) == (b"2\n", -signal.SIGKILL)


def test_the_unconscious_count_as_down():
    runs = [play(SCENARIOS["burning-storehouse"], seed) for seed in range(4)]
    for run in runs:
        losers = {f.name for f in SCENARIOS["burning-storehouse"].fighters if f.side != run.winner}
        assert losers <= run.down
