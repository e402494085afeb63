"""Making a shot or a strike."""

from collections.abc import Iterable
from typing import Self

from tracker.engine import rolling
from tracker.engine.action import Action, Choice
from tracker.engine.event import Lines, Scores, attack_scores
from tracker.engine.log import who
from tracker.engine.roll_events import ResourceSet
from tracker.model import names
from tracker.model.base import FighterName, Term
from tracker.model.errors import Code, Refusal
from tracker.model.memo import Lazy
from tracker.rules.burning_wheel.moves import hits, leftovers, shots
from tracker.rules.burning_wheel.moves.leftovers import Pass
from tracker.rules.burning_wheel.moves.movers import FighterMove, is_free, is_seated
from tracker.rules.burning_wheel.rolls import artha, asking, reach
from tracker.rules.burning_wheel.rolls.dice import Pool, obstacle
from tracker.rules.burning_wheel.rolls.marks import Rolled, added
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BWFighter, Shot
from tracker.rules.burning_wheel.views.words import worked_out
from tracker.views.log import arithmetic
from tracker.views.text import Span, dim, line

OWN_DICE = ("roll", "die", "at", *asking.OPTIONS)
OPTIONS = (*OWN_DICE, "block", hits.FIGURES, *hits.OPTIONS)


class Attacked(Rolled, tag="attacked"):
    """A fighter shot or struck at another."""

    target: FighterName
    weapon: Term
    melee: bool
    shot: Shot | None
    """The shot that it used up, or None when the GM allowed it."""
    hit: bool
    known_pool: Pool | None = None
    """The pool without the help of any hidden fighter, where that differs."""

    def apply(self, fight: BWFight) -> BWFight:
        fight = after_shot(fight, self.name, fight.fighter(self.target).team_name, self.shot)
        return super().apply(fight)

    def counted(self) -> Scores:
        return attack_scores(self.name, self.target, self.hit)

    @property
    def verb(self) -> str:
        """At extreme range, melee is a skirmisher's dash in and out again."""
        if not self.melee:
            return "shoots"
        return "darts in" if ranges.EXTREME in dict(self.ob.parts) else "strikes"

    def describe(self, fight: BWFight) -> Lines:
        kind = dim(f" ({self.weapon}, {self.shot.why})" if self.shot else f" ({self.weapon})")
        result = Span("hit", "accent strong") if self.hit else "miss"
        target = who(fight, self.target)
        yield line(who(fight, self.name), f" {self.verb} at ", target, ": ", result, kind)
        yield from worked_out(self.roll, self.ob, self.helpers)

    def overheard(self, fight: BWFight, *, own: bool) -> Lines:
        if own and not self.melee:
            yield from self.describe(fight)
            return
        yield line(f"{self.name} {self.verb} at {self.target}: {'hit' if self.hit else 'miss'}.")
        if own:
            # A count of the dice that fell could show a hidden helper.
            pool, got = self.known_pool or self.roll.pool, self.roll.successes
            yield arithmetic(obstacle(self.ob))
            yield arithmetic(pool.explained(), f": {names.counted(got, 'success')}")


def after_shot(fight: BWFight, name: str, enemy: str, shot: Shot | None) -> BWFight:
    """Use up a fighter's shot at an enemy team, and the aim that went with it."""
    shooter = fight.fighter(name)
    shots, bought = list(shooter.pending.shots), shooter.pending.bought_shot
    if shot in shots:
        shots.remove(shot)
    elif shot:
        team = fight.team(shooter.team_name)
        fight, bought = fight.change_team(team.name, shots=added(team.shots, enemy, -1)), True
    if aim := shooter.pending.aim:
        aim = {team: dice for team, dice in aim.items() if team != enemy}
    spent = shooter.with_pending(shots=tuple(shots), aim=aim, bought_shot=bought, target=None)
    return fight.with_fighter(spent)


class Shoot(
    FighterMove,
    usage="shoot A B [roll=N] [die=N] [at=PLACE] [block=N] [armour=N] [ones=N]",
    summary="Fire a shot, or strike",
    called="attack",
    key="f",
    options=OPTIONS,
    own_dice=OWN_DICE,
    rolls=True,
    after_dice=(*artha.OPTIONS, "die"),
    applies=lambda fight: fight.fighters,
):
    """One fighter's shot or strike."""

    target: FighterName

    @classmethod
    def ways(cls, fight: BWFight, name: str) -> Iterable[Self]:
        fighter = fight.fighter(name)
        if not is_seated(fight, fighter.team_name):
            return [cls(name, foe.name) for foe in shots.targets(fight, fighter)]
        settled = shots.settled_target(fight, fighter)
        return [cls(name, settled.name)] if settled and is_free(fight, fighter) else []

    @classmethod
    def who(cls, ctx: Context) -> str:
        fight, early = ctx.fight, shots.shooters(ctx.fight, early=True)
        ready = {fighter.name: fighter for fighter in early or shots.shooters(fight)}
        # What each shot would take is slow to work out, and a typed name has no use for it.
        choices = [Choice(n, "" if ctx.unread else _next_shot(fight, s)) for n, s in ready.items()]
        choices += shots.cover_choices(fight, ready.values())
        for name in dict.fromkeys(leftovers.holder(fight, each) for each in ready.values()):
            label = f"{name} {'hold their' if fight.members(name) else 'holds'} fire"
            give_up = Pass(name, "early-shots" if early else "shots")
            choices.append(Choice(label, instead=give_up.action))
        others = (fighter for fighter in fight.fighters if fighter.name not in ready)
        choices += (Choice(s.name, "no shot owed", listed=s.standing and not ready) for s in others)
        teams = list(dict.fromkeys(fighter.team_name for fighter in ready.values()))
        title = f"{shots.leaders(fight, teams)} who shoots." if teams else "Who shoots?"
        return ctx.pick(
            "fighter", title, choices, assume=ctx.selected, skip_if_sole=True, must_type=True
        )

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight, fighter = ctx.fight, ctx.fight.fighter(name)
        seat = ctx.seat and not _is_loosed(ctx)
        ready, settled = shots.ready_shots(fight, fighter), shots.settled_target(fight, fighter)
        teams = list(ready) or fight.enemies(fighter.team_name)
        title = f"{shots.leaders(fight, teams)} whom {name} aims at."
        if seat and ready and not settled:
            raise Refusal(Code.NOT_ALLOWED, f"{title} Wait for that.")
        choices = []
        for other in fight.fighters:
            listed = other.standing and other.team_name in teams
            sketch = shots.sketch_of(fight, name, other.name) if listed and not ctx.unread else ""
            choices.append(Choice(other.name, sketch, listed=listed))
        assume = settled.name if settled and (seat or fighter.pending.target) else None
        target = ctx.pick(
            "target", title, choices, assume=assume, skip_if_sole=bool(ready), must_type=True
        )
        if seat and settled and target != settled.name:
            raise Refusal(Code.NOT_ALLOWED, f"{name} is to aim at {settled.name}.")
        return cls(name, target)

    def play(self, ctx: Context) -> None:
        fight = ctx.fight
        fighter, target = fight.fighter(self.name), fight.fighter(self.target)
        if target.side == fighter.side:
            why = f"{self.name} and {self.target} are on one side. For friendly fire, use wound."
            raise Refusal(Code.BAD_TARGET, why)
        enemy = target.team_name
        if (shot := shots.ready_shot(fight, fighter, enemy)) is None:
            shot = next(iter(shots.owed(fight, fighter, enemy)), None)
            if reason := shots.unable(fighter):
                ctx.forbid(Code.CANNOT_ACT, reason)
            elif reason := reach.out_of_reach(fight, fighter, enemy, shot):
                ctx.forbid(Code.OUT_OF_RANGE, reason)
            else:
                buy = Action.of("spend", fighter.team_name, "shot")
                reason = f"{self.name} has no shot against {enemy}. Buy one from a margin: {buy}."
                ctx.forbid(Code.NO_ACTION_LEFT, reason)
        if not (target.standing or _is_loosed(ctx)):
            ctx.forbid(Code.BAD_TARGET, f"{self.target} is already out of the fight.")
        attack(ctx, fighter, target, shot)

    def detail(self, fight: BWFight) -> str:
        return shots.sketch_of(fight, self.name, self.target)


def _is_loosed(ctx: Context) -> bool:
    """Say whether the shot's dice fell earlier. It then keeps its target, even a fallen one."""
    return ctx.resumed and bool(ctx.dice.kept or "roll" in ctx.options)


def _next_shot(fight: BWFight, fighter: BWFighter) -> str:
    enemy, shot = next(iter(shots.ready_shots(fight, fighter).items()))
    return f"{fighter.weapon.name}, {shots.prospect(fight, fighter, enemy)} · {shot.why}"


def attack(ctx: Context, fighter: BWFighter, target: BWFighter, shot: Shot | None) -> None:
    """Roll a shot or a strike that has been allowed, and resolve any hit."""
    name, weapon = fighter.name, fighter.weapon

    def work_out(fight: BWFight) -> Test:
        foe = fight.fighter(target.name)
        return reach.attack(fight, fight.fighter(name), foe.team_name, foe, shot)

    known = _known_pool(ctx.fight, fighter, target, shot)
    title = f"{name} {'strikes' if weapon.melee else 'shoots'} at {target.name}"
    keys = Lazy(hits.location_key, ctx, target)
    hits.aimed_at(ctx)
    test, roll = asking.make(
        ctx, name, title, work_out, tweaks=keys, has_damage=True, with_die=not weapon.melee
    )
    miss = f"{name} misses {target.name}."
    test, roll = artha.follow_up(
        ctx, test, roll, "", lambda got: miss if got < test.ob.total else None
    )
    extra = roll.successes - test.ob.total
    ctx.emit(
        Attacked.of(
            ctx.fight,
            test,
            roll,
            known,
            hit=extra >= 0,
            known_pool=known,
            target=target.name,
            weapon=weapon.name,
            melee=weapon.melee,
            shot=shot,
        )
    )
    if weapon.ammunition and (had := ctx.fight.fighter(name).resource(weapon.ammunition)):
        ctx.emit(
            ResourceSet(name=name, what=weapon.ammunition, change=-1, left=had - 1, routine=had > 1)
        )
    if extra >= 0:
        # Whoever let the tracker roll the shot has no use for a prompt about one more die.
        hits.land(ctx, test.modifiers, extra, ask=roll.faces is None)
        rolling.succeeded(ctx, test.modifiers)
    shots.grant_extra(ctx, test.modifiers)


def _known_pool(
    fight: BWFight, fighter: BWFighter, target: BWFighter, shot: Shot | None
) -> Pool | None:
    if fighter.hidden or target.hidden or (in_view := fight.without_hidden()) is fight:
        return None
    known, whole = (
        reach.attack(each, fighter, target.team_name, target, shot).pool
        for each in (in_view, fight)
    )
    return None if known == whole else known
