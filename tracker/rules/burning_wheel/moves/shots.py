"""Who has a shot, whom it is at, and taking cover in its place."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Self

from tracker.effects.modifiers import Modifiers, always, lasting
from tracker.engine.action import Choice
from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.model import names
from tracker.model.base import FighterName, GroupName, Term
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.memo import per_object
from tracker.model.visibility import Public
from tracker.rules.burning_wheel.moves.movers import FighterMove, TeamMove, is_free, is_seated
from tracker.rules.burning_wheel.rolls import reach
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BOUGHT, FREE, TIE, BWFighter, Shot
from tracker.rules.burning_wheel.views.words import team_span
from tracker.views.text import line, percent


class ShotsOwed(Event[BWFight], tag="shots-owed", heard=Public):
    """A team's members were given shots."""

    team: GroupName
    members: tuple[FighterName, ...]
    shot: Shot
    count: int
    because: Term
    cover_only: bool = False
    """They tied out of reach, so they can take cover but not shoot."""
    extra: bool = False
    """An ability gave them."""

    def apply(self, fight: BWFight) -> BWFight:
        def owing(fighter: BWFighter) -> BWFighter:
            return fighter.with_pending(
                shots=fighter.pending.shots + (self.shot,) * self.count,
                had_extra=fighter.pending.had_extra or self.extra,
            )

        return fight.change_all(self.members, owing)

    def describe(self, fight: BWFight) -> Lines:
        """Word who gets shots: the team, or only those of it who can fire them."""
        steady = {fighter.name for fighter in fight.members(self.team) if fighter.steady}
        whole, one = steady <= {*self.members} and not self.extra, len(self.members) == 1
        whom = team_span(fight, self.team) if whole else names.listing(names.abridged(self.members))
        if self.cover_only:
            return [line(whom, f" may take cover {self.because}.")]
        what = "a shot or cover" if self.shot.why == TIE else names.counted(self.count, "free shot")
        gets = f" gets {what}" if one and not whole else f" get {what} each"
        at = f" at {self.shot.against}" if self.shot.against and len(fight.teams) > 2 else ""
        when = ", before the move" if self.shot.before_move else ""
        return [line(whom, f"{gets}{at} {self.because}{when}.")]


class TookCover(Event[BWFight], tag="took-cover", heard=Public):
    """A fighter took cover in place of a tie's shot."""

    name: FighterName

    def apply(self, fight: BWFight) -> BWFight:
        shots = tuple(shot for shot in fight.fighter(self.name).pending.shots if shot.why != TIE)
        return fight.change_pending(self.name, shots=shots, took_cover=True)

    def describe(self, fight: BWFight) -> Lines:
        yield line(who(fight, self.name), " takes cover: +1 Ob against missiles.")


class TargetPicked(Event[BWFight], tag="target-picked", heard=Public):
    """A leader picked which of the team an enemy's next shot is at."""

    target: FighterName
    name: FighterName

    def apply(self, fight: BWFight) -> BWFight:
        return fight.change_pending(self.name, target=self.target)

    def describe(self, fight: BWFight) -> Lines:
        yield line(who(fight, self.name), " is to aim at ", who(fight, self.target), ".")


def unable(fighter: BWFighter) -> str | None:
    """Say why this fighter cannot attack anyone in this volley, if so."""
    weapon = fighter.weapon
    if not fighter.standing:
        return f"{fighter.name} is out of the fight."
    if fighter.pending.shaken:
        return f"{fighter.name} is hesitating, and cannot attack."
    if fighter.pending.rolled_with not in (None, weapon.name):
        return f"{fighter.name} changed weapon after the roll. That counts from the next volley."
    if (missiles := weapon.ammunition) and not fighter.resource(missiles):
        return f"{fighter.name} has no {missiles} left."
    return None


def owed(fight: BWFight, fighter: BWFighter, enemy: str) -> list[Shot]:
    """List the fighter's shots against this enemy, in the order that wastes least."""
    own = [shot for shot in fighter.pending.shots if shot.against in (enemy, None)]
    if own[1:]:
        own.sort(key=lambda s: (not s.before_move, not (s.against or s.in_melee), s.why == BOUGHT))
    unassigned = not fighter.pending.bought_shot and fight.team(fighter.team_name).shots.get(enemy)
    return [*own, Shot.shared(why=BOUGHT, against=enemy)] if unassigned else own


def ready_shot(fight: BWFight, fighter: BWFighter, enemy: str) -> Shot | None:
    for shot in () if unable(fighter) else owed(fight, fighter, enemy):
        if not reach.out_of_reach(fight, fighter, enemy, shot):
            return shot
    return None


def ready_shots(fight: BWFight, fighter: BWFighter) -> dict[str, Shot]:
    """Give the next shot against each enemy team. Any before the move hide the others."""
    if not (fighter.pending.shots or fight.team(fighter.team_name).shots):
        return {}
    early: dict[str, Shot] = {}
    found: dict[str, Shot] = {}
    for enemy in fight.enemies(fighter.team_name):
        if shot := ready_shot(fight, fighter, enemy):
            (early if shot.before_move else found)[enemy] = shot
    return early or found


def shooters(fight: BWFight, *, early: bool = False) -> list[BWFighter]:
    return _shooters(fight)[early]


@per_object
def _shooters(fight: BWFight) -> tuple[list[BWFighter], list[BWFighter]]:
    """List those who have a shot ready, and those of them whose shot comes before the move."""
    every, early = [], []
    pooled = any(map(attrgetter("shots"), fight.team_states))
    for fighter in fight.fighters:
        if (pooled or fighter.pending.shots) and (ready := ready_shots(fight, fighter)):
            every.append(fighter)
            if next(iter(ready.values())).before_move:
                early.append(fighter)
    return every, early


def prospect(fight: BWFight, fighter: BWFighter, enemy: str) -> str:
    """Word what a shot would take, such as "4D at Ob 2–3"."""
    shot = ready_shot(fight, fighter, enemy)
    obs = {reach.attack(fight, fighter, enemy, foe, shot).ob.total for foe in fight.standing(enemy)}
    span = "–".join(map(str, sorted({min(obs), max(obs)})))
    return f"{reach.attack(fight, fighter, enemy, None, shot).pool.size} at Ob {span}"


def targets(fight: BWFight, fighter: BWFighter) -> list[BWFighter]:
    """List the enemies whom the fighter's next shot could be at. A seat needs one that it sees."""
    foes = [foe for enemy in ready_shots(fight, fighter) for foe in fight.standing(enemy)]
    seated = is_seated(fight, fighter.team_name)
    return [foe for foe in foes if not (seated and foe.hidden)] or foes


def settled_target(fight: BWFight, fighter: BWFighter) -> BWFighter | None:
    """Find the target of the next shot, if the other leader has picked one or has no choice."""
    possible = targets(fight, fighter)
    in_view = [foe for foe in possible if not foe.hidden]
    picked = next((foe for foe in possible if foe.name == fighter.pending.target), None)
    return picked or (in_view[0] if len(in_view) == 1 else None)


def awaiting_targets(fight: BWFight) -> list[BWFighter]:
    """List the shooters who play from a seat, and wait for the other leader's pick."""
    ready = shooters(fight, early=True) or shooters(fight)
    return [s for s in ready if is_seated(fight, s.team_name) and not settled_target(fight, s)]


class Target(
    TeamMove,
    usage="target TEAM A B",
    summary="As the other leader, pick whom a seat's fighter aims at",
    menu=False,
):
    """A team says which of its members takes an enemy's next shot."""

    ASKS = "Which team is shot at?"

    shooter: FighterName
    target: FighterName = ""

    @classmethod
    def due(cls, fight: BWFight) -> list[str]:
        aiming = awaiting_targets(fight) or shooters(fight)
        return [enemy for fighter in aiming for enemy in ready_shots(fight, fighter)]

    @classmethod
    def ways(cls, fight: BWFight, name: str) -> Iterable[Self]:
        pairs = ((s, foe) for s in awaiting_targets(fight) for foe in targets(fight, s))
        return (cls(name, s.name, foe.name) for s, foe in pairs if foe.team_name == name)

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight = ctx.fight
        # A shot whose dice have fallen keeps its target.
        if not (ready := [s for s in shooters(fight) if is_free(fight, s)]):
            raise Refusal(Code.NOT_NOW, "Nobody has a shot to aim.")
        waiting = awaiting_targets(fight) or ready
        aiming = [
            Choice(s.name, listed=s in waiting) for s in ready if name in ready_shots(fight, s)
        ]
        shooter = ctx.pick("shooter", "By whom?", aiming, skip_if_sole=True)
        possible = targets(fight, fight.fighter(shooter))
        choices = [
            Choice(s.name, sketch_of(fight, shooter, s.name), listed=s in possible)
            for s in fight.standing(name)
        ]
        title = f"{leaders(fight, [name])} whom {shooter} aims at."
        target = ctx.pick("target", title, choices, skip_if_sole=True, must_type=True)
        if fight.fighter(target).hidden and fight.fighter(target) not in possible:
            why = f"{shooter}'s seat cannot see {target}. Type reveal first, or shoot for them."
            raise Refusal(Code.BAD_TARGET, why)
        return cls(name, shooter, target)

    def play(self, ctx: Context) -> None:
        ctx.emit(TargetPicked(name=self.shooter, target=self.target))

    def label(self, besides: str = "") -> str:
        return f"{self.target} takes the attack of {self.shooter}"


def grant_extra(ctx: Context, modifiers: Modifiers) -> None:
    """Give the further shots of the abilities that applied, at most once in a volley."""
    if not modifiers.applied:
        return
    fight, fighter = ctx.fight, ctx.fight.fighter(modifiers.roll.fighter.name)
    own = (each for each in modifiers.applied if each.owner == fighter.name)
    count, shot = sum(each.ability.actions * each.times for each in own), Shot.shared(why=FREE)
    if not count or fighter.pending.had_extra or unable(fighter):
        return
    team, why = fighter.team_name, "for an ability"
    if any(not reach.out_of_reach(fight, fighter, enemy, shot) for enemy in fight.enemies(team)):
        one = (fighter.name,)
        ctx.emit(ShotsOwed(team=team, members=one, shot=shot, count=count, because=why, extra=True))


def grant_standing_extras(ctx: Context) -> None:
    """Give the further shots that abilities give in every volley."""
    if any(ability.actions for ability in ctx.fight.abilities):
        for fighter in (s for s in ctx.fight.fighters if lasting(ctx.fight, s, "actions")):
            grant_extra(ctx, always(ctx.fight, fighter))


def next_attack(fight: BWFight, name: str, target: str) -> Test:
    fighter, foe = fight.fighter(name), fight.fighter(target)
    shot = ready_shot(fight, fighter, foe.team_name)
    return reach.attack(fight, fighter, foe.team_name, foe, shot)


def sketch_of(fight: BWFight, name: str, target: str) -> str:
    """Word the chance and the Ob of a fighter's next shot at one target."""
    test = next_attack(fight, name, target)
    ob, chance = f"Ob {test.ob.total} = {test.ob}", test.chance
    return ob if chance is None else f"{percent(chance)} · {ob}"


def leaders(fight: BWFight, teams: list[str]) -> str:
    if len(teams) == 1:
        return f"{fight.leader(teams[0]).name}, leading {teams[0]}, picks"
    return f"The leaders of {names.listing(teams)} pick"


def may_take_cover(fighter: BWFighter) -> bool:
    return fighter.steady and any(shot.why == TIE for shot in fighter.pending.shots)


class Cover(FighterMove, usage="cover NAME", summary="After a tie, take cover instead of shooting"):
    """A fighter takes cover in place of a tie's shot."""

    @classmethod
    def barred(cls, fight: BWFight, name: str) -> Bar | None:
        why = f"{name} can take cover only after a tie, in place of the tie's shot."
        return None if may_take_cover(fight.fighter(name)) else Bar(Code.NOT_NOW, why)

    @classmethod
    def who(cls, ctx: Context) -> str:
        every = ctx.fight.fighters
        listed = [*filter(may_take_cover, every)] or [s for s in every if s.standing]
        choices = [Choice(s.name, s.team_name, listed=s in listed) for s in every]
        title = "Who takes cover instead of shooting?"
        return ctx.pick("fighter", title, choices, skip_if_sole=True, must_type=True)

    def play(self, ctx: Context) -> None:
        ctx.emit(TookCover(name=self.name))

    def label(self, besides: str = "") -> str:
        return "take cover"

    def detail(self, fight: BWFight) -> str:
        return "+1 Ob to shoot them, instead of the tie's shot"


def cover_choices(fight: BWFight, among: Iterable[BWFighter]) -> list[Choice]:
    moves = (Cover(fighter.name) for fighter in among if may_take_cover(fighter))
    return [Choice(f"{m.name} takes cover", m.detail(fight), instead=m.action) for m in moves]
