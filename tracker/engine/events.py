"""What can happen to a fight and its fighters, in any game."""

from typing import Annotated, Any

from tracker.engine.event import Lines, SharedEvent
from tracker.engine.log import lasting, who
from tracker.model import names
from tracker.model.base import FighterName, GroupName, Term, ZoneName
from tracker.model.errors import printable
from tracker.model.fight import AnyFight
from tracker.model.fighter import DEAD, Condition
from tracker.model.unfinished import BegunMove
from tracker.model.visibility import GMOnly, Names, OwnerOnly, Public
from tracker.views.log import aside
from tracker.views.text import Span, dim, line

DEEDS_DONE = ("fled", "departed", "surrendered")
"""The conditions that follow "has", and not "is"."""


class Overruled(SharedEvent, tag="overruled"):
    """The GM went on despite a rule."""

    reason: Annotated[str, GMOnly]

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span("! Ruling", "warn strong"), Span(f", despite: {self.reason}", "warn"))


class Noted(SharedEvent, tag="noted"):
    """The GM wrote a note."""

    text: Annotated[str, GMOnly]

    def describe(self, fight: AnyFight) -> Lines:
        yield line(dim("Note: "), self.text)


class Titled(SharedEvent, tag="titled"):
    """The fight was given a name."""

    title: Annotated[str, GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(name=self.title)

    def describe(self, fight: AnyFight) -> Lines:
        yield line(f"The fight is now called {self.title}.")


class Trusted(SharedEvent, tag="trusted", heard=OwnerOnly):
    """A side's seats were allowed, or no longer allowed, to play their own fighters."""

    side: GroupName
    trusted: bool

    def apply(self, fight: AnyFight) -> AnyFight:
        others = tuple(side for side in fight.trusted if side != self.side)
        return fight.replace(trusted=others + ((self.side,) if self.trusted else ()))

    def describe(self, fight: AnyFight) -> Lines:
        may = "may now" if self.trusted else "may no longer"
        yield line(f"The seats of {self.side} {may} move and roll their own fighters.")


class Started(SharedEvent, tag="started", heard=Public):
    """The fight began."""

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(round=1)

    def describe(self, fight: AnyFight) -> Lines:
        yield line("The fight begins.")


class Ended(SharedEvent, tag="ended", heard=Public):
    """The GM ended the fight."""

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(ended=True)

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span("The GM ends the fight.", "accent strong"))


class Decided(SharedEvent, tag="decided"):
    """Nobody faces an enemy any longer."""

    left: tuple[GroupName, ...]

    def describe(self, fight: AnyFight) -> Lines:
        left = f" Still standing: {names.listing(self.left)}." if self.left else ""
        yield line(Span(f"The fight is decided.{left}", "accent strong"))


class RollBegun(SharedEvent, tag="roll-begun"):
    """A seat saw the dice of an action, in a fight of 0.2.0. `Paused` has taken its place."""

    side: GroupName
    line: Annotated[str, GMOnly]

    def describe(self, fight: AnyFight) -> Lines:
        yield line(dim(f"A seat of {self.side} has rolled, and is choosing its dice."))


class Paused(SharedEvent, tag="paused"):
    """A move stopped for someone's answer."""

    move: Annotated[BegunMove, GMOnly]
    was: int | None = None
    """Its number until now, if it had stopped before."""

    def apply(self, fight: AnyFight) -> AnyFight:
        begun = [self.move if each.number == self.was else each for each in fight.begun]
        return fight.replace(begun=(*begun, *([] if self.was else [self.move])))


class Dropped(SharedEvent, tag="dropped"):
    """A move that had stopped for an answer can no longer be made."""

    number: int
    reason: Annotated[str, GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.replace(begun=tuple(b for b in fight.begun if b.number != self.number))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(Span(f"An unfinished roll is dropped. {self.reason}", "warn"))


class Joined(SharedEvent, tag="joined"):
    """A fighter entered the fight."""

    name: FighterName
    entry: Annotated[dict[str, Any], GMOnly]
    acts_this_round: bool = False

    def apply(self, fight: AnyFight) -> AnyFight:
        fighter = fight.fighter_model().model_validate(self.entry)
        waiting = (*fight.waiting, fighter.name) if self.acts_this_round else fight.waiting
        return fight.replace(fighters=(*fight.fighters, fighter), waiting=waiting)

    def describe(self, fight: AnyFight) -> Lines:
        place = f", at {self.entry['zone']}" if self.entry.get("zone") else ""
        unseen = ", hidden" if self.entry.get("hidden") else ""
        yield line(who(fight, self.name), f" joins {self.entry['side']}{place}{unseen}.")

    def overheard(self, fight: AnyFight, *, own: bool) -> Lines:
        if fight.round and fight.holds(self.name):
            zone = fight.fighter(self.name).zone
            yield line(who(fight, self.name), " appears", f", at {zone}." if zone else ".")


class Removed(SharedEvent, tag="removed"):
    """A fighter was taken out of the fight altogether."""

    name: FighterName

    def apply(self, fight: AnyFight) -> AnyFight:
        fight = _retiring(fight, self.name).rename_references(self.name, None)
        return _trusting_no_absent(
            fight.replace(fighters=tuple(f for f in fight.fighters if f.name != self.name))
        )

    def describe(self, fight: AnyFight) -> Lines:
        yield line(f"{self.name} is removed from the fight.")


class Renamed(SharedEvent, tag="renamed"):
    """A fighter was given a new name."""

    name: FighterName
    was: Annotated[str, GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        times = {f"{edge}:{self.was}": f"{edge}:{self.name}" for edge in ("start", "end")}

        def retimed(held: Condition) -> Condition:
            return held.replace(until=times.get(held.until or "", held.until))

        fight = _retiring(fight, self.was).rename_references(self.was, self.name)
        timed = (fighter.name for fighter in fight.fighters if fighter.conditions)
        fight = fight.change_all(
            timed, lambda f: f.replace(conditions=tuple(map(retimed, f.conditions)))
        )
        return fight.change_all([self.was], lambda f: f.replace(name=self.name, id=f.lasting_id))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(f"{self.was} is now called ", who(fight, self.name), ".")


def _trusting_no_absent(fight: AnyFight) -> AnyFight:
    return fight.replace(trusted=tuple(side for side in fight.trusted if side in fight.sides))


def _retiring(fight: AnyFight, name: str) -> AnyFight:
    return fight.replace(gone=(*fight.gone, name)) if names.numbered(name) else fight


class Corrected(SharedEvent, tag="corrected"):
    """The GM changed some of a fighter's fields."""

    name: FighterName
    changes: Annotated[dict[str, Any], GMOnly]
    told: Annotated[str, GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        old = fight.fighter(self.name)
        return _trusting_no_absent(
            fight.with_fighter(old.model_validate(old.model_dump() | self.changes))
        )

    def describe(self, fight: AnyFight) -> Lines:
        yield line(who(fight, self.name), f" now has {self.told}.")


class SheetRead(SharedEvent, tag="sheet-read"):
    """A fighter's entry was read from a file, for a later fight to compare the file with."""

    name: FighterName
    entry: Annotated[dict[str, Any], GMOnly]


class FileChanged(SharedEvent, tag="file-changed"):
    """A fighter, an ability or a power was edited in its file since the earlier fight."""

    of: Annotated[str, GMOnly]
    told: Annotated[tuple[str, ...], GMOnly]

    def describe(self, fight: AnyFight) -> Lines:
        yield line(who(fight, self.of), f" has changed in the file: {'; '.join(self.told)}.")


class Moved(SharedEvent, tag="moved", heard=Public):
    """Fighters went to another zone."""

    names: tuple[FighterName, ...]
    zone: ZoneName

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.change_all(self.names, lambda fighter: fighter.replace(zone=self.zone))

    def describe(self, fight: AnyFight) -> Lines:
        movers = who(fight, self.names[0])._replace(text=names.listing(names.abridged(self.names)))
        yield line(movers, f" {'moves' if len(self.names) == 1 else 'move'} to {self.zone}.")


class Wielded(SharedEvent, tag="wielded", heard=Public):
    """A fighter took up a weapon."""

    name: FighterName
    weapon: Annotated[dict[str, Any], Names.NOBODY]

    def apply(self, fight: AnyFight) -> AnyFight:
        weapon = fight.weapon_model().model_validate(self.weapon)
        others = (w for w in fight.fighter(self.name).weapons if w.name != weapon.name)
        return fight.change(self.name, weapons=(weapon, *others))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(who(fight, self.name), f" now wields: {self.weapon['name']}.")


class Invented(SharedEvent, tag="invented"):
    """A weapon was invented for this fight."""

    weapon: Annotated[dict[str, Any], GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        weapon = fight.weapon_model().model_validate(self.weapon)
        return fight.replace(weapons=(*(w for w in fight.weapons if w.name != weapon.name), weapon))

    def describe(self, fight: AnyFight) -> Lines:
        weapon = fight.weapon_model().model_validate(self.weapon)
        yield line(f"A new weapon: {weapon.name}", dim(f" ({weapon.summary})"), ".")


class Reserved(SharedEvent, tag="reserved"):
    """Entries were put in reserve, for `add` to copy."""

    entries: Annotated[tuple[dict[str, Any], ...], GMOnly]

    def apply(self, fight: AnyFight) -> AnyFight:
        new = map(fight.fighter_model().model_validate, self.entries)
        by_name = {names.identity(entry.name): entry for entry in (*fight.reserves, *new)}
        return fight.replace(reserves=tuple(by_name.values()))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(f"Ready to add: {names.listing(entry['name'] for entry in self.entries)}.")


class ConditionGained(SharedEvent, tag="condition-gained"):
    """A fighter was given a condition."""

    name: FighterName
    condition: Term
    until: Annotated[str | None, GMOnly] = None
    """It may name the fighter whose turn ends it."""
    round: int = 0
    replaces: Term = ""
    times: int = 1

    def apply(self, fight: AnyFight) -> AnyFight:
        fighter = fight.fighter(self.name).without(self.replaces)
        return fight.with_fighter(fighter.given(self.condition, self.until, self.round, self.times))

    def describe(self, fight: AnyFight) -> Lines:
        yield line(
            who(fight, self.name),
            " has " if self.condition in DEEDS_DONE else " is ",
            Span(self.condition + f" ×{self.times}" * (self.times > 1), "warn"),
            lasting(self.until, self.round, fight.ROUND),
            ".",
        )

    def overheard(self, fight: AnyFight, *, own: bool) -> Lines:
        yield line(f"{self.name} is {self.condition}.")


class ConditionEnded(SharedEvent, tag="condition-ended", heard=Public):
    """A fighter's condition ended."""

    name: FighterName
    condition: Term

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.with_fighter(fight.fighter(self.name).without(self.condition))

    def describe(self, fight: AnyFight) -> Lines:
        fighter = fight.holds(self.name) and fight.fighter(self.name)
        matters = not fighter or fighter.player or not fighter.down
        yield aside(who(fight, self.name), f" is no longer {self.condition}.", unless=matters)


class Fell(SharedEvent, tag="fell", heard=Public):
    """Harm took a fighter out."""

    name: FighterName
    state: Term = "out of the fight"

    def describe(self, fight: AnyFight) -> Lines:
        # A condition of death has had its own line.
        lives = not (fight.holds(self.name) and fight.fighter(self.name).has(DEAD))
        told = Span(f" is {self.state}.", "bad strong")
        yield aside(who(fight, self.name), told, unless=lives or self.state == DEAD)


class VisibilitySet(SharedEvent, tag="visibility-set"):
    """A fighter was hidden from the players, or revealed to them."""

    name: FighterName
    hidden: bool

    def apply(self, fight: AnyFight) -> AnyFight:
        return fight.change(self.name, hidden=self.hidden)

    def describe(self, fight: AnyFight) -> Lines:
        yield line(who(fight, self.name), " is hidden." if self.hidden else " is revealed.")


class Unreadable(SharedEvent):
    """Stands in the log for a stored event that this tracker cannot read."""

    stored_as: Annotated[str, GMOnly]

    def describe(self, fight: AnyFight) -> Lines:
        yield line(dim(f"An event that this tracker cannot read: {printable(self.stored_as)}."))
