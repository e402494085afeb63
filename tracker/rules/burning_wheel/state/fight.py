"""A Range and Cover fight: teams, the ground, and the distance between each opposed pair."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, repeat
from operator import attrgetter
from typing import Annotated, Self

from pydantic import Field

from tracker.engine.context import CommandContext
from tracker.model import names
from tracker.model.base import Many
from tracker.model.errors import Code, Refusal
from tracker.model.fight import Fight, Outcome
from tracker.model.fighter import UNHURT
from tracker.model.goals import sides_to_come
from tracker.model.limits import MOST_FIGHTERS
from tracker.model.memo import Kept, per_object, per_object_and_values, remember
from tracker.model.visibility import Public, Visibility, redact
from tracker.rules.burning_wheel.state import ranges
from tracker.rules.burning_wheel.state.armour import LOCATIONS
from tracker.rules.burning_wheel.state.equipment import LENGTHS, UsualDamage, Weapon, usual_damage
from tracker.rules.burning_wheel.state.fighter import HESITATING, TRAININGS, BWFighter
from tracker.rules.burning_wheel.state.ground import BWZone, Scene
from tracker.rules.burning_wheel.state.maneuvers import Maneuver, maneuvers_in
from tracker.rules.burning_wheel.state.spell import BWPower
from tracker.rules.burning_wheel.state.teams import VOLLEYS as VOLLEYS
from tracker.rules.burning_wheel.state.teams import Distance, Opening, Team

SECRET = "?"
MOST_POSITION = 2
MOST_TEAMS = 100
FIGHTER_TAGS = (
    *("melee", "missile", "mounted", "shield", "wounded", "leader"),
    *("cover", "fortified", "dark"),
    *(f"tier:{tier}" for tier in ranges.TIERS),
    *(f"length:{length}" for length in LENGTHS),
    *(f"stock:{stock}" for stock in ("dwarf", "elf", "human", "orc", "great wolf")),
    *(f"training:{training}" for training in TRAININGS),
)


Teams = dict[str, list[BWFighter]]
_is_hidden, _name = attrgetter("hidden"), attrgetter("name")


@per_object
def _by_team(fighters: Sequence[BWFighter]) -> tuple[Teams, Teams]:
    """Sort fighters into their teams: all of them, and those who stand."""
    members: Teams = {}
    standing: Teams = {}
    for fighter in fighters:
        if (team := fighter.team or fighter.side) not in members:
            members[team], standing[team] = [], []
        members[team].append(fighter)
        if fighter.derived.standing:
            standing[team].append(fighter)
    return members, standing


def _find_places(distances: Sequence[Distance]) -> dict[str, dict[str, int]]:
    """Map each team, and each that it is opposed to, to the place of their distance."""
    places: dict[str, dict[str, int]] = {}
    for at, distance in enumerate(distances):
        places.setdefault(distance.team, {})[distance.against] = at
        places.setdefault(distance.against, {})[distance.team] = at
    return places


_KNOWN_PLACES: Kept[Sequence[Distance], dict[str, dict[str, int]]] = {}
_places = per_object(_find_places, _KNOWN_PLACES)


@per_object
def _enemies(fight: "BWFight") -> dict[str, list[str]]:
    standing = _by_team(fight.fighters)[1]
    return _facing(fight.distances, tuple(filter(standing.get, standing)))


@per_object_and_values
def _facing(distances: Sequence[Distance], upright: tuple[str, ...]) -> dict[str, list[str]]:
    """Say who faces whom, which changes only when a team falls or a distance changes."""
    places = _places(distances)
    return {
        team: enemies
        for team in upright
        if (at := places.get(team))
        and (enemies := [t for t in upright if t in at and not distances[at[t]].parted])
    }


@per_object
def _without_hidden(fight: "BWFight") -> "BWFight":
    return fight.replace(fighters=tuple(each for each in fight.fighters if not each.hidden))


@lru_cache(maxsize=1024)
def _tags(
    paces: int, length: str, stock: str, training: tuple[str, ...], **holding: Hashable
) -> frozenset[str]:
    tier = ranges.tier_of(paces)
    reach = ("melee", f"length:{length}") if tier == ranges.MELEE else ("missile",)
    trained = (f"training:{each}" for each in training)
    return frozenset(
        (f"tier:{tier}", f"stock:{stock}", *reach, *trained, *filter(holding.get, holding))
    )


@lru_cache(maxsize=MOST_TEAMS)
def _fresh_team(name: str) -> Team:
    return Team(name=name)


class BWFight(Fight[BWFighter, BWZone]):
    """A fight of Range and Cover."""

    weapons: Many[Weapon] = Field(default=(), alias="weapon")
    powers: Many[BWPower] = Field(default=(), alias="power", max_length=MOST_FIGHTERS)
    ROUND = "exchange"
    DIFFICULTY = "ob"
    SPENDS = {"persona": ("p", 3), "deeds": ("d", 2)}
    RESOURCES = ("fate", "persona", "deeds")
    INTERNAL = (*Fight.INTERNAL, "volleys_played", "given_damage")
    ROLLS = (
        *("test", "attack", "shot", "strike", "maneuver", "spell", "tax", "resist"),
        *("armour", "block"),
        *("close", "sneak-in", "flank", "charge", "maintain", "hold"),
        *("withdraw", "sneak-out", "fall-back", "retreat"),
    )
    TAGS = (
        *(f"range:{range_}" for range_ in ranges.RANGES),
        *FIGHTER_TAGS,
        *(f"target-{tag}" for tag in FIGHTER_TAGS),
        *("weather", "aim", "position", "free-shot", "shorter-weapon", "helpers", "unskilled"),
    )
    OWN_TAGS = ("forks", "help", "light", "stride", "target-took-cover", "wound-dice", "wound-ob")
    EFFECTS = ("armour", "reach", "rerolls", "actions")
    AFTER_EFFECTS = ("dice", "rerolls")
    FROM_THE_BOOK = (*Fight.FROM_THE_BOOK, "given_damage")

    volleys_played: Annotated[int, Public] = Field(default=0, ge=0, lt=VOLLEYS)
    scene: Annotated[Scene, Public] = Scene()
    opening: Opening | None = None
    given_damage: Annotated[Many[UsualDamage], Public] = Field(default=(), alias="damage")
    distances: Annotated[Many[Distance], Public] = Field(default=(), alias="range")
    team_states: Many[Team] = Field(default=(), alias="team")

    @property
    def maneuvers(self) -> dict[str, Maneuver]:
        return self.rulebook.parsed(maneuvers_in)

    @property
    def teams(self) -> list[str]:
        return list(_by_team(self.fighters)[0])

    @property
    def engaged(self) -> list[str]:
        """The teams that still face an enemy."""
        return list(_enemies(self))

    @property
    def in_lull(self) -> bool:
        """No two teams face each other, but more are on their way to those who remain."""
        if self.ended or not self.triggers or self.engaged:
            return False
        there = {s.side for s in self.fighters if s.standing and not self.has_left(s)}
        return any(side != other for side in sides_to_come(self) for other in there)

    @property
    def over(self) -> bool:
        return self.ended or bool(
            self.round and not (self.engaged or self.undecided or self.in_lull)
        )

    @property
    def outcome(self) -> Outcome | None:
        return super().outcome or (Outcome(None, "parted") if self.over else None)

    def has_left(self, fighter: BWFighter) -> bool:
        escaped = fighter.standing and self.team(fighter.team_name).escaped
        return escaped or super().has_left(fighter)

    def team(self, name: str) -> Team:
        for team in self.team_states:
            if team.name == name:
                return team
        return _fresh_team(name)

    def change_team(self, name: str, **changes: object) -> Self:
        changed = self.team(name).replace(**changes)
        kept = [team for team in self.team_states if team.name != name]
        kept += [] if vars(changed) == vars(_fresh_team(name)) else [changed]
        return self.replace(team_states=tuple(sorted(kept, key=_name)))

    def change_pending(self, name: str, **changes: object) -> Self:
        return self.with_fighter(self.fighter(name).with_pending(**changes))

    def members(self, team: str) -> list[BWFighter]:
        return _by_team(self.fighters)[0].get(team, [])

    def standing(self, team: str) -> list[BWFighter]:
        return _by_team(self.fighters)[1].get(team, [])

    def leader(self, team: str) -> BWFighter:
        return (self.standing(team) or self.members(team))[0]

    def tier(self, team: str) -> str:
        return self.leader(team).weapon.tier

    def hesitates(self, team: str) -> bool:
        """Say whether every member who stands is hesitating."""
        members = self.standing(team) or self.members(team)
        return all(map(BWFighter.has, members, repeat(HESITATING)))

    def has_sheet(self, fighter: BWFighter) -> bool:
        """Say whether a fighter's tests are noted: a player's are, or all if none is marked."""
        return fighter.player or not self.has_players

    def tags_of(self, fighter: BWFighter) -> Collection[str]:
        ground, weapon = self.zone(fighter.zone), fighter.weapon
        return _tags(
            weapon.paces,
            weapon.length,
            fighter.stock,
            fighter.training,
            mounted=fighter.mount,
            shield=fighter.shield,
            wounded=fighter.health != UNHURT,
            leader=self.leader(fighter.team_name).name == fighter.name,
            cover=ground and ground.shelter,
            fortified=ground and ground.fortified,
            dark=self.light_in(fighter.zone),
        )

    def opposed(self) -> Iterator[tuple[str, str]]:
        """List every pair of teams on different sides, fighting or not."""
        sides = {team: members[0].side for team, members in _by_team(self.fighters)[0].items()}
        return ((a, b) for a, b in combinations(sides, 2) if sides[a] != sides[b])

    def distance(self, team: str, against: str) -> Distance:
        return self.distances[_places(self.distances)[team][against]]

    def with_distance(self, changed: Distance) -> Self:
        places = _places(self.distances)
        at = places[changed.team][changed.against]
        distances = (*self.distances[:at], changed, *self.distances[at + 1 :])
        remember(_KNOWN_PLACES, distances, places)
        return self.replace(distances=distances)

    def contact(self, team: str, other: str) -> Distance | None:
        """Give the distance of two teams that are opposed and have not parted, standing or not."""
        at = _places(self.distances).get(team, {}).get(other)
        return None if at is None or self.distances[at].parted else self.distances[at]

    def faces(self, team: str, other: str) -> bool:
        """Say whether two teams are still fighting each other."""
        upright = _by_team(self.fighters)[1]
        return bool(self.contact(team, other) and upright.get(team) and upright.get(other))

    def without_hidden(self) -> "BWFight":
        """Give the fight as it would be with no hidden fighter in it."""
        return _without_hidden(self) if any(map(_is_hidden, self.fighters)) else self

    def enemies(self, team: str) -> list[str]:
        """List the teams that this one is still fighting."""
        return _enemies(self).get(team, [])

    def margins(self, team: str) -> dict[str, int]:
        """Give what the team has left to spend against each enemy."""
        if not (won := self.team(team).margins):
            return {}
        return {enemy: won[enemy] for enemy in self.enemies(team) if won.get(enemy)}

    def damage_of(self, weapon: Weapon) -> UsualDamage | None:
        """Find the figures that a weapon with none of its own takes: the GM's, or the table's."""
        if weapon.damage or weapon.power is not None:
            return None
        given = (each for each in reversed(self.given_damage) if each.name == weapon.name)
        return next(given, None) or self.rulebook.parsed(usual_damage).get(weapon.name)

    def light_in(self, zone: str | None) -> int:
        ground = self.zone(zone)
        return self.scene.light if ground is None or ground.light is None else ground.light

    def option_values(self) -> dict[str, Sequence[str]]:
        return {"team": self.teams, "against": self.teams, "at": LOCATIONS, "tier": ranges.TIERS}

    def groups_of(self, fighter: BWFighter) -> tuple[str, ...]:
        return fighter.side, fighter.team_name

    def redact_for(self, seen: Self, visibility: Visibility) -> Self:
        def team_seen(team: Team) -> Team | None:
            own = team.name in visibility.own_groups
            known = redact(team, visibility, own=own)
            if known is None:
                return None
            known = known.replace(
                screens=team.screens if team.screens in visibility.groups else None,
                kept_from=tuple(each for each in team.kept_from if each in visibility.groups),
            )
            if own:
                return known.replace(told=True)
            # That a team has chosen is public, though its choice is not.
            script, hesitation = (SECRET,) * len(team.script), team.hesitation and SECRET
            seated = self.leader(team.name).side in self.trusted
            return known.replace(script=script, hesitation=hesitation, seated=seated)

        real = self.real_fighters(visibility)

        def fighter_seen(fighter: BWFighter) -> BWFighter:
            actual = real[fighter.name]
            shield = actual.shield if actual.name in visibility.own else min(actual.shield, 1)
            hits = ("hit",) * len(actual.pending.hits)
            target = visibility.masks.get(actual.pending.target or "")
            return fighter.with_pending(hits=hits, target=target).replace(shield=shield)

        # A hidden team may have the name of its side, which the seat does know.
        teams = {fighter.team_name for fighter in real.values()}
        states = (team_seen(team) for team in self.team_states if team.name in teams)
        return seen.replace(
            fighters=tuple(map(fighter_seen, seen.fighters)),
            team_states=tuple(filter(None, states)),
            distances=tuple(each for each in seen.distances if each.pair <= teams),
        )

    def for_saving(self) -> Self:
        def plain(team: Team) -> Team:
            hesitation = None if team.hesitation == SECRET else team.hesitation
            script = tuple(m for m in team.script if m != SECRET)
            return team.replace(script=script, hesitation=hesitation, told=False, seated=False)

        guessed = self.change_all(
            (s.name for s in self.fighters if s.looks), lambda s: s.replace(stride=s.actual_stride)
        )
        return guessed.replace(team_states=tuple(map(plain, self.team_states)))

    def rename_references(self, old: str, new: str | None) -> Self:
        aiming = (fighter.name for fighter in self.fighters if fighter.pending.target == old)
        fight = super().rename_references(old, new)
        return fight.change_all(aiming, lambda fighter: fighter.with_pending(target=new))

    def rename_zone(self, old: str, new: str | None) -> Self:
        teams = (t.replace(came_from=new) if t.came_from == old else t for t in self.team_states)
        return super().rename_zone(old, new).replace(team_states=tuple(teams))

    def admit(self, newcomer: BWFighter) -> BWFighter:
        team = names.find(newcomer.team_name, self.teams)
        if team is None:
            return newcomer
        side = self.leader(team).side
        if side != newcomer.side and "side" in newcomer.model_fields_set:
            raise Refusal(
                Code.BAD_INPUT, f"The team {team} is on the side {side}, not {newcomer.side}."
            )
        return newcomer.replace(side=side, team=None if team == side else team)


Context = CommandContext[BWFight]
