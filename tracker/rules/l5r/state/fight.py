"""A Legend of the Five Rings fight: on range bands, or on the grid."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Self

from pydantic import Field

from tracker.engine.context import CommandContext
from tracker.model.base import Entry, Many, Name
from tracker.model.fight import Fight, Outcome
from tracker.model.limits import MOST_FIGHTERS
from tracker.model.numbering import kind_of
from tracker.model.renaming import renamed, repointed
from tracker.model.squares import Square, apart, square_named
from tracker.model.tags import tag_set
from tracker.model.visibility import Public, Visibility, mask_names
from tracker.model.zone import Zone
from tracker.rules.l5r.state import bands
from tracker.rules.l5r.state.abilities import Ability, Power
from tracker.rules.l5r.state.bands import Band
from tracker.rules.l5r.state.conditions import IMMOBILIZED, LIGHTLY, SEVERELY, UNCONSCIOUS
from tracker.rules.l5r.state.duel import OBJECTIVES, Duel
from tracker.rules.l5r.state.equipment import DAMAGED, QUALITIES, Weapon
from tracker.rules.l5r.state.fighter import PER_TURN, TERRAINS, L5RFighter
from tracker.rules.l5r.state.grid import Grid, band_between
from tracker.rules.l5r.state.pending import Opening, Spare
from tracker.rules.l5r.state.skills import ACTION_KINDS, AIR, GROUP_OF, GROUPS, RINGS, VOID

FIGHTER_TAGS = (
    *(f"stance:{ring}" for ring in RINGS),
    *(f"terrain:{kind}" for kind in TERRAINS),
    "mounted",
    "moved",
    "two-handed",
    "wounded",
    "minion",
    "high-rank",
    "cumbersome-armour",
    "damaged-weapon",
)
FRESH = {key: L5RFighter.model_fields[key].default for key in PER_TURN}
_per_turn = attrgetter(*PER_TURN)
NO_HONOR = 101


class Pair(Entry):
    """The band that a scenario gives between two fighters."""

    between: tuple[Name, Name]
    band: Band


class Bands(Entry):
    """The bands between all pairs, off the grid."""

    allies: Band = 1
    enemies: Band = 3
    pairs: Many[Pair] = Field(default=(), max_length=2000)
    """The scenario's own pairs, which are read into the table when it opens."""
    table: dict[Name, str] = {}


class L5RFight(Fight[L5RFighter, Zone]):
    """A fight of Legend of the Five Rings."""

    weapons: Many[Weapon] = Field(default=(), alias="weapon")
    abilities: Many[Ability] = Field(default=(), alias="ability", max_length=MOST_FIGHTERS)
    powers: Many[Power] = Field(default=(), alias="power", max_length=MOST_FIGHTERS)
    OPEN_INITIATIVE = False
    DIFFICULTY = "tn"
    DECLARES = ("advantage", "disadvantage")
    SPENDS = {VOID: ("v", 1)}
    RESOURCES = (VOID,)
    INTERNAL = (*Fight.INTERNAL, "zones", "spare")
    ROLLS = (
        *ACTION_KINDS,
        "check",
        "strike",
        "maneuver",
        "guard",
        "treat",
        "power",
        "resist",
        "critical",
        "initiative",
        "challenge",
    )
    TAGS = (
        *FIGHTER_TAGS,
        *(f"ring:{ring}" for ring in RINGS),
        *(f"range:{each}" for each in (*range(len(bands.NAMES)), *bands.NAMES)),
        *(f"quality:{quality}" for quality in QUALITIES),
        *(f"target-{tag}" for tag in FIGHTER_TAGS),
    )
    OWN_TAGS = ("guard", "wound:light", "wound:severe")
    EFFECTS = ("deadliness", "armour", "reach", "rerolls", "actions", "action", "kept")
    AFTER_EFFECTS = ("damage", "deadliness", "armour", "actions", "kept")
    TOLLS = ("opportunities", "strife")

    bands: Bands = Bands()
    grid: Annotated[Grid | None, Public] = None
    opening: Opening | None = None
    spare: Spare | None = None
    duel: Duel | None = None

    @property
    def under_way(self) -> bool:
        return bool(self.round) and not self.ended

    @property
    def live_duel(self) -> Duel | None:
        """The duel or the clash, until it is decided."""
        duel = self.duel
        return duel if duel and duel.stage != "over" and not self.ended else None

    def duel_with(self, name: str) -> Duel | None:
        """Find the duel in which a fighter now stands face to face with another."""
        duel = self.duel and self.live_duel
        return duel if duel and duel.face_to_face and name in duel.between else None

    def faces(self, name: str, other: str) -> bool:
        return bool((duel := self.duel_with(name)) and duel.foe_of(name) == other)

    @property
    def finisher(self) -> str | None:
        """Who has a finishing blow to make now."""
        return self.duel.owed[0] if self.duel and self.duel.owed and not self.ended else None

    def is_in_order(self, fighter: L5RFighter) -> bool:
        duel = self.duel
        return fighter.name in duel.between if duel and duel.face_to_face else not fighter.object

    @property
    def holds_round(self) -> bool:
        return bool(self.duel and self.duel.stage != "challenged")

    @property
    def outcome(self) -> Outcome | None:
        usual, duel = super().outcome, self.duel
        if not duel or duel.clash:
            return usual
        if duel.stage == "over" and self.victor in (None, duel.side):
            return Outcome(duel.side, "goal", duel.how) if duel.side else Outcome(None, "parted")
        return None if usual and usual.why == "last-standing" and not self.ended else usual

    @property
    def known_stats(self) -> list[str]:
        return list(dict.fromkeys([*super().known_stats, *GROUP_OF, *GROUPS]))

    def option_values(self) -> dict[str, Sequence[str]]:
        return {"ring": RINGS, "kind": ACTION_KINDS, "to": OBJECTIVES}

    def tags_of(self, fighter: L5RFighter) -> Collection[str]:
        terrain = "terrain:", self.terrain(fighter)
        if fighter.object:
            return tag_set(terrain)
        weapon, armour, rulebook = fighter.weapon, fighter.armour, self.rulebook
        held, stance = fighter.conditions, fighter.known_stance
        return tag_set(
            terrain,
            ("quality:", weapon.all_qualities(rulebook)),
            ("stance:", (stance,) if stance and not fighter.has(UNCONSCIOUS) else ()),
            damaged_weapon=weapon.state == DAMAGED,
            mounted=fighter.mounted,
            moved=fighter.walked > 0,
            two_handed=weapon.grip == 2,
            wounded=bool(held and [c for c in held if c.name.startswith((LIGHTLY, SEVERELY))]),
            minion=fighter.minion,
            high_rank=fighter.high_rank,
            cumbersome_armour=armour is not None and armour.is_cumbersome(rulebook),
        )

    def is_told_aloud(self, name: str) -> bool:
        """Say whether a fighter's strife and opportunities are said aloud, as a player's are."""
        return not (self.holds(name) and self.has_players) or self.fighter(name).player

    def squad_mates(self, fighter: L5RFighter) -> list[L5RFighter]:
        """List the others of a fighter's squad who still stand."""
        if not fighter.squad:
            return []
        alike = (s for s in self.fighters if s.squad and kind_of(s) == kind_of(fighter))
        return [
            s for s in alike if s.name != fighter.name and s.standing and s.hidden == fighter.hidden
        ]

    def followers(self, fighter: L5RFighter) -> list[L5RFighter]:
        """List those of a fighter's squad who move, and change stance, along with them."""
        return [mate for mate in self.squad_mates(fighter) if not mate.is_(IMMOBILIZED)]

    def carrier(self, thing: L5RFighter) -> L5RFighter | None:
        return next((s for s in self.fighters if thing.name in s.carrying), None)

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        if self.grid and self.bands.replace(pairs=(), table={}) != Bands():
            yield "bands", "on a [grid], ranges come from the squares. Remove one of the two."

    def bands_from(self, fighter: L5RFighter) -> dict[str, int]:
        if self.grid is None:
            return bands.row(self.bands.table, fighter.name)
        return {
            each.name: self.band(fighter, each) for each in self.fighters if each is not fighter
        }

    def band(self, a: L5RFighter, b: L5RFighter) -> int:
        if self.grid:
            return band_between(self.grid.bands, a.square, b.square)
        return int(self.bands.table[a.name][self.position(b.name)])

    @property
    def places(self) -> Sequence[str]:
        return [each.name for each in self.fighters if each.object]

    @property
    def step_name(self) -> str:
        return "square" if self.grid else "band"

    def square_at(self, place: str) -> Square | None:
        """Find the square that a goal's place is, or that its object stands on."""
        if self.holds(place):
            return self.fighter(place).spot if self.grid else None
        with suppress(ValueError):
            square = square_named(place)
            return square if self.grid and not self.grid.unfit(square) else None
        return None

    def is_place(self, name: str) -> bool:
        return name in self.places if self.holds(name) else self.square_at(name) is not None

    def steps_to(self, fighter: L5RFighter, places: tuple[str, ...]) -> int | None:
        """Count the squares or the bands to go. One step from an object is near enough."""
        found = []
        for place in (each for each in places if each != fighter.name):
            if square := self.square_at(place):
                found.append(apart(fighter.spot, square) - self.holds(place))
            elif self.holds(place):
                found.append(self.band(fighter, self.fighter(place)) - 1)
        return max(min(found), 0) if found else None

    def has_way_out(self, fighter: L5RFighter) -> bool:
        return not self.grid or bool(self.grid.nearest_exits(fighter.spot))

    def terrain(self, fighter: L5RFighter) -> frozenset[str]:
        return _terrain(fighter.terrain, self.grid, fighter.square)

    def free_square(self, side: str) -> Square | None:
        return self.square_for(side) if self.grid else None

    def square_for(self, side: str) -> Square:
        """Find a square beside the latest ally. A side's first stands at the left or right edge."""
        assert self.grid
        placed = [fighter for fighter in self.fighters if fighter.square]
        width, height = self.grid.size
        edge = (width - 1) * (len({s.side for s in placed}) % 2), height // 2
        home = next((s.spot for s in reversed(placed) if s.side == side), edge)
        return self.grid.floor_near(home, {fighter.spot for fighter in placed})

    def with_table(self, table: dict[str, str]) -> Self:
        return self.replace(bands=self.bands.replace(table=table))

    def with_row(self, name: str, row: dict[str, int]) -> Self:
        return self.with_table(bands.with_row(self.bands.table, name, row))

    def turn_rank(self, fighter: L5RFighter) -> tuple[float, ...]:
        initiative = float("-inf") if fighter.initiative is None else fighter.initiative
        return -initiative, fighter.tiebreak or fighter.stats.get("honor", NO_HONOR)

    def reset_round(self) -> Self:
        early = (s.name for s in self.fighters if s.early)
        return self.change_all(early, lambda fighter: fighter.replace(**FRESH))

    def begin_turn(self, name: str) -> Self:
        fight = self
        for each in self.fighters:
            if not each.early and any(_per_turn(each)):
                fight = fight.with_fighter(each.replace(**FRESH))
        if (own := fight.fighter(name)).early or own.waits:
            fight = fight.change(name, early=False, waits=False)
        return fight.replace(turn=name, opening=None, spare=None)

    def redact_for(self, seen: Self, visibility: Visibility) -> Self:
        opening, spare = self.opening, self.spare
        if opening and opening.name in visibility.own:
            seen = seen.replace(opening=mask_names(opening, visibility))
        if spare and spare.name in visibility.own:
            # The seat may know that armour took some off, but not how much.
            told = spare.replace(absorbed=0 if spare.surplus else min(spare.absorbed, 1), surplus=0)
            seen = seen.replace(spare=mask_names(told, visibility))
        if self.duel:
            seen = seen.replace(duel=self.duel.seen(visibility.masks, visibility.own))
        table = bands.among(self.bands.table, visibility.masks)
        return seen.replace(fighters=tuple(self._as_seen(seen, visibility))).with_table(table)

    def _as_seen(self, seen: Self, visibility: Visibility) -> Iterator[L5RFighter]:
        """Give a seat's fighters what the table can tell: their order, stances and TNs."""
        real = self.real_fighters(visibility)
        placed = (mask for mask in real if real[mask].initiative is not None)
        ranked = sorted(placed, key=lambda mask: self.turn_rank(real[mask]))
        places = {mask: place for place, mask in enumerate(ranked, 1)}
        # A minion's initiative is its Focus. So an enemy gets that of the seat's next fighter,
        # which keeps the order and tells nothing more.
        own = {mask: f.initiative or 0 for mask, f in real.items() if f.name in visibility.own}
        initiatives, following = {}, min(own.values(), default=0)
        for mask in reversed(ranked):
            initiatives[mask] = following = own.get(mask, following)
        for each in seen.fighters:
            stance = real[each.name].known_stance
            yield each.replace(
                initiative=initiatives.get(each.name),
                stance=stance,
                elusive=stance == AIR and real[each.name].high_rank and not each.object,
                tiebreak=places.get(each.name),
                shown_figures=self._tns_against(real[each.name], visibility.own),
            )

    def _tns_against(self, foe: L5RFighter, own: Collection[str]) -> dict[str, int]:
        """Give those of a duelist's figures that are the TN of a power of the seat's duelist."""
        duel = self.duel_with(foe.name)
        if not duel or (name := duel.foe_of(foe.name)) not in own:
            return {}
        asked = (each.against for each in self.powers if each.name in self.fighter(name).powers)
        return {what: n for what in asked if what and (n := foe.figure(what)) is not None}

    def rename_references(self, old: str, new: str | None) -> Self:
        kept = {n: called for n in self.bands.table if (called := new if n == old else n)}
        laden = [s.name for s in self.fighters if old in s.carrying]
        # Only a scenario that a campaign's party is entering still has its pairs.
        pairs = (p.replace(between=renamed(p.between, old, new)) for p in self.bands.pairs)
        left = self.bands.replace(pairs=tuple(pair for pair in pairs if pair.between[1:]))
        return (
            super()
            .rename_references(old, new)
            .change_all(laden, lambda s: s.replace(carrying=renamed(s.carrying, old, new)))
            .replace(bands=left)
            .with_table(bands.among(self.bands.table, kept))
            .replace(
                opening=repointed(self.opening, old, new),
                spare=repointed(self.spare, old, new),
                # The duel of one who is removed is called off, once the action is complete.
                duel=self.duel.renamed(old, new) if self.duel and new else self.duel,
            )
        )


@lru_cache(maxsize=1024)
def _terrain(own: tuple[str, ...], grid: Grid | None, square: str | None) -> frozenset[str]:
    underfoot = grid.kinds(square_named(square or "a1")) if grid else ()
    return frozenset(kind for kind in TERRAINS if kind in own or kind in underfoot)


Context = CommandContext[L5RFight]
