"""What a team has not used, and letting it lapse."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Self

from tracker.engine.action import Choice
from tracker.engine.event import Event, Lines
from tracker.model import names
from tracker.model.base import FighterName, GroupName, Term
from tracker.model.errors import Code, Refusal
from tracker.model.visibility import GMOnly
from tracker.rules.burning_wheel.moves.movers import FighterMove, is_seated, pick_mover
from tracker.rules.burning_wheel.rolls import reach
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import TIE, BWFighter
from tracker.views.log import arithmetic
from tracker.views.text import dim, line

AT_A_VOLLEY = ("margin", "shots", "steel", "wounds")
SHOTS = ("shots", "early-shots")
LABELS = {"move": "stay here", "margin": "buy nothing more", **dict.fromkeys(SHOTS, "hold fire")}


class Lapsed(Event[BWFight], tag="lapsed"):
    """What a team had not used was lost."""

    team: GroupName
    kinds: tuple[Term, ...]
    text: Annotated[str, GMOnly]
    member: FighterName | None = None
    """The one fighter whose shots these were."""

    def apply(self, fight: BWFight) -> BWFight:
        def emptied(fighter: BWFighter) -> BWFighter:
            left = fighter.pending
            if "shots" in self.kinds:
                # One who holds fire also declines any shot that was bought for whoever takes it.
                declines = bool(self.member and fight.team(self.team).shots)
                left = left.replace(shots=(), aim={}, bought_shot=left.bought_shot or declines)
            if "early-shots" in self.kinds:
                left = left.replace(shots=tuple(s for s in left.shots if not s.before_move))
            if "steel" in self.kinds:
                left = left.replace(owes_steel=False)
            return fighter.replace(pending=left)

        if self.member:
            return fight.change_all([self.member], emptied)
        fight = fight.change_all((fighter.name for fighter in fight.members(self.team)), emptied)
        wiped = {"margin": ("margins", {}), "shots": ("shots", {}), "move": ("may_move", False)}
        return fight.change_team(self.team, **dict(wiped[k] for k in self.kinds if k in wiped))

    def describe(self, fight: BWFight) -> Lines:
        whose = f"{self.member} lets" if self.member else f"{self.team} let"
        if self.kinds == ("move",):
            yield arithmetic(dim(f"{self.team} stay where they are."))
        else:
            yield line(dim(f"{whose} lapse {self.text}."))

    def overheard(self, fight: BWFight, *, own: bool) -> Lines:
        # What a whole team had left could tell of a hidden member.
        return [line(dim(f"{self.member} holds fire."))] if own and self.member else ()


def has_any(fight: BWFight, name: str) -> bool:
    """Say whether a team may have anything left that a volley wipes."""
    team, left = fight.team(name), (fighter.pending for fighter in fight.standing(name))
    return bool(team.margins or team.shots) or any(
        each.shots or each.aim or each.owes_steel or each.hits for each in left
    )


def of_team(fight: BWFight, name: str, member: str | None = None) -> dict[str, str]:
    """Word each kind of thing that the team has left, or the shots of one `member`."""
    team, members = fight.team(name), [fight.fighter(member)] if member else fight.standing(name)
    unassigned = 0 if member and members[0].pending.bought_shot else sum(team.shots.values())
    owed = [
        shot
        for fighter in members
        for shot in fighter.pending.shots
        if shot.why != TIE or not reach.out_of_reach(fight, fighter, shot.against or "", shot)
    ]

    def some(number: int, noun: str) -> str:
        return names.counted(number, noun) if number else ""

    def of(noun: str, whose: Iterable[str]) -> str:
        return f"{noun} of {listed}" if (listed := names.listing(whose)) else ""

    aim = sum(sum(fighter.pending.aim.values()) for fighter in members)
    shots = (
        some(len(owed) + unassigned, "unfired shot"),
        f"{aim}D of aim" if aim else "",
    )
    found = {
        "move": "the move to another zone" if team.may_move else "",
        "margin": some(sum(fight.margins(name).values()), "unspent success"),
        "shots": ", ".join(filter(None, shots)),
        "early-shots": some(sum(shot.before_move for shot in owed), "unfired shot"),
        "steel": of("the Steel test", (s.name for s in members if s.pending.owes_steel)),
        "wounds": of("the unnamed wound", (s.name for s in members if s.pending.hits)),
    }
    return {kind: text for kind, text in found.items() if text and (kind in SHOTS or not member)}


def lapsing(
    fight: BWFight, team: str, kinds: Sequence[str], member: str | None = None
) -> Iterator[Lapsed]:
    if left := {kind: text for kind, text in of_team(fight, team, member).items() if kind in kinds}:
        yield Lapsed(team=team, kinds=tuple(left), text=names.listing(left.values()), member=member)


def lapse(ctx: Context, name: str, kinds: Sequence[str]) -> None:
    team, member = _whose(ctx.fight, name)
    for event in lapsing(ctx.fight, team, kinds, member):
        ctx.emit(event)


def _whose(fight: BWFight, name: str) -> tuple[str, str | None]:
    return (name, None) if fight.members(name) else (fight.fighter(name).team_name, name)


def holder(fight: BWFight, fighter: BWFighter) -> str:
    """Name who can give up a fighter's shots. At seats, nobody does that for another."""
    team = fighter.team_name
    apart = is_seated(fight, team) and sum(not each.hidden for each in fight.members(team)) > 1
    return fighter.name if apart else team


class Pass(
    FighterMove,
    usage="pass TEAM|NAME move|margin|shots|early-shots",
    summary="Give up what a team has left, or one fighter's shots",
):
    """A team goes without something, or one fighter holds their fire."""

    kind: str

    @classmethod
    def names_of(cls, fighter: BWFighter) -> Iterable[str]:
        return fighter.team_name, fighter.name

    @classmethod
    def ways(cls, fight: BWFight, name: str) -> Iterable[Self]:
        team, member = _whose(fight, name)
        holds = name in {
            holder(fight, s) for s in fight.standing(team) if s.name == name or not member
        }
        left = (kind for kind in of_team(fight, team, member) if kind in LABELS)
        return (cls(name, kind) for kind in left if holds or kind not in SHOTS)

    @classmethod
    def who(cls, ctx: Context) -> str:
        return pick_mover(ctx, "Which team passes?", ctx.fight.teams)

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        left = of_team(ctx.fight, *_whose(ctx.fight, name))
        if not (choices := [Choice(kind, text) for kind, text in left.items() if kind in LABELS]):
            raise Refusal(Code.NOTHING_TO_DO, f"There is nothing left for {name} to give up.")
        move = cls(name, ctx.pick("leftover", f"What goes unused, for {name}?", choices))
        if ctx.seat and not ctx.fight.holds(name) and move not in cls.ways(ctx.fight, name):
            raise Refusal(Code.NOT_ALLOWED, "Each fighter holds their own fire: pass NAME shots.")
        return move

    def play(self, ctx: Context) -> None:
        lapse(ctx, self.name, [self.kind])

    def label(self, besides: str = "") -> str:
        return LABELS[self.kind] + " before the move" * (self.kind == "early-shots")

    def detail(self, fight: BWFight) -> str:
        return f"gives up {of_team(fight, *_whose(fight, self.name))[self.kind]}"
