"""Healing rolls: getting the broken back on their feet, and saving the dying."""

from collections.abc import Iterable, Iterator
from typing import Self

from tracker.engine import turns
from tracker.engine.action import Choice
from tracker.engine.event import Event
from tracker.engine.events import ConditionEnded
from tracker.engine.rolling import succeeded
from tracker.model.base import FighterName
from tracker.model.errors import Bar, Code, Refusal
from tracker.model.fighter import THING
from tracker.rules.forbidden_lands.moves import harm, rolls
from tracker.rules.forbidden_lands.moves.deed import Deed
from tracker.rules.forbidden_lands.moves.harm import Injured
from tracker.rules.forbidden_lands.rolls import pools, reach
from tracker.rules.forbidden_lands.state.fight import Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import BROKEN, SLOW, TIME_UNITS, FLFighter

REVIVE, SAVE = "revive", "save"
CURES = {SAVE: "stop the lethal injury", REVIVE: "give back a point a success"}


class Tended(Event[FLFight], tag="tended"):
    """The healers who have had their try at a broken or a dying fighter changed."""

    name: FighterName
    healers: tuple[FighterName, ...] = ()
    dying: bool = False

    def apply(self, fight: FLFight) -> FLFight:
        if self.dying:
            return fight.change(self.name, save_tried_by=self.healers)
        return fight.change(self.name, treated_by=self.healers)


def cures(healer: FLFighter, patient: FLFighter) -> list[str]:
    """List what a healer can try for a patient, the most pressing first."""
    needed = [*([SAVE] if patient.dying else []), *([REVIVE] if patient.broken_in else [])]
    untried = [cure for cure in needed if healer.name not in _tried_by(patient, cure)]
    return untried if patient.present and patient.tactics != THING else []


def _tried_by(patient: FLFighter, cure: str) -> tuple[str, ...]:
    return patient.save_tried_by if cure == SAVE else patient.treated_by


def healing_test(healer: str, patient: FLFighter) -> pools.TestOf:
    tags = {"oneself": patient.name == healer}
    return pools.of_skill("healing", "treat", reach.HELPED, tags=tags, target=patient)


def rescue(fight: FLFight, patient: FLFighter, healers: Iterable[FLFighter]) -> "Treat | None":
    """Find the best healer's try at saving a dying fighter, if any of them can make one."""
    ranked = sorted(healers, key=lambda each: -each.stats.get("healing", 0))
    tries = (Treat(each.name, patient.name, SAVE) for each in ranked if patient.dying)
    return next((save for save in tries if save in Treat.legal(fight, save.name)), None)


def renew_tries(before: FLFight, ctx: Context, fighter: FLFighter) -> None:
    """Forget the tries at one who is no longer broken, or whose lethal injuries have changed."""
    name = fighter.name
    if fighter.treated_by and not fighter.broken_in:
        ctx.emit(Tended(name=name))
    was = before.fighter(name) if before.holds(name) else fighter
    if fighter.save_tried_by and len(fighter.dying) != len(was.dying):
        ctx.emit(Tended(name=name, dying=True))


class Treat(
    Deed,
    usage="treat A B [revive|save] [roll=N]",
    summary="Roll Healing for the broken or the dying",
    cost=SLOW,
    options=("roll",),
    rolls=True,
):
    """A try at getting an ally up, or at saving their life. After the end it takes no turn."""

    TOLD = "treats"
    patient: FighterName
    cure: str

    @classmethod
    def barred(cls, fight: FLFight, name: str) -> Bar | None:
        if not fight.ended:
            return super().barred(fight, name)
        fighter = fight.fighter(name)
        reason = cls.unfit(fight, fighter) or (not fighter.standing and f"{name} cannot act.")
        return Bar(Code.CANNOT_ACT, reason) if reason else None

    @classmethod
    def check(cls, ctx: Context, name: str) -> None:
        if ctx.fight.ended:
            turns.refuse(ctx, name, cls.barred(ctx.fight, name))
        else:
            super().check(ctx, name)

    @classmethod
    def ways(cls, fight: FLFight, name: str) -> Iterator[Self]:
        """List the tries left at allies in the zone, and at oneself if up and dying."""
        healer = fight.fighter(name)
        for ally in (f for f in fight.fighters if f.name != name or f.standing):
            if ally.side == healer.side and (fight.ended or ally.zone == healer.zone):
                yield from (cls(name, ally.name, cure) for cure in cures(healer, ally))

    @classmethod
    def read(cls, ctx: Context, name: str) -> Self:
        fight, offered = ctx.fight, {way.patient for way in cls.ways(ctx.fight, name)}
        if not (offered or ctx.unread):
            message = f"{name} has no try left at any broken or dying ally in this zone."
            raise Refusal(Code.NOTHING_TO_DO, message)
        choices = [
            Choice(f.name, "dying" if f.dying else "broken", listed=f.name in offered)
            for f in fight.fighters
        ]
        title = f"Whom does {name} treat?"
        picked = ctx.pick("fighter", title, choices, skip_if_sole=True, must_type=True)
        patient = fight.fighter(picked)
        if patient.dead or not (patient.broken_in or patient.dying):
            state = "dead" if patient.dead else "neither broken nor dying. heal gives back points"
            raise Refusal(Code.NOTHING_TO_DO, f"{patient.name} is {state}.")
        open_ = cures(fight.fighter(name), patient) or [SAVE if patient.dying else REVIVE]
        choices = [Choice(cure, does, listed=cure in open_) for cure, does in CURES.items()]
        title = f"What does {name} try?"
        cure = ctx.pick("cure", title, choices, default=open_[0], skip_if_sole=True)
        return cls(name, patient.name, cure)

    def label(self, besides: str = "") -> str:
        return self.cure if self.patient == besides else f"{self.cure} {self.patient}"

    def detail(self, fight: FLFight) -> str:
        return CURES[self.cure]

    def play(self, ctx: Context) -> None:
        name, cure, patient = self.name, self.cure, ctx.fight.fighter(self.patient)
        if not (patient.dying if cure == SAVE else patient.broken_in):
            state = "dying" if cure == SAVE else "broken"
            raise Refusal(Code.NOTHING_TO_DO, f"{patient.name} is not {state}.")
        if name in _tried_by(patient, cure):
            told = f"{name} has had their one try to {cure} {patient.name}."
            ctx.forbid(Code.AGAINST_RULES, told)
        if patient.zone != ctx.fight.fighter(name).zone and not ctx.fight.ended:
            ctx.forbid(Code.OUT_OF_RANGE, f"{patient.name} is in another zone. Go there first.")
        title = f"{name} rolls Healing to {cure} {patient.name}"
        test, roll = rolls.roll(ctx, name, title, healing_test(name, patient), speed=self.ROW.cost)
        self.spend(ctx, test.modifiers, target=patient.name, outcome=rolls.verdict(test, roll))
        rolls.record(ctx, cure, test, roll, target=patient.name)
        healers = tuple(dict.fromkeys((*_tried_by(patient, cure), name)))
        ctx.emit(Tended(name=patient.name, healers=healers, dying=cure == SAVE))
        if roll.successes >= test.needs:
            take_effect(ctx, cure, patient.name, roll.successes - test.needs + 1)
            succeeded(ctx, test.modifiers)


def take_effect(ctx: Context, cure: str, name: str, points: int) -> None:
    patient = ctx.fight.fighter(name)
    if cure == SAVE and patient.dying:
        injury = min(patient.dying, key=lambda each: (TIME_UNITS.index(each.unit), each.limit))
        place = patient.injuries.index(injury)
        ctx.emit(Injured(name=name, place=place, injury=injury.replace(limit=None), how="treated"))
    elif cure == REVIVE:
        # After a push they may be up already, and the rest goes where the least is left.
        lowest = min(patient.damage, key=lambda key: patient.left(key) or 0, default="")
        harm.restore(ctx, name, next(iter(patient.broken_in), lowest), points)
        if patient.has(BROKEN):
            ctx.emit(ConditionEnded(name=name, condition=BROKEN))
