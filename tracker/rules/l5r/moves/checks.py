"""Making a check, with the table's dice or ours, and what any check entails."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Self

from tracker.effects.modifiers import NOTHING, Modifiers, has_any, price, unaffordable
from tracker.effects.tally import Tally
from tracker.engine import resources
from tracker.engine.action import Tweak
from tracker.engine.after_roll import left_open
from tracker.engine.changes import holding
from tracker.engine.context import AUTO
from tracker.engine.event import AnyEvent, Event, Lines, Terms
from tracker.engine.events import ConditionEnded
from tracker.engine.rolling import MAIN, Prospect, RollPrompt, make_roll, prefix_of, succeeded
from tracker.engine.words import whole_number
from tracker.model import names
from tracker.model.abilities import Ability, Adjustment
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.model.memo import Lazy
from tracker.model.name_lists import match_list
from tracker.model.visibility import OwnerOnly
from tracker.rules.l5r.moves import tracks
from tracker.rules.l5r.rolls import choosing, dice, pools
from tracker.rules.l5r.rolls.choosing import Chooser
from tracker.rules.l5r.rolls.dice import INITIATIVE, RING, Check, Die, Pool
from tracker.rules.l5r.rolls.keeping import Keeper
from tracker.rules.l5r.rolls.pools import Attempt, Test
from tracker.rules.l5r.state.conditions import BLEEDING, EVASIVE, UNBALANCED
from tracker.rules.l5r.state.fight import Context, L5RFight
from tracker.rules.l5r.state.fighter import L5RFighter
from tracker.rules.l5r.state.grid import DANGEROUS
from tracker.rules.l5r.state.pending import Spare
from tracker.rules.l5r.state.skills import FIRE, MOVEMENT, VOID
from tracker.views.log import arithmetic, detail
from tracker.views.text import Span, dim

SYMBOLS = ("opportunities", "strife")
ADVANTAGES = L5RFight.DECLARES
THEN = "then"
KEEPING = ("keep", "more", "reroll", THEN)
OPTIONS = (MAIN, *SYMBOLS, *ADVANTAGES, *KEEPING)
RESIST, VERSUS = "resist", "versus"
MOST_ADVANTAGES = 3


class Checked(Event[L5RFight], tag="checked", heard=OwnerOnly):
    """A fighter made a check."""

    name: FighterName
    check: Check

    def rolls(self) -> Iterable[tuple[str, Terms]]:
        return [(self.name, self.check.pool.terms)]

    def for_seat(self, *, own: bool) -> Self | None:
        return self if own or self.check.pool.purpose != INITIATIVE else None

    def describe(self, fight: L5RFight) -> Lines:
        check = self.check
        yield from (arithmetic(part) for part in check.pool.explained())
        bonus = f", {check.bonus} bonus" if check.bonus else ""
        result = "fails" if check.bonus is None else Span(f"passes{bonus}", "good")
        more = dim(f" ({check.more_bonus})" if check.more_bonus.parts else "")
        yield arithmetic(check.face_text(), ": ", result, more)

    def overheard(self, fight: L5RFight, *, own: bool) -> Lines:
        yield arithmetic("The check fails." if self.check.bonus is None else "The check passes.")


class OpportunitiesLeft(Event[L5RFight], tag="spared"):
    """A check left opportunities to spend."""

    spare: Spare

    def apply(self, fight: L5RFight) -> L5RFight:
        own = fight.opening and fight.opening.name == self.spare.name
        return fight.replace(spare=self.spare, opening=fight.opening if own else None)


class ActionsGained(Event[L5RFight], tag="quickened", heard=OwnerOnly):
    """An ability gave a fighter further actions this turn."""

    name: FighterName
    actions: int

    def apply(self, fight: L5RFight) -> L5RFight:
        had = fight.fighter(self.name).extra_actions
        return fight.change(self.name, extra_actions=had + self.actions)

    def describe(self, fight: L5RFight) -> Lines:
        yield detail(f"+{names.counted(self.actions, 'action')} this turn")


def symbol_options(key: str) -> tuple[str, ...]:
    """Name the options for the opportunities and the strife of a roll at the table."""
    joint = "-" if key in (RESIST, VERSUS) else "."
    return SYMBOLS if key == MAIN else tuple(f"{key}{joint}{each}" for each in SYMBOLS)


RESISTING = (RESIST, *symbol_options(RESIST), *ADVANTAGES, *KEEPING)


class Rolled(NamedTuple):
    """A check that was made, and is yet to be recorded."""

    name: str
    check: Check
    modifiers: Modifiers
    began_at: int
    """The number of events before it."""

    @property
    def passed(self) -> bool:
        return self.check.bonus is not None


def with_advantages(ctx: Context, attempt: Attempt, prefix: str = "") -> Attempt:
    """Give an attempt the advantages and disadvantages that were typed."""
    is_typed = ctx.options and [key for key in ctx.options if key.endswith(ADVANTAGES)]
    if not (is_typed or attempt.advantages or attempt.disadvantages):
        return attempt
    typed = (ctx.options.get(ctx.scoped(prefix + key), "0") for key in ADVANTAGES)
    up, down = (
        whole_number({"yes": "1", "no": "0"}.get(n, n), f"number for {key}", 0, MOST_ADVANTAGES)
        for key, n in zip(ADVANTAGES, typed, strict=True)
    )
    return attempt._replace(advantages=up, disadvantages=down)


def roll(
    ctx: Context,
    name: str,
    title: str,
    attempt: Attempt,
    key: str = MAIN,
    *,
    ask: bool | None = None,
    tweaks: Sequence[Tweak] = (),
    has_damage: bool = False,
) -> Rolled:
    """Make a check, with the table's dice or ours."""
    prefix, figures, began_at = prefix_of(key), symbol_options(key), len(ctx.events)
    attempt, fighter = with_advantages(ctx, attempt, prefix), ctx.fight.fighter(name)
    helpers = Lazy(_helpers, ctx.fight, fighter)
    keeping: list[Tweak] = []

    def prompt(test: Test) -> RollPrompt:
        keys = [*tweaks, *_advantage_keys(ctx, attempt, prefix), *keeping]
        notes, terms = test.pool.explained(), test.pool.terms
        return RollPrompt(notes, terms, test.chance, tweaks=keys, has_damage=has_damage)

    def prospect(fight: L5RFight) -> Prospect[Pool]:
        if fight.fighter(name).held_void > 1:
            raise Refusal(Code.AGAINST_RULES, f"{name} has already put a Void point on this check.")
        fight, keeping[:] = _with_more_kept(ctx, fight, name, attempt, ctx.scoped(prefix + THEN))
        test = pools.work_out(fight, fight.fighter(name), attempt)
        can_roll = test.pool.ring_dice is not None
        return Prospect(test.pool, test.modifiers, partial(prompt, test), can_roll, helpers=helpers)

    made, typed = make_roll(ctx, name, title, prospect, key=key, figures=figures, ask=ask)
    pool = made.pool
    fallen: tuple[Die, ...] | None
    if typed is None:
        for given in figures if ctx.options else ():
            if ctx.scoped(given) in ctx.options:
                why = f"{given}= goes with dice from the table. Add {key}=N as well."
                raise Refusal(Code.BAD_INPUT, why)
        # The GM's screen stops for the dice of an action alone, and a player's own for any.
        seated = fighter.player and fighter.side in ctx.fight.trusted and ask is not False
        asks = not prefix or (seated and AUTO not in ctx.options.values())
        asked = ctx.guided and asks and ctx.fight.asks_for(fighter)
        chooser = Chooser(ctx, fighter, prefix, asked, keeping)
        fallen = _our_dice(chooser, pool, attempt)
        successes, opportunities, strife = dice.symbols([die for die in fallen if die.kept])
    else:
        fallen, successes, (opportunities, strife) = None, typed, map(ctx.count, figures)
    if added := made.modifiers.effect("opportunities").total:
        opportunities += added
        fallen = fallen and (*fallen, *[Die(kind=RING, face="O", kept=True)] * added)
    if strife and fighter.compromised:
        ctx.forbid(Code.AGAINST_RULES, f"{name} is compromised, and cannot keep dice with strife.")
    cancels = key != MAIN and not _in_stance(fighter, pool, VOID)
    surplus = successes - pool.tn.total
    more = NOTHING if surplus < 0 else _more_bonus(fighter, pool, attempt, strife)
    check = Check.unchecked(
        pool=pool,
        dice=fallen,
        successes=successes,
        opportunities=opportunities,
        strife=strife,
        cancelled=min(opportunities, strife) if cancels else 0,
        bonus=None if surplus < 0 else surplus + more.total,
        more_bonus=more,
    )
    return Rolled(name, check, made.modifiers, began_at)


def _helpers(fight: L5RFight, fighter: L5RFighter) -> Iterator[str]:
    # Help that was given earlier counts, wherever the helper has gone since.
    promised = (helper for held in fighter.adjustments for helper in held.helpers)
    yield from dict.fromkeys([*pools.helpers(fight, fighter), *promised])


def _advantage_keys(ctx: Context, attempt: Attempt, prefix: str) -> Iterator[Tweak]:
    counts = (attempt.advantages, attempt.disadvantages)
    for letter, what, n in zip("rd", ADVANTAGES, counts, strict=True):
        yield Tweak(letter, what, ctx.scoped(prefix + what), str(int(not n)), bool(n))


def _with_more_kept(
    ctx: Context, fight: L5RFight, name: str, attempt: Attempt, key: str
) -> tuple[L5RFight, list[Tweak]]:
    """Hold those of the abilities that keep further dice which were chosen, and give their keys."""
    fighter = fight.fighter(name)
    keeps = has_any(fight, fighter, "kept") or has_any(fight, fighter, "opportunities")
    if not (keeps or key in ctx.options):
        return fight, []
    later = (each.ability for each in pools.modifiers_for(fight, fighter, attempt).later)
    open_ = {a.name: a for a in later if a.keeps and not unaffordable(fight, fighter, a)}
    chosen = match_list(ctx.options.get(key, ""), list(open_), "ability that keeps a die")
    tweaks = [
        Tweak(letter, _kept_words(a), key, ",".join(sorted({*chosen} ^ {a.name})), a.name in chosen)
        for letter, a in zip("xyz", open_.values(), strict=False)
    ]
    return holding(fight, name, Adjustment(abilities=tuple(chosen))) if chosen else fight, tweaks


def _kept_words(ability: Ability) -> str:
    added = getattr(ability, "opportunities", 0)
    gives = ability.kept and f"keep +{ability.kept}", added and f"+{added} opp."
    return f"{ability.name} ({', '.join(each for each in (*gives, price(ability.cost)) if each)})"


def _in_stance(fighter: L5RFighter, pool: Pool, ring: str) -> bool:
    """Say whether a stance's effect holds, which it does only for its own ring."""
    return pool.ring == ring == fighter.known_stance


def _strife_hurts(fight: L5RFight, fighter: L5RFighter) -> list[str]:
    """List what turns a fighter's kept strife into damage."""
    causes = [BLEEDING] if fighter.is_(BLEEDING) else []
    return [*causes, "dangerous ground"] if DANGEROUS in fight.terrain(fighter) else causes


def _our_dice(chooser: Chooser, pool: Pool, attempt: Attempt) -> tuple[Die, ...]:
    fighter, tn = chooser.fighter, pool.tn.total
    painless = _in_stance(fighter, pool, VOID) and not _strife_hurts(chooser.ctx.fight, fighter)
    keeper = Keeper(pool.kept, tn, tn + attempt.needed_bonus, fighter.compromised, painless)
    return tuple(choosing.rolled(chooser, pool, keeper))


def _more_bonus(fighter: L5RFighter, pool: Pool, attempt: Attempt, strife: int) -> Tally:
    more = Tally.of(("Fire stance", strife)) if _in_stance(fighter, pool, FIRE) else NOTHING
    if fighter.mount and fighter.mounted and attempt.kind == MOVEMENT:
        return more.plus((fighter.mount.name, fighter.mount.water))
    return more


def record(ctx: Context, rolled: Rolled, lead: AnyEvent) -> int:
    """Log a check under its `lead`, do what follows from it, and give the log's place below it."""
    name, check, modifiers, began_at = rolled
    fighter, target = ctx.fight.fighter(name), modifiers.roll.target
    ctx.emit(lead, above=began_at)
    ctx.emit(Checked(name=name, check=check), above=began_at + 1)
    if taken := _strife_taken(fighter, check):
        tracks.strife(ctx, name, taken)
    for cause in _strife_hurts(ctx.fight, fighter) if check.strife else ():
        tracks.fatigue(ctx, name, check.strife, cause)
    if RESIST in modifiers.roll.kinds and fighter.has(UNBALANCED):
        ctx.emit(ConditionEnded(name=name, condition=UNBALANCED))
    if target and "ranged" in modifiers.roll.kinds and target.has(EVASIVE):
        ctx.emit(ConditionEnded(name=target.name, condition=EVASIVE))
    if not rolled.passed and _own_disadvantage(rolled) and fighter.resource_limit(VOID):
        resources.gain(ctx, name, VOID, 1)
    more = sum(
        [each.ability.actions * each.times for each in modifiers.applied if each.owner == name]
    )
    if more and ctx.fight.turn == name:
        ctx.emit(ActionsGained(name=name, actions=more))
    if rolled.passed:
        succeeded(ctx, modifiers)
    return began_at + 2


def _strife_taken(fighter: L5RFighter, check: Check) -> int:
    return 0 if _in_stance(fighter, check.pool, VOID) else check.strife - check.cancelled


def _own_disadvantage(rolled: Rolled) -> bool:
    """Say whether the roller suffered a disadvantage that no enemy's ability imposed."""
    if not rolled.check.pool.forced.parts:
        return False
    imposed = {e.ability.name for e in rolled.modifiers.applied if e.owner != rolled.name}
    return any(source not in imposed for source, _ in rolled.check.pool.forced.parts)


def leave_opportunities(ctx: Context, rolled: Rolled, **more: object) -> None:
    """Hold a check's opportunities for `spend`. `more` is further fields of the `Spare`."""
    check, target = rolled.check, rolled.modifiers.roll.target
    if not ((later := left_open(rolled.modifiers)) or more.get("left", check.opportunities)):
        return
    spare = Spare.shared(
        name=rolled.name,
        ring=check.pool.ring,
        left=check.opportunities,
        strife=_strife_taken(ctx.fight.fighter(rolled.name), check),
        target=target.name if target else None,
        passed=rolled.passed,
    )
    ctx.emit(OpportunitiesLeft(spare=spare.replace(later=later, **more)))
