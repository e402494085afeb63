"""The sub-commands and their options. Each imports only what it needs."""

import gc
import io
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.opening import (
    LOOKS,
    followed,
    move_old_files,
    need_terminal,
    open_source,
    play_source,
    resume,
    show_screen,
)
from tracker.model.errors import BadFile

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class Format(StrEnum):
    """What `export` can write."""

    markdown = "markdown"
    html = "html"
    json = "json"
    toml = "toml"


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"range-tracker {version('range-tracker')}")
        raise typer.Exit


Source = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO|FIGHT",
        help="A scenario's path or bundled name, a fight file, or a campaign's folder.",
        callback=followed,
    ),
]
Fight = Annotated[
    str, typer.Argument(metavar="FIGHT", help="A fight file, or a campaign.", callback=followed)
]
FightOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep a new fight in this file.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Seed a new fight's dice.")]
Side = Annotated[
    str | None,
    typer.Option(
        "--side", metavar="SIDE", help="Show only what this side, or a spectator, may know."
    ),
]
Ascii = Annotated[bool, typer.Option("--ascii", help="Draw without box characters.")]
Light = Annotated[bool, typer.Option("--light", help="Dark text on white.")]
Version = Annotated[
    bool,
    typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True),
]


@app.callback(invoke_without_command=True)
def start_screen(
    context: typer.Context, ascii: Ascii = False, light: Light = False, version: Version = False
) -> None:
    """A combat tracker for games that measure distance loosely. Alone: the start screen."""
    LOOKS.update(ascii=ascii, light=light)
    # The GM's screen starts these two, and they must not take its fight from under it.
    if context.invoked_subcommand not in ("join", "serve"):
        move_old_files()
    if context.invoked_subcommand is None:
        need_terminal()
        show_screen(None, ascii, light)


@app.command()
def play(
    source: Source,
    fight: FightOption = None,
    seed: Seed = None,
    survivors: Annotated[
        str | None,
        typer.Option(
            metavar="FIGHT", help="Bring in the survivors of this fight.", callback=followed
        ),
    ] = None,
    ascii: Ascii = False,
    light: Light = False,
) -> None:
    """Open the GM's screen on a scenario, or resume a fight."""
    play_source(source, fight, seed, survivors, ascii=ascii, light=light)


@app.command()
def campaign(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where it is kept.")],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Parties, actors or past fights.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="GAME", help="If no file names it.")] = None,
    seed: Seed = None,
) -> None:
    """Begin a campaign, with the players' characters of some files."""
    from tracker import headless

    headless.begin_campaign(folder, [followed(f) or f for f in files or ()], rules, seed)


@app.command()
def run(
    source: Source,
    fight: FightOption = None,
    seed: Seed = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Answer each command with a line of JSON.")
    ] = False,
) -> None:
    """Run commands from standard input, one a line."""
    from tracker import headless

    session = open_source(source, seed, fight, keep=False)
    lines = io.TextIOWrapper(
        sys.stdin.buffer if sys.stdin else io.BytesIO(),
        encoding="utf-8-sig",
        errors="surrogateescape",
    )
    gc.enable()
    raise typer.Exit(headless.run(session, lines, as_json=as_json))


@app.command()
def replay(
    fight: Fight,
    as_text: Annotated[bool, typer.Option("--print", help="Print the log.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 if today's rules disagree with it.")
    ] = False,
    ascii: Ascii = False,
    light: Light = False,
) -> None:
    """Step through a logged fight."""
    session = resume(fight)
    if not (as_text or check):
        need_terminal()
        from tracker.terminal.replay_screen import ReplayScreen

        show_screen(lambda: ReplayScreen(session, way_out="quit"), ascii, light)
    from tracker import headless

    gc.enable()
    if as_text:
        headless.print_log(session)
    if check:
        raise typer.Exit(headless.check_log(session))


@app.command()
def check(scenarios: Annotated[list[str], typer.Argument(metavar="SCENARIO...")]) -> None:
    """Validate scenarios."""
    from tracker import headless

    gc.enable()
    raise typer.Exit(headless.check([followed(typed) or typed for typed in scenarios]))


@app.command()
def export(
    fight: Fight,
    to: Annotated[
        Format,
        typer.Option(
            case_sensitive=False, help="A report, the view as data, or the situation as a scenario."
        ),
    ],
    side: Side = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="A new file to write.")
    ] = None,
) -> None:
    """Write a fight as a report or a scenario."""
    from tracker import headless

    gc.enable()
    # The camp's own file gives the chronicle, even while the party is out.
    scene = resume(fight).present() if Path(fight).is_dir() else resume(fight)
    raise typer.Exit(headless.export(scene, to.value, side, output))


@app.command()
def simulate(
    source: Source,
    runs: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many.")] = 500,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Give the same runs again.")] = None,
    vary: Annotated[
        str | None,
        typer.Option(metavar="NAME=2..8", help="Try each number of one kind of fighter."),
    ] = None,
    save_typical: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep a typical run, as a new fight.")
    ] = None,
    save_worst: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the party's worst run.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    party: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Put this campaign's party in it.")
    ] = None,
) -> None:
    """Play a scenario, or a fight from where it stands, many times over."""
    from tracker.simulate.command import run_command

    keep = {"typical": save_typical, "worst": save_worst}
    gc.freeze()
    gc.enable()
    kept = {which: path for which, path in keep.items() if path}
    run_command(source, runs, seed, vary, kept, as_json, party)


@app.command("import")
def import_actors(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Exported actors.")],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="A new file to write.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file.")] = False,
) -> None:
    """Turn Foundry VTT's actors into a party or a bestiary."""
    from tracker import headless

    gc.enable()
    raise typer.Exit(headless.import_actors(files, output, replace=force))


@app.command()
def recover(
    fight: Fight,
    new: Annotated[Path, typer.Argument(metavar="NEW")],
    edited: Annotated[
        bool, typer.Option("--edited", help="Accept the changes that you made to it.")
    ] = False,
) -> None:
    """Copy the sound start of a damaged fight, or all of an edited one, to a new file."""
    from tracker import headless
    from tracker.scenario.bundle import locate

    raise typer.Exit(headless.recover(locate(fight), new, edited=edited))


@app.command()
def join(fight: Fight, side: Side = None, ascii: Ascii = False, light: Light = False) -> None:
    """Follow a fight live from a player's seat. With no side, a spectator's."""
    from tracker.access.files import seat_at
    from tracker.store.seating import seated

    seat = seat_at(path := _live(fight), side)
    need_terminal()
    from tracker.terminal.seat_screen import SeatScreen

    with seated(path, seat.side):
        show_screen(lambda: SeatScreen(seat), ascii, light, discreet=True)


@app.command()
def serve(
    fight: Fight,
    lan: Annotated[
        bool, typer.Option("--lan", help="Listen on the local network, not only on this machine.")
    ] = False,
    web_port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="The phones' port. By default this fight's last, 8642, or a free one.",
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="The SSH port. By default 2222, or a free one."
        ),
    ] = None,
    renew: Annotated[
        bool, typer.Option("--renew", help="Make new links, so that the old ones stop working.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the links as a line of JSON.")
    ] = False,
    no_phones: Annotated[bool, typer.Option("--no-phones", help="Serve SSH alone.")] = False,
    no_ssh: Annotated[bool, typer.Option("--no-ssh", help="Serve phones alone.")] = False,
    tethered: Annotated[bool, typer.Option("--tethered", hidden=True)] = False,
) -> None:
    """Let the players join from their phones, or over SSH."""
    import asyncio

    from tracker.serve import Options
    from tracker.serve import serve as run_servers

    if not tethered:
        move_old_files()
    session = resume(str(_live(followed(fight) or fight)))
    gc.enable()
    options = Options(lan, web_port, port, renew, as_json, tethered, not no_phones, not no_ssh)
    asyncio.run(run_servers(session, options))


def _live(fight: str) -> Path:
    from tracker.scenario.bundle import is_bundled, locate

    if is_bundled(path := locate(fight)):
        raise BadFile(fight, "is a logged example. Replay it, or play on from it first.")
    return path
