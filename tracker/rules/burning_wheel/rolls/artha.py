"""What may follow a roll: fate, a deeds point, or an ability that rerolls or adds dice.

Players see the table's dice before the GM types them, so these are keys of the roll's own prompt.
A picker offers them afterwards only for the tracker's dice, at a seat, or if it was asked for.
"""

from collections.abc import Callable, Iterator

from tracker.effects.modifiers import InPlay, price, unaffordable
from tracker.effects.tally import Tally
from tracker.engine import resources
from tracker.engine.action import Choice, Question, Tweak
from tracker.engine.context import AUTO
from tracker.engine.rolling import give_condition, use_ability
from tracker.engine.words import whole_number
from tracker.model import names
from tracker.model.abilities import Ability
from tracker.model.errors import Code, Refusal
from tracker.model.name_lists import match_list
from tracker.rules.burning_wheel.rolls import probability
from tracker.rules.burning_wheel.rolls.dice import EVERY_FAILURE, FollowUp, Roll
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.views.text import dim, line, percent

FATE, DEEDS, STAND = "fate", "deeds", "stand"
MOST = {FATE: 1} | {what: most for what, (_, most) in BWFight.SPENDS.items()}
STEPS = ("then", "and-then")
"""A second follow-up has a key of its own, so that choosing it cannot take back the first."""
OFFER = "offer"
"""The option that asks for the picker after the table's dice."""
OPTIONS = (FATE, OFFER, *STEPS, "fate-more", "reroll-more", "dice-more")
ABILITY_KEYS = "abc"
ROOM_FOR_SIXES = 15
"""How many more successes than dice may be typed, if sixes are rolled on."""
ONLY_ONCE = "A test's failures are rerolled only once. Choose one way."


def check_limit(ctx: Context, what: str, amount: int) -> None:
    if amount > MOST[what]:
        ctx.forbid(Code.AGAINST_RULES, f"One test takes at most {MOST[what]} {what}, not {amount}.")


def wants_fate(ctx: Context, prefix: str = "") -> bool:
    typed = ctx.options.get(ctx.scoped(prefix + FATE))
    return typed is not None and bool(whole_number(typed, "number for fate", 0, MOST[FATE]))


def keys(ctx: Context, test: Test, prefix: str) -> Iterator[Tweak]:
    """List the keys of a roll's prompt for what may follow it."""
    fighter = test.roller
    if fighter.resource(FATE):
        on = wants_fate(ctx, prefix)
        label = f"fate {int(on)} of {fighter.resource(FATE)}"
        yield Tweak("f", label, ctx.scoped(prefix + FATE), str(int(not on)))
    others = [each for each in may_follow(ctx.fight, test) if each != FATE]
    if others and fighter.side not in ctx.fight.trusted:
        on = ctx.says_yes(key := ctx.scoped(prefix + OFFER))
        yield Tweak("x", f"then {names.listing(others, 'or')}", key, "no" if on else "yes", on)


def may_follow(fight: BWFight, test: Test) -> list[str]:
    """List what the roller has that could add to a roll once it has fallen."""
    fighter = fight.fighter(test.roller.name)
    return [*filter(fighter.resource, (FATE, DEEDS)), *_affordable(fight, test)]


def follow_up(
    ctx: Context,
    test: Test,
    roll: Roll,
    prefix: str,
    falls_short: Callable[[int], str | None],
) -> tuple[Test, Roll]:
    """Play what was chosen after a roll, and give the test with any ability that was called on.

    While the roll `falls_short`, a picker may offer what is left.
    """
    if not (ctx.guided or [key for key in ctx.options if key.endswith(OPTIONS)]):
        return test, roll
    steps, name = [ctx.scoped(prefix + step) for step in STEPS], test.roller.name
    call_ons = _call_ons(test)
    given = ",".join(filter(None, map(ctx.options.get, steps)))
    chosen = match_list(given, [FATE, DEEDS, *call_ons, STAND], "follow-up") if given else []
    # A point that was promised before the dice fell is kept if they leave it nothing to do.
    promised = [FATE] if wants_fate(ctx, prefix) and _fate_can_add(roll) else []
    taken = [each for each in dict.fromkeys([*promised, *chosen]) if each != STAND]
    rerolling = [
        each for each in taken if each == DEEDS or (each != FATE and call_ons[each].rerolls)
    ]
    if len(rerolling) > 1:
        raise Refusal(Code.BAD_INPUT, ONLY_ONCE)
    for each in taken:
        if each == FATE:
            roll = _fate(ctx, name, roll, prefix)
        elif each in rerolling:
            roll = _reroll(ctx, name, roll, prefix, call_ons.get(each))
        else:
            roll = _add_dice(ctx, name, roll, prefix, call_ons[each])
    key = next((each for each in steps if each not in ctx.options), "")
    still_open = key and STAND not in chosen and _stops(ctx, name, roll, prefix)
    if still_open and (short := falls_short(roll.successes)):
        left = _left(ctx.fight, test, roll, taken, rerolled=bool(rerolling))
        _offer(ctx, name, key, short, roll, dict(left))
    if not (called := [each for each in _unused(test) if each.ability.name in taken]):
        return test, roll
    modifiers = test.modifiers._replace(applied=(*test.modifiers.applied, *called))
    return test._replace(modifiers=modifiers), roll


def _stops(ctx: Context, name: str, roll: Roll, prefix: str) -> bool:
    """Say whether a roll that falls short waits for its roller's choice."""
    fight, fighter = ctx.fight, ctx.fight.fighter(name)
    asked_for = ctx.says_yes(ctx.scoped(prefix + OFFER))
    if not ctx.guided or AUTO in ctx.options.values():
        return False
    theirs = fighter.player or fight.asks_for(fighter)
    return theirs and (asked_for or roll.faces is not None or fighter.side in fight.trusted)


def _unused(test: Test) -> list[InPlay]:
    return [*test.modifiers.offered, *test.modifiers.later]


def _call_ons(test: Test) -> dict[str, Ability]:
    return {
        each.ability.name: each.ability.scaled(each.times)
        for each in _unused(test)
        if each.ability.rerolls or each.ability.after
    }


def _affordable(fight: BWFight, test: Test) -> dict[str, Ability]:
    fighter = fight.fighter(test.roller.name)
    return {name: a for name, a in _call_ons(test).items() if not unaffordable(fight, fighter, a)}


def _chance(roll: Roll, dice: int, lacks: int) -> str:
    """Word the chance that so many more dice make up what a roll lacks, where that is known."""
    pool = roll.pool.replace(dice=Tally.of(("more", dice)), rerolls=0)
    chance = probability.chance(pool, lacks) if lacks else None
    return "" if chance is None else f" · {percent(chance)}"


def _fate_can_add(roll: Roll) -> bool:
    if roll.faces is None:
        return roll.pool.open_ended or roll.successes > 0
    return bool(roll.failures if roll.pool.open_ended else 6 in roll.all_faces)


def _left(
    fight: BWFight, test: Test, roll: Roll, taken: list[str], *, rerolled: bool
) -> Iterator[tuple[str, Choice]]:
    """List the follow-ups that could still add something, each with its key."""
    fighter = fight.fighter(test.roller.name)
    # What a versus test lacks would tell a seat how its enemy rolled.
    lacks = max(test.ob.total - roll.successes, 0)
    if FATE not in taken and fighter.resource(FATE) and _fate_can_add(roll):
        does = "reroll one failure" if roll.pool.open_ended else "each 6 adds a die"
        yield "f", Choice(FATE, f"{does} · has {fighter.resource(FATE)}", "Fate")
    spent = rerolled or roll.pool.rerolls or (roll.faces is not None and not roll.failures)
    if not spent and fighter.resource(DEEDS) and _points(roll, DEEDS) < MOST[DEEDS]:
        yield "d", Choice(DEEDS, f"reroll the failures · has {fighter.resource(DEEDS)}", "Deeds")
    for key, ability in zip(ABILITY_KEYS, _affordable(fight, test).values(), strict=False):
        cost = f" · {price(ability.cost)}" if ability.cost else ""
        if ability.name in taken or (ability.rerolls and spent):
            continue
        failures = roll.failures if roll.faces else max(roll.pool.count - roll.successes, 0)
        dice = min(ability.rerolls, failures) if ability.rerolls else ability.dice
        does = f"reroll up to {ability.rerolls}" if ability.rerolls else f"+{ability.dice}D"
        yield key, Choice(ability.name, does + cost + _chance(roll, dice, lacks), ability.name)


def _offer(
    ctx: Context,
    name: str,
    key: str,
    title: str,
    roll: Roll,
    left: dict[str, Choice],
) -> None:
    if not left:
        return
    faces = " ".join(map(str, roll.all_faces))
    question = Question(
        title,
        action=ctx.action,
        title=title,
        known=[Choice(STAND, "", "Let it stand"), *left.values()],
        notes=[line(dim(f"{faces} → " if faces else ""), names.counted(roll.successes, "success"))],
        option=key,
        tweaks=[Tweak(letter, way.label, key, way.value) for letter, way in left.items()],
        who=name,
    )
    ctx.offer(question)


def _points(roll: Roll, what: str) -> int:
    return sum(n for kind, n in roll.artha.parts if kind == what)


def _paid(ctx: Context, name: str, roll: Roll, what: str) -> Roll:
    check_limit(ctx, what, _points(roll, what) + 1)
    resources.pay(ctx, name, {what: 1})
    return roll.replace(artha=roll.artha.plus((what, 1)))


def _fate(ctx: Context, name: str, roll: Roll, prefix: str) -> Roll:
    if not _fate_can_add(roll):
        lack = "failure to reroll" if roll.pool.open_ended else "6 to open"
        raise Refusal(Code.NOTHING_TO_DO, f"{name} rolled no {lack}, so fate would add nothing.")
    roll = _paid(ctx, name, roll, FATE)
    if roll.faces is None:
        does = "rerolls one failure" if roll.pool.open_ended else "rolls on for each 6"
        dice = 1 if roll.pool.open_ended else roll.successes
        return _at_the_table(ctx, name, f"{prefix}fate-more", does, roll, FATE, dice)
    return roll.rerolled(ctx.dice, FATE, 1) if roll.pool.open_ended else roll.opened(ctx.dice, FATE)


def _call_on(ctx: Context, name: str, ability: Ability) -> None:
    use_ability(ctx, name, ability)
    if ability.to == "self":
        give_condition(ctx, name, ability)


def _add_dice(ctx: Context, name: str, roll: Roll, prefix: str, ability: Ability) -> Roll:
    _call_on(ctx, name, ability)
    if not ability.dice:
        return roll
    if roll.faces is None:
        deed = f"rolls {ability.dice}D more"
        return _at_the_table(ctx, name, f"{prefix}dice-more", deed, roll, "more dice", ability.dice)
    faces = roll.pool.thrown(ctx.dice, ability.dice)
    return roll.followed_by(
        FollowUp(why="more dice", faces=faces, successes=roll.pool.successes(faces))
    )


def _reroll(ctx: Context, name: str, roll: Roll, prefix: str, ability: Ability | None) -> Roll:
    if ability:
        _call_on(ctx, name, ability)
    else:
        roll = _paid(ctx, name, roll, DEEDS)
    if roll.pool.rerolls:
        raise Refusal(Code.BAD_INPUT, ONLY_ONCE)
    why, most = ("reroll", ability.rerolls) if ability else (DEEDS, EVERY_FAILURE)
    if roll.faces is None:
        deed = f"rerolls {f'up to {most} of ' if ability else ''}the failures"
        dice = most if roll.pool.unknown else min(most, roll.pool.count)
        return _at_the_table(ctx, name, f"{prefix}reroll-more", deed, roll, why, dice)
    return roll.rerolled(ctx.dice, why, most)


def _at_the_table(
    ctx: Context, name: str, key: str, deed: str, roll: Roll, why: str, dice: int
) -> Roll:
    """Ask what up to so many more dice add to a roll of the table's."""
    title, what = f"{name} {deed}", "more successes"
    most = dice + ROOM_FOR_SIXES * bool(roll.pool.open_ended or _points(roll, FATE))
    more = ctx.typed_roll(
        key, title, lambda: [line(title)], who=name, ask=True, can_roll=False, what=what, most=most
    )
    return roll.followed_by(FollowUp(why=why, successes=more or 0))
