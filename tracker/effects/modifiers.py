"""The one way in which a roll is changed: describe it, then collect what applies to it.

Three things can: the game's `modifiers.toml`, abilities, and the adjustments that the roller holds.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from tracker.effects.tally import Tally
from tracker.model.abilities import Ability, Adjustment, Known, Usable
from tracker.model.fight import AnyFight
from tracker.model.fighter import AnyFighter
from tracker.model.memo import Kept, for_latest_pairs, remember
from tracker.model.names import fold, identity, listing
from tracker.model.rulebook import Rulebook
from tracker.model.weapon import Weapon

ANY, ALWAYS = "any", "always"
ADJUSTED = "adjusted"
NOTHING = Tally.of()
UNLIMITED = 99


class RollDescription(NamedTuple):
    """Who rolls what, at whom, with what and where."""

    kinds: tuple[str, ...]
    """Every word by which an `on` can mean this roll, such as "attack" and its skill."""
    fighter: AnyFighter
    target: AnyFighter | None = None
    weapon: Weapon | None = None
    tags: Mapping[str, int] = {}
    """The game's tags for this roll, with their amounts. One that does not hold may be left out."""
    passive: bool = False
    """The fighter does nothing for it, as with armour, so it leaves held adjustments alone."""

    def amount(self, fight: AnyFight, tag: str) -> int:
        """Say how much of a tag holds, where a plain yes is 1."""
        if tag in self.tags:
            return self.tags[tag]
        prefix, word = _parted(tag)
        match prefix:
            case "":
                return tag in _tags(fight, self.fighter)
            case "target-":
                return self.target is not None and word in _tags(fight, self.target)
            case "self":
                return self.fighter.is_(word)
            case "target":
                return self.target is not None and self.target.is_(word)
            case "weapon":
                return self.weapon is not None and fold(self.weapon.name) == fold(word)
            case "spent":
                return sum(each.spent.get(word, 0) for each in self.adjustments)
        return len(self.helpers) if self.fighter.adjustments else 0

    def unmet(self, fight: AnyFight, when: Sequence[str]) -> str | None:
        """Find the first of some tags that does not hold. Each may follow "not "."""
        for tag in when:
            negated = tag[:4] == "not "
            if bool(self.amount(fight, tag[4:] if negated else tag)) == negated:
                return tag
        return None

    @property
    def adjustments(self) -> Sequence[Adjustment]:
        return () if self.passive else self.fighter.adjustments

    @property
    def helpers(self) -> list[str]:
        held = self.adjustments
        return [*{name: 0 for each in held for name in each.helpers}] if held else []


@lru_cache(maxsize=4096)
def _parted(tag: str) -> tuple[str, str]:
    """Split a tag into where to look for it, and what for. The roller's own have no prefix."""
    prefix, _, word = tag.partition(":")
    if prefix in ("self", "target", "weapon", "spent", "helpers"):
        return prefix, word
    return ("target-", tag[7:]) if tag.startswith("target-") else ("", tag)


class Modifier(NamedTuple):
    """One entry of a game's `modifiers.toml`. docs/adding-a-game.md describes the keys."""

    name: str
    on: Sequence[str]
    when: Sequence[str] = ()
    per: str | None = None
    dice: int = 0
    difficulty: int = 0
    damage: int = 0


class InPlay(NamedTuple):
    """An ability that bears on a roll."""

    owner: str
    ability: Ability
    times: int
    """What its numbers are multiplied by."""
    why_not: str = ""


class Modifiers(NamedTuple):
    """All that changes one roll. Each part keeps its name, for the log's arithmetic."""

    roll: RollDescription
    dice: Tally
    difficulty: Tally
    damage: Tally
    applied: Sequence[InPlay] = ()
    offered: Sequence[InPlay] = ()
    """The roller's abilities that could be chosen, and were not."""
    missed: Sequence[InPlay] = ()
    """The abilities for this kind of roll that do not apply, each with the reason."""
    later: Sequence[InPlay] = ()
    """The roller's abilities that can be chosen once the dice have fallen."""

    def effect(self, key: str) -> Tally:
        """Sum another of the abilities' numbers, such as "armour" or "rerolls"."""
        found = NOTHING
        for each in self.applied:
            if amount := getattr(each.ability, key):
                found = found.plus((each.ability.name, amount * each.times))
        return found


def modifiers_in(rulebook: Rulebook) -> list[Modifier]:
    """List a game's modifiers, in the order in which the log names them."""
    return [Modifier(**entry) for entry in rulebook["modifiers"].get("modifier", ())]


@for_latest_pairs
def _tags(fight: AnyFight, fighter: AnyFighter) -> frozenset[str]:
    return frozenset(fight.tags_of(fighter))


Found = list[tuple[str, Modifier | Ability | Adjustment, int]]
"""What applies to a roll, each with its name and what its numbers are multiplied by."""
Sums = tuple[Tally, Tally, Tally]
"""The changes to the dice, the difficulty and the damage."""


class _Sieve:
    """The modifiers for one kind of roll.

    A thousand rolls have only a few dozen sets of tags between them, so each is sifted once.
    """

    def __init__(self, rulebook: Rulebook, kinds: tuple[str, ...]) -> None:
        self._listed = [each for each in rulebook.parsed(modifiers_in) if {*kinds} & {*each.on}]
        named = (tag for each in self._listed for tag in (*each.when, each.per) if tag)
        self._words = frozenset(tag.removeprefix("not ") for tag in named)
        self._sifted: dict[object, tuple[list[Modifier], tuple[Found, Sums] | None]] = {}

    def applying(self, fight: AnyFight, roll: RollDescription) -> tuple[Found, Sums]:
        key: tuple[object, ...] = (*map(roll.tags.get, self._words),)
        if None in key:
            key += (_tags(fight, roll.fighter) & self._words,)
        if (sifted := self._sifted.get(key)) is None:
            sifted = self._sifted[key] = self._sift(fight, roll)
        return sifted[1] or _applying(fight, roll, sifted[0])

    def _sift(
        self, fight: AnyFight, roll: RollDescription
    ) -> tuple[list[Modifier], tuple[Found, Sums] | None]:
        """List those that the roll's tags and the roller's allow, summed if they need no more."""
        unknown = {word for word in self._words if _parted(word)[0] and word not in roll.tags}
        if not unknown:
            return [], _applying(fight, roll, self._listed)
        possible = []
        for each in self._listed:
            rest = [tag for tag in each.when if tag.removeprefix("not ") in unknown]
            if not roll.unmet(fight, [tag for tag in each.when if tag not in rest]):
                possible.append(each._replace(when=rest))
        settled = not any(each.when or each.per in unknown for each in possible)
        return possible, _applying(fight, roll, possible) if settled else None


def _sieves(rulebook: Rulebook) -> Callable[[tuple[str, ...]], _Sieve]:
    return cache(partial(_Sieve, rulebook))


def _applying(fight: AnyFight, roll: RollDescription, listed: list[Modifier]) -> tuple[Found, Sums]:
    found: Found = []
    for modifier in listed:
        if modifier.when and roll.unmet(fight, modifier.when):
            continue
        if times := roll.amount(fight, modifier.per) if modifier.per else 1:
            found.append((modifier.name, modifier, times))
    return found, _summed(found)


def _summed(found: Found, ignored: Collection[str] = ()) -> Sums:
    dice, difficulty, damage = [], [], []
    for name, source, times in found:
        # What is ignored loses only its penalties.
        counts = not ignored or identity(name) not in ignored
        if source.dice > 0 or (counts and source.dice):
            dice.append((name, source.dice * times))
        if source.difficulty < 0 or (counts and source.difficulty):
            difficulty.append((name, source.difficulty * times))
        if source.damage > 0 or (counts and source.damage):
            damage.append((name, source.damage * times))
    return (
        Tally.of(*dice) if dice else NOTHING,
        Tally.of(*difficulty) if difficulty else NOTHING,
        Tally.of(*damage) if damage else NOTHING,
    )


def collect(fight: AnyFight, roll: RollDescription) -> Modifiers:
    """Find all that applies to a roll."""
    found, sums = fight.rulebook.parsed(_sieves)(roll.kinds).applying(fight, roll)
    more: Found = [] if roll.passive else [*roll.fighter.penalties(roll.kinds)]
    held, bearing = roll.adjustments, _abilities_for(fight, roll) if fight.abilities else ()
    if not (more or held or bearing):
        return Modifiers(roll, *sums)
    applied, missed = [], []
    ignored: list[str] = []
    offered: list[InPlay] = []
    later: list[InPlay] = []
    for each in bearing:
        ability = each.ability
        if each.why_not:
            missed.append(each)
        elif ability.offered and not any(ability.name in chosen.abilities for chosen in held):
            (later if ability.after else offered).append(each)
        else:
            applied.append(each)
            more.append((ability.name, ability, each.times))
            ignored += map(identity, ability.ignores)
    for change in held:
        if change.dice or change.difficulty or change.damage:
            more.append((change.why or ADJUSTED, change, 1))
    sums = _summed(found + more, ignored) if more else sums
    return Modifiers(roll, *sums, applied, offered, missed, later)


@for_latest_pairs
def always(fight: AnyFight, fighter: AnyFighter) -> Modifiers:
    """Collect what a fighter's abilities give outside any roll, such as armour or reach."""
    return collect(fight, RollDescription((ALWAYS,), fighter, weapon=fighter.weapon, passive=True))


Ranked = list[tuple[Ability, int]]


class _Repertoire:
    """The abilities that one fighter has, sorted by the rolls that they bear on."""

    def __init__(self, abilities: Sequence[Ability], known: Sequence[Known]) -> None:
        self.among = abilities
        ranks = {each.name: each.rank for each in known}
        had = (each for each in abilities if each.everyone or each.name in ranks)
        self.ranked: Ranked = [(each, ranks.get(each.name, 1)) for each in had]
        lasting = (each for each, _ in self.ranked if ALWAYS in _rolls_of(each))
        self.lasting = {key for each in lasting for key, value in each if value}
        self.keys = {key for each, _ in self.ranked for key, value in each if value}
        self._sorted: dict[tuple[tuple[str, ...], bool], tuple[Ranked, Ranked]] = {}

    def bearing_on(self, kinds: tuple[str, ...], passive: bool) -> tuple[Ranked, Ranked]:
        """List those for such a roll by the fighter, and those for one at them."""
        if (found := self._sorted.get((kinds, passive))) is None:
            words = {*kinds} if passive else {ANY, *kinds}
            found = self._sorted[kinds, passive] = (
                [(each, rank) for each, rank in self.ranked if words & {*_rolls_of(each)}],
                [(each, rank) for each, rank in self.ranked if words & {*each.against}],
            )
        return found


def _rolls_of(ability: Ability) -> Sequence[str]:
    return ability.on or (() if ability.against else (ALWAYS,))


_REPERTOIRES: Kept[Sequence[Known], _Repertoire] = {}


def _repertoire(fight: AnyFight, fighter: AnyFighter) -> _Repertoire:
    known = fighter.abilities
    if (found := _REPERTOIRES.get(id(known))) is None or found[1].among is not fight.abilities:
        found = remember(_REPERTOIRES, known, _Repertoire(fight.abilities, known))
    return found[1]


def abilities_of(fight: AnyFight, fighter: AnyFighter) -> Ranked:
    """List a fighter's abilities and the house rules, each with the fighter's rank in it."""
    return _repertoire(fight, fighter).ranked


def has_any(fight: AnyFight, fighter: AnyFighter, key: str) -> bool:
    """Say whether any of a fighter's abilities has a key, such as "reach". Few do."""
    return key in _repertoire(fight, fighter).keys


def own_abilities_for(
    fight: AnyFight, fighter: AnyFighter, kinds: tuple[str, ...], passive: bool = False
) -> Ranked:
    """List a fighter's abilities for a kind of roll, whether or not they apply now."""
    return _repertoire(fight, fighter).bearing_on(kinds, passive)[0]


def lasting_sum(fight: AnyFight, fighter: AnyFighter, key: str) -> Tally:
    """Sum one of the numbers that a fighter's abilities give outside any roll."""
    if key not in _repertoire(fight, fighter).lasting:
        return NOTHING
    return always(fight, fighter).effect(key)


def lasting(fight: AnyFight, fighter: AnyFighter, key: str) -> int:
    return lasting_sum(fight, fighter, key).total


def _abilities_for(fight: AnyFight, roll: RollDescription) -> list[InPlay]:
    found = []
    for ability, rank in _repertoire(fight, roll.fighter).bearing_on(roll.kinds, roll.passive)[0]:
        found.append(_in_play(fight, roll, ability, rank))
    if not roll.target:
        return found
    theirs = _repertoire(fight, roll.target)
    if aimed := theirs.bearing_on(roll.kinds, roll.passive)[1]:
        # For the one who is aimed at, "self" is the target.
        turned = roll._replace(fighter=roll.target, target=roll.fighter, passive=True)
        found += [_in_play(fight, turned, *each) for each in aimed]
    return found


def _in_play(fight: AnyFight, roll: RollDescription, ability: Ability, rank: int) -> InPlay:
    if rank < ability.rank:
        why_not = f"it takes rank {ability.rank}"
    elif unmet := roll.unmet(fight, ability.when):
        why_not = f"it needs {unmet}"
    else:
        # A push may yet earn the price of one that is chosen afterwards.
        priced = ability.replace(cost={}) if ability.after else ability
        why_not = unaffordable(fight, roll.fighter, priced) or ""
    times = rank if ability.per_rank else 1
    for tag in ability.when:
        prefix, word = _parted(tag)
        holder = roll.fighter if prefix == "self" else roll.target if prefix == "target" else None
        times *= (holder and holder.times_held(word)) or 1
    return InPlay(roll.fighter.name, ability, times, why_not)


def uses_left(fight: AnyFight, fighter: AnyFighter, thing: Usable) -> int:
    used = fighter.uses.get(thing.name, ())
    spent = used.count(fight.round) if thing.per == "round" else len(used)
    return thing.uses - spent if thing.uses else UNLIMITED


def is_toll(fight: AnyFight, fighter: AnyFighter, what: str) -> bool:
    """Say whether a cost is the game's own to take. A resource of the same name goes first."""
    return what in fight.TOLLS and what not in fighter.resources


def unaffordable(fight: AnyFight, fighter: AnyFighter, thing: Usable) -> str | None:
    """Say why a fighter cannot pay for an ability or a power, or has no use of it left."""
    if thing.uses and uses_left(fight, fighter, thing) <= 0:
        return f"it has no use left this {thing.per}"
    for what, amount in thing.cost.items():
        if fighter.resource(what) < amount and not is_toll(fight, fighter, what):
            return f"it costs {price(thing.cost)}"
    return None


def price(cost: Mapping[str, int]) -> str:
    return listing(f"{amount} {what}" for what, amount in cost.items())
