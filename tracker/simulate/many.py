"""Sharing many runs among the machine's cores."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, redirect_stderr, suppress
from itertools import accumulate, islice, pairwise
from multiprocessing.connection import wait
from typing import Any

from tracker.commands.decide import rehearsed
from tracker.engine import agenda
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.model.fight import AnyFight
from tracker.model.rulebook import Rulebook
from tracker.rules import game_named
from tracker.simulate.results import Results
from tracker.simulate.run import play, run_seed

USUAL_RUNS = 500
FEWEST_TO_SHARE = 40
"""Starting another process takes longer than fewer runs would."""
BATCHES = 100
SELDOM = 50_000
OPENING = (2, 6, 12, 20)
"""Where the first batches end. They are played here while any workers start up."""


def ready(fight: AnyFight) -> AnyFight:
    """Give the fight as the runs begin it, or refuse one that cannot be played."""
    ahead = rehearsed(game_named(fight.rules), fight.replace(ended=False, victor=None))
    fight = ahead.fight
    if len(fight.contenders) < 2:
        raise Refusal(Code.NOTHING_TO_DO, "It takes two sides that are on their feet.")
    if fight.outcome and fight.outcome.goal:
        raise Refusal(Code.NOTHING_TO_DO, f"The fight is decided: {agenda.verdict(fight)}")
    standing = [each for each in ahead.future.fighters if each.standing and each.fights]
    if lacking := [fighter.name for fighter in standing if not fighter.stats]:
        whom = names.listing(names.abridged(lacking))
        raise Refusal(Code.NO_FIGURES, f"Nothing can be rolled for {whom}. Give them stats.")
    return fight


def simulate(
    fight: AnyFight, runs: int, seed: int, cores: int | None = None
) -> Generator[Results, None, None]:
    """Play a fight many times, and give the results so far after each batch."""
    size = max(runs // BATCHES, 1)
    ends = sorted({min(end, runs) for end in (0, *OPENING, *range(OPENING[-1], runs, size), runs)})
    batches = [range(first, end) for first, end in pairwise(ends)]
    cores = min(cores or _cores(), runs // FEWEST_TO_SHARE)
    if cores < 2:
        yield from accumulate(_batch(fight, seed, numbers) for numbers in batches)
        return
    with closing(_shared(fight, seed, batches[1:], cores)) as played:
        yield from accumulate(played, initial=_batch(fight, seed, batches[0]))


def _shared(
    fight: AnyFight, seed: int, batches: Sequence[range], cores: int
) -> Generator[Results, None, None]:
    """Deal the batches out to workers. Each has a pipe of its own, whose end tells of its death."""
    # A copy of this process is ready at once, but is safe only on Linux and with no other thread.
    alone = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if alone else "spawn")
    setup, pipes = (fight.model_dump(mode="json"), fight.rulebook.tables, seed), []
    with ExitStack() as stack:
        for _ in range(cores):
            ours, theirs = context.Pipe()
            pipes.append(stack.enter_context(ours))
            worker = context.Process(target=_work, args=(theirs,), daemon=True)
            # A screen's stand-in for standard error has no descriptor to hand to a new process.
            with theirs, redirect_stderr(sys.__stderr__):
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
        own = [] if alone else list(batches[: len(OPENING) - 1])
        left = iter(batches[len(own) :])
        try:
            for pipe in pipes:
                pipe.send(setup)
            # Each holds a batch in reserve, and whoever is quicker gets more.
            for pipe, numbers in zip(pipes * 2, left, strict=False):
                pipe.send(numbers)
            for _ in batches:
                done: Any = wait(pipes, timeout=0 if own else None)
                if not done:
                    yield _batch(fight, seed, own.pop(0))
                    continue
                if isinstance(answer := done[0].recv(), Refusal):
                    raise answer
                for numbers in islice(left, 1):
                    done[0].send(numbers)
                yield answer
        except (EOFError, OSError):
            raise Refusal(
                Code.LIMIT,
                "A process that played some of the runs has died, perhaps for lack of memory. "
                "Try again.",
            ) from None


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _batch(fight: AnyFight, seed: int, numbers: Sequence[int]) -> Results:
    # A run makes no cycles worth collecting, and looking for them takes a twentieth of its time.
    usual = gc.get_threshold()
    gc.set_threshold(SELDOM)
    try:
        runs = (Results.of(fight, n, play(fight, run_seed(seed, n))) for n in numbers)
        return sum(runs, Results())
    finally:
        gc.set_threshold(*usual)


def _work(pipe: Any) -> None:
    # Ctrl+C reaches every process, and the first one ends the rest.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        state, tables, seed = pipe.recv()
        fight = game_named(state["rules"]).fight.model_validate(state).played_by(Rulebook(tables))
        gc.freeze()
        while True:
            try:
                pipe.send(_batch(fight, seed, pipe.recv()))
            except Refusal as refusal:
                pipe.send(refusal)


def _end_with_parent() -> None:
    """End this worker in the middle of a batch, once nobody is left to do so."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
