"""Making a test: its prompt and its dice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tracker.effects.tally import Tally
from tracker.engine.action import Choice, Question, Tweak
from tracker.engine.changes import CHOOSING, check_chosen, with_changes
from tracker.engine.rolling import MAIN, Prospect, RollPrompt, make_roll, prefix_of
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.model.limits import LONGEST_NAME
from tracker.rules.burning_wheel.rolls import artha, pools, probability
from tracker.rules.burning_wheel.rolls.dice import Roll, obstacle
from tracker.rules.burning_wheel.rolls.pools import Test
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import NO_SKILLS, BWFighter
from tracker.views.text import Line, line

OPTIONS = ("fork", *artha.OPTIONS)
"""What any test takes, besides the changes of every game."""
DIE = "die"
ONE_DIGIT = 9


def make(
    ctx: Context,
    name: str,
    title: str,
    work_out: Callable[[BWFight], Test],
    *,
    key: str = MAIN,
    ask: bool | None = None,
    notes: Sequence[Line] = (),
    gm_only: Callable[[Test], Iterable[Line]] = lambda test: (),
    tweaks: Sequence[Tweak] = (),
    versus: Callable[[Test], float | None] | None = None,
    has_damage: bool = False,
    with_die: bool = False,
) -> tuple[Test, Roll]:
    """Ask for a test's dice, or roll them. A `versus` test says what its chance is.

    `with_die` lets the entry go on with the die that grades a hit.
    """
    prefix = prefix_of(key)
    read_no_help(ctx, prefix)

    def prompt(fight: BWFight, test: Test) -> RollPrompt:
        pool, secret = test.pool, list(gm_only(test))
        told = [*notes, *secret, *([obstacle(test.ob)] if test.ob.parts or not versus else ())]
        if test.helpers:
            told.append(helped := line(f"Helped by {names.listing(test.helpers)}"))
            secret += [helped] if any(fight.fighter(each).hidden for each in test.helpers) else ()
        told.append(pool.explained())
        if pool.unknown:
            told.append(line(f"{title}, with no {pool.unknown} on record"))
        fate = artha.wants_fate(ctx, prefix)
        return RollPrompt(
            told,
            pool.terms(None if versus else test.ob),
            versus(test) if versus else probability.chance(pool, test.ob.total, fate=fate),
            secret_chance=bool(versus),
            gm_only=secret,
            tweaks=[*tweaks, *_fork_key(ctx, test, prefix), *artha.keys(ctx, test, prefix)],
            has_damage=has_damage,
        )

    def prospect(fight: BWFight) -> Prospect[Test]:
        test = work_out(with_choices(ctx, fight, name, prefix))
        if ctx.options.get(ctx.scoped(f"{prefix}fork"), "").endswith(CHOOSING):
            raise _which_forks(ctx, test, prefix)
        pool, asking = test.pool, partial(prompt, fight, test)
        most = pool.count + artha.ROOM_FOR_SIXES * bool(pool.open_ended or pool.unknown)
        return Prospect(
            test, test.modifiers, asking, not pool.unknown, most, test.may_help, names_helpers=True
        )

    figures = [DIE] if with_die and _die_may_follow(ctx, name, prefix, work_out) else []
    found, typed = make_roll(ctx, name, title, prospect, key=key, ask=ask, figures=figures)
    if figures and ctx.options.get(ctx.scoped(DIE)) == "0":
        del ctx.options[ctx.scoped(DIE)]  # It was left out, so a hit asks for it.
    test = found.pool
    if not test.roller.adjustments:
        return test, test.pool.rolled(ctx.dice, typed)
    points = Tally.of(*pools.spent(test.roller).items())
    for what, amount in points.parts:
        artha.check_limit(ctx, what, amount)
    return test, test.pool.rolled(ctx.dice, typed).replace(artha=points)


def _die_may_follow(
    ctx: Context, name: str, prefix: str, work_out: Callable[[BWFight], Test]
) -> bool:
    """Say whether a second digit can only be the die. A seat is asked for that once it has hit."""
    if not ctx.guided or ctx.seat or ctx.fight.fighter(name).side in ctx.fight.trusted:
        return False
    pool = work_out(with_choices(ctx, with_changes(ctx, name, prefix), name, prefix)).pool
    return pool.count <= ONE_DIGIT and not (pool.open_ended or pool.unknown)


def read_no_help(ctx: Context, prefix: str = "") -> None:
    """Take `help=none` for an empty list, which turns away those who would help unasked."""
    key = ctx.scoped(f"{prefix}help")
    if ctx.options.get(key, "").lower() == "none":
        ctx.options[key] = ""


def _are_chosen(ctx: Context) -> bool:
    """Say whether FoRKs or help were typed for any roll."""
    return bool([key for key in ctx.options if key.endswith(("fork", "help"))])


def with_choices(ctx: Context, fight: BWFight, name: str, prefix: str = "") -> BWFight:
    """Give the fight with the roller holding the FoRKs that were typed, and any lack of help."""
    if not _are_chosen(ctx):
        return fight
    fighter = fight.fighter(name)
    if forks := _typed_forks(ctx, fighter, prefix):
        fight = fight.change(name, next_forks=(*fighter.next_forks, *forks))
    if ctx.options.get(ctx.scoped(f"{prefix}help")) == "":
        fight = fight.change(name, adjustments=(*fighter.adjustments, pools.ALONE))
    return fight


def without_lapsed_help(fight: BWFight, name: str, able: Sequence[str], held: int) -> BWFight:
    """Drop those who are not `able` to help from the first `held` of a roller's adjustments."""
    every = fight.fighter(name).adjustments
    kept = (a.replace(helpers=tuple(n for n in a.helpers if n in able)) for a in every[:held])
    return fight.change(name, adjustments=(*kept, *every[held:]))


def check_asked(ctx: Context, test: Test) -> None:
    """Refuse a question about a test for what the test itself would be refused for."""
    check_chosen(ctx, test.modifiers)
    for helper in (each for each in test.helpers if each not in test.may_help):
        ctx.forbid(Code.AGAINST_RULES, f"{helper} cannot help {test.roller.name} with this.")


def skills_of(fighter: BWFighter) -> list[str]:
    return [skill for skill in fighter.stats if skill not in NO_SKILLS]


def _typed_forks(ctx: Context, fighter: BWFighter, prefix: str) -> list[str]:
    typed = ctx.options.get(ctx.scoped(f"{prefix}fork"), "").removesuffix(CHOOSING)
    return [fork_named(fighter, word.strip()) for word in typed.split(",") if word.strip()]


def fork_named(fighter: BWFighter, typed: str) -> str:
    """Spell a FoRK as the fighter's sheet does. One that is not on record is taken as typed."""
    if len(typed) > LONGEST_NAME:
        raise Refusal(Code.LIMIT, f"A skill's name has at most {LONGEST_NAME} characters.")
    if stat := names.find(typed, NO_SKILLS):
        raise Refusal(Code.BAD_INPUT, f"{stat.title()} is no skill, so it cannot be a FoRK.")
    return names.find(typed, skills_of(fighter)) or typed


def spare_skills(fight: BWFight, test: Test) -> list[str]:
    """List the skills that the roller could still FoRK in."""
    fighter, ability = fight.fighter(test.roller.name), test.pool.ability
    taken = {ability, *pools.forks_of(fighter, ability)}
    spare = (skill for skill in skills_of(fighter) if skill not in taken and fighter.left_of(skill))
    return [] if ability in NO_SKILLS or fighter.root_rating(ability) else list(spare)


def _fork_key(ctx: Context, test: Test, prefix: str) -> Iterator[Tweak]:
    if spare_skills(ctx.fight, test):
        key = ctx.scoped(f"{prefix}fork")
        yield Tweak("r", "FoRK", key, ctx.options.get(key, "") + CHOOSING)


def _which_forks(ctx: Context, test: Test, prefix: str) -> Question:
    fighter = test.roller
    chosen, spare = _typed_forks(ctx, fighter, prefix), spare_skills(ctx.fight, test)
    choices = [
        Choice(
            ",".join(each for each in spare if (each in chosen) != (each == skill)),
            f"+{fighter.dice_lent(skill, pools.FORK_TWO_FROM)}D",
            skill,
            ticked=skill in chosen,
        )
        for skill in spare
    ]
    choices.append(Choice(",".join(chosen), label="Nothing else" if chosen else "Nothing"))
    title = f"What does {fighter.name} FoRK in?"
    option = ctx.scoped(f"{prefix}fork")
    return Question(
        title, action=ctx.action, title=title, known=choices, option=option, who=fighter.name
    )
