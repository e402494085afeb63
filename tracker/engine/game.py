"""All that the rest of the tracker knows about a game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from tracker.effects.checking import Checker
from tracker.engine import events, goal_events, roll_events, tables, turn_events, zone_events
from tracker.engine.after_roll import UseAfter
from tracker.engine.command import Command
from tracker.engine.context import CommandContext
from tracker.engine.decision import Decision
from tracker.engine.event import AnyEvent, S, events_of
from tracker.engine.move import Move
from tracker.model.metres import Metres
from tracker.model.rulebook import NO_RULES, Rulebook
from tracker.model.tables import Row
from tracker.views.board import Board
from tracker.views.text import Line

if TYPE_CHECKING:
    from tracker.engine.camp import CampRules


class Result(NamedTuple):
    """How a roll went."""

    successes: int
    margin: int
    """The successes beyond those needed. Below zero, the roll failed."""


class SkillRules(NamedTuple, Generic[S]):
    """A game's part in rolling any skill or stat."""

    listed: Callable[[S, str], Sequence[str]]
    """List what one fighter can roll, the likeliest first."""
    roll: Callable[[CommandContext[S], str, str, str, int | None], Result]
    """Make and log a roll, given the fighter, the skill, its option's key and any difficulty."""
    spend_action: Callable[[CommandContext[S], str, str], None]
    """Use one of a fighter's actions, of a kind in `actions`, or refuse."""
    actions: Sequence[str] = ("yes",)
    options: Sequence[str] = ()
    """The further options that `roll` reads."""
    after_dice: Sequence[str] = ()
    """Those of them that are chosen once the dice have been seen."""


class PowerRules(NamedTuple, Generic[S]):
    """A game's part in `use`. Each function takes the power as the game's own subclass."""

    faults: Callable[[Any], Iterable[tuple[str, str]]]
    """List each key of a power that this game cannot use, with the reason."""
    reaches: Callable[[S, str, str, Any], bool]
    """Say whether a power of the first fighter's reaches the second."""
    barred: Callable[[S, str, Any], str | None]
    """Say why a fighter has no turn or no action for a power now."""
    cast: Callable[[CommandContext[S], str, Any, Sequence[str]], Result | None]
    """Spend the action and roll. None means that the game has dealt with the targets itself."""
    hurt: Callable[[CommandContext[S], str, Any, int], None]
    """Deal a power's damage to one target."""
    heal: Callable[[CommandContext[S], str, Any, int], None]
    options: Sequence[str] = ()
    """The further options that `use` reads."""
    cost: Callable[[CommandContext[S], str, Any], Mapping[str, int]] = lambda ctx, name, p: p.cost
    """Give what is paid as a power is used, less any part that `cast` asks about and pays."""
    targets_options: Sequence[str] = ()
    """Those that are a target's to give, and so are refused from the user's seat."""
    make_way: Callable[[CommandContext[S]], None] = lambda ctx: None
    """Settle what a power moves on from, and an ability that follows a roll does not."""


class Proposal(NamedTuple):
    """A move that the bot would make."""

    move: Move[Any]
    words: str | Callable[[], str] = ""
    """What follows the mover's name, such as "runs to Ana", or a function that gives it.

    It holds no secret.
    """
    chance: Callable[[], float | None] | None = None
    """Given for an attack, and worked out only when the proposal is shown."""
    answer: tuple[str, Mapping[str, str]] | None = None
    """A target, and the options that they would give, such as a defence. A player is asked."""
    again: str = ""
    """Its words after a move of the same kind, such as "then to Ana"."""

    @property
    def text(self) -> str:
        return self.words if isinstance(self.words, str) else self.words()

    @property
    def answered(self) -> Move[Any]:
        """The move with its target's answer."""
        return self.move.with_options(self.answer[1]) if self.answer else self.move


class Bot(NamedTuple, Generic[S]):
    """A game's part in playing by itself, beyond the `worth` of its moves."""

    choose: Callable[[Game[S], S, Decision, Random], Proposal | None] = lambda *_: None
    """Pick a legal move, by what its side knows. None stands for the decision's own action."""
    draw_lots: Callable[[S, Random], S] = lambda fight, random: fight
    """Before a simulated run, settle by lot the ties that would go by the list's order."""
    knows_deaths: Callable[[S], bool] = lambda fight: False
    """Say whether a run finds out who of the fallen die, which a table in the book may decide."""


class Game(NamedTuple, Generic[S]):
    """The interface that each game fills in. docs/adding-a-game.md walks through one."""

    title: str
    """The name that people know the game by."""
    fight: type[S]
    """The model of its state, which is also that of its scenarios."""
    moves: Sequence[type[Move[S]]]
    """What its fighters and teams can do."""
    waiting: Callable[[S], Iterable[Decision]]
    """List what the fight waits for, the most pressing first, or else give a `notice`."""
    board: Callable[[S, str | None], Board]
    """Make the list and the maps, as the selected fighter sees them."""
    details: Callable[[S, str], Sequence[Line]]
    """Write all about one fighter, with the most useful line first."""
    commands: Sequence[Command[S]] = ()
    """The GM's edits and the questions. Like moves, they replace common ones of a verb or key."""
    numbered: Sequence[str] = ()
    """The verbs that have the ten digits in the menu of actions. By default, its first ten."""
    skills: SkillRules[S] | None = None
    """How any skill is rolled. Without it, `roll` rolls only plain dice."""
    powers: PowerRules[S] | None = None
    """How powers work. Without it, the game has no `use`."""
    after_roll: type[UseAfter[S]] | None = None
    """How an ability follows a finished roll. Without it, only the roll's prompt offers one."""
    suffer_row: Callable[[CommandContext[S], str, str, int, Row], None] = tables.give_condition
    """Do to a fighter what a row says, given the table's name and the roll."""
    bot: Bot[S] = Bot()
    rulebook: Callable[[], Rulebook] = lambda: NO_RULES
    """Read today's tables, which a new fight takes."""
    prepare: Callable[[S], tuple[S, list[str]]] = lambda fight: (fight, [])
    """Complete a scenario that was just read, and list its faults."""
    before_action: Callable[[CommandContext[S]], None] = lambda ctx: None
    """Settle what any action leaves behind, before it runs."""
    after_action: Callable[[S, CommandContext[S]], None] = lambda before, ctx: None
    """Emit what any action entails, given the fight as it was before it."""
    has_zones: bool = True
    """Its fights take the commands that make and change zones."""
    paces: tuple[str, str] = ("turn", "round")
    """Its words for a turn and a round, for the replay's keys."""
    ruler: Callable[[Metres, str | None], str | None] = lambda metres, weapon: None
    """Name a distance in this game's words, for a given weapon if that matters."""
    camp: CampRules[S] | None = None
    """Given only in the game that a campaign's camp is played by."""
    verbs: Collection[str] | None = None
    """The only commands that it has, if not all."""

    @property
    def events(self) -> list[type[AnyEvent]]:
        """The events of every game, and those of the package that its fight is defined in."""
        package = ".".join(self.fight.__module__.split(".")[:3])
        in_camp = f"{__package__}.camp_events"
        return events_of(
            in_camp,
            events.__name__,
            goal_events.__name__,
            roll_events.__name__,
            tables.__name__,
            turn_events.__name__,
            zone_events.__name__,
            package,
        )

    def with_abilities_checked(self, fight: S) -> tuple[S, list[str]]:
        """Spell the words of a fight's abilities and powers in full, and list their faults."""
        checker = Checker(fight)
        checked: Any = checker.checked()
        # A stored fight's own tables may name tags that have since gone.
        if fight.rulebook is self.rulebook():
            checker.check_modifiers()
        for power in fight.powers:
            found = (
                self.powers.faults(power) if self.powers else [("name", "this game has no powers.")]
            )
            checker.faults += (f'power "{power.name}", key "{key}": {why}' for key, why in found)
        return checked, checker.faults
