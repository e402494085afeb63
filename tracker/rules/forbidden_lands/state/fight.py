"""A Forbidden Lands fight: the ground, and the roll and the blow that are still in the air."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from tracker.effects.tally import Tally
from tracker.engine.context import CommandContext
from tracker.model import names, zone
from tracker.model.base import Count, Entry, FighterName, Many, Small, ThingName, Word, one_of
from tracker.model.fight import Fight
from tracker.model.limits import MOST_FIGHTERS
from tracker.model.renaming import renamed, repointed
from tracker.model.tags import tag_set
from tracker.model.visibility import Public, Visibility, mask_names, redact
from tracker.rules.forbidden_lands.rolls.dice import Roll
from tracker.rules.forbidden_lands.state.equipment import FEATURES as WEAPON_FEATURES
from tracker.rules.forbidden_lands.state.equipment import POISONS, RANGES, Poison, Weapon
from tracker.rules.forbidden_lands.state.fighter import (
    BLUNT,
    MISHAP,
    NAME_FIELDS,
    NAME_LISTS,
    POISES,
    READIED,
    STRENGTH,
    TABLES,
    WILLPOWER,
    Attribute,
    FLFighter,
)
from tracker.rules.forbidden_lands.state.power_keys import FLPower

CRAMPED, ROUGH, OPEN, DARK, FOGGY = FEATURES = ("cramped", "rough", "open", "dark", "foggy")
SLASH, STAB, PUNCH, GRAPPLE, SHOOT, SHOVE, DISARM = ATTACKS = (
    "slash",
    "stab",
    "punch",
    "grapple",
    "shoot",
    "shove",
    "disarm",
)
DODGE, PARRY = DEFENCES = ("dodge", "parry")
BEFORE, AFTER = "before", "after"
FIGHTER_TAGS = (
    *POISES,
    *("mounted", "monster", "engaged", "aware", "helpless", "hurt", "in-cover", "has-shield"),
    *(f"zone:{each}" for each in FEATURES),
    *(f"armour:{each}" for each in ("none", "leather", "studded", "chainmail", "plate")),
)


class Border(zone.Border):
    """A border that may also stop sight."""

    obscured: Annotated[bool, Public] = False


class FLZone(zone.Zone):
    """A zone with the features of Forbidden Lands."""

    borders: Annotated[Many[Border], Public] = ()
    features: Annotated[Many[Annotated[str, one_of(FEATURES, "feature")]], Public] = ()

    @property
    def traits(self) -> tuple[str, ...]:
        return self.features

    @property
    def murk(self) -> str | None:
        return next(filter((DARK, FOGGY).__contains__, self.features), None)

    def switches(self) -> Iterator[tuple[str, dict[str, str]]]:
        for feature in FEATURES:
            had = feature in self.features
            yield ("no longer " if had else "") + feature, {feature: "no" if had else "yes"}

    def changes_from(self, options: Mapping[str, str]) -> dict[str, Any]:
        """Let `dark=yes` and `dark=no` change one feature, and leave the others."""
        changes = super().changes_from(options)
        features = list(changes.get("features", self.features))
        for key in list(changes):
            if feature := names.find(key, FEATURES):
                said = changes.pop(key).lower()
                if said not in ("yes", "no", "true", "false"):
                    raise ValueError(f"Type {feature}=yes or {feature}=no.")
                features = [f for f in features if f != feature]
                if said in ("yes", "true"):
                    features.append(feature)
        return changes | {"features": features}


class Attempt(Entry):
    """The latest roll, kept because it may be pushed."""

    name: FighterName
    deed: Word
    roll: Roll
    item: Word | None = None
    """The weapon or shield that gave the gear dice, or the mount that gave the base dice."""
    target: FighterName | None = None
    needs: Count = 1
    pushes: Count = 0
    """The pushes that abilities allow after the first."""
    rerolls: Count = 0
    later: dict[ThingName, Count] = {}
    """The abilities that can still follow it, each with how often."""
    final: bool = False
    """One of those has added dice, after which none is rolled again."""

    def is_open(self, blow: "Blow | None") -> bool:
        """Say whether a new result would still count. A defence's does until its blow is over."""
        return self.deed not in DEFENCES or bool(blow and blow.pending)


class Blow(Entry):
    """An attack that has been rolled, on its way through the defence and the armour."""

    name: Annotated[FighterName, Public]
    target: Annotated[FighterName, Public]
    deed: Annotated[Word, Public]
    damage: Count = 0
    piercing: bool = False
    needs: Count = 1
    successes: Annotated[Count, Public] = 0
    cancelled: Annotated[Count, Public] = 0
    answerable: Annotated[bool, Public] = True
    """The target has yet to dodge or parry, and is allowed to."""
    pending: Annotated[bool, Public] = False
    # Once it has landed, a push can still add to it.
    landed: bool = False
    stopped: Count = 0
    through: Count = 0
    armour_banes: Count = 0
    parryable: Annotated[bool, Public] = True
    declared: Annotated[Word | None, Public] = None
    """The defence that was declared before the roll, such as "dodge-prone"."""
    paid: Annotated[bool, Public] = False
    """The declared defence's action has been spent, on a miss."""
    more_damage: int = 0
    """What changed the damage of a spell, which has one roll for all its targets."""
    harmless: bool = False
    """It is a power that deals no damage."""
    track: Attribute = STRENGTH
    wound: Word = BLUNT
    meets_armour: bool = True
    armour_change: Tally = Tally()
    poison: Poison | None = None
    potency: Small = 0
    power: ThingName | None = None
    marks: Many[ThingName] = ()
    """The attacker's abilities that give the target a condition if it lands."""
    backlash: Many[ThingName] = ()
    """The target's abilities that then give the attacker one."""
    later: dict[ThingName, Count] = {}
    """The attacker's abilities that can still follow a hit, each with how often."""
    passed: Count = 0
    """How many of the armour's successes those have undone."""

    @property
    def harmful(self) -> bool:
        return not (self.harmless or self.deed in (SHOVE, GRAPPLE, DISARM))

    @property
    def net(self) -> int:
        return self.successes - self.cancelled

    @property
    def pair(self) -> tuple[str, str]:
        return self.name, self.target


class EarlierRoll(Entry):
    """A roll that others have followed, and that its maker may still push from their seat."""

    attempt: Attempt
    blow: Blow | None = None


class FLFight(Fight[FLFighter, FLZone]):
    """A fight of Forbidden Lands."""

    DIFFICULTY = "needs"
    RESOURCES = (WILLPOWER,)
    INTERNAL = (*Fight.INTERNAL, "attempt", "blow", "queued", "earlier")
    ROLLS = (
        *("attack", *ATTACKS, "dodge", "parry", "armour", "spell", "fear", "power", "resist"),
        *("rough", "retreat", "flee", "break-free", "sneak", "treat"),
        *("run", "crawl", "get-up", "swing", "ready", "aim", "load", "draw", "feint"),
        *("take-cover", "mount", "dismount"),
    )
    TAGS = (
        *("ranged", "shield", "standing", "ambush", "sneak-attack", "helpers", "oneself"),
        *(f"range:{each}" for each in RANGES),
        *(f"feature:{each}" for each in WEAPON_FEATURES),
        *(f"against:{each}" for each in (*ATTACKS, "strike", "poison")),
        *(f"into:{each}" for each in (DARK, FOGGY)),
        *FIGHTER_TAGS,
        *(f"target-{each}" for each in FIGHTER_TAGS),
    )
    OWN_TAGS = ("cover", "helped")
    EFFECTS = ("armour", "reach", "rerolls", "pushes", "actions", "action", "artifact", "power")
    AFTER_EFFECTS = ("dice", "artifact", "damage", "armour", "actions")
    CONSULTED = (*TABLES, MISHAP)

    weapons: Many[Weapon] = Field(default=(), alias="weapon")
    powers: Many[FLPower] = Field(default=(), alias="power", max_length=MOST_FIGHTERS)
    defend: Annotated[str, one_of((BEFORE, AFTER), "time to defend"), Public] = BEFORE
    """Whether the screen asks for a defence before the attack is rolled, or after a hit."""
    attempt: Attempt | None = None
    blow: Blow | None = None
    queued: Many[Blow] = ()
    """The other blows of an attack on several, which wait for their answers."""
    earlier: Many[EarlierRoll] = ()

    @property
    def pending(self) -> list[Blow]:
        """The blows that wait for an answer."""
        if not self.queued:
            return [self.blow] if self.blow and self.blow.pending else []
        return [blow for blow in (self.blow, *self.queued) if blow and blow.pending]

    def past_roll(self, name: str | None = None) -> Self:
        """Leave the latest roll behind as someone acts. Another's is kept, if they have a seat."""
        rolls, latest = self.earlier, self.attempt
        if not (rolls or latest):
            return self
        if latest and self.fighter(latest.name).side in self.trusted:
            rolls += (EarlierRoll(attempt=latest, blow=self.blow),)
        if rolls:
            rolls = tuple(r for r in rolls if r.attempt.name != name and r.attempt.is_open(r.blow))
        return self.replace(attempt=None, earlier=rolls)

    def without_rolls_of(self, name: str) -> Self:
        latest = None if self.attempt and self.attempt.name == name else self.attempt
        kept = (each for each in self.earlier if each.attempt.name != name)
        return self.replace(attempt=latest, earlier=tuple(kept))

    def with_roll_of(self, name: str) -> Self:
        """Make a fighter's earlier roll the latest again, if they have one."""
        for own in self.earlier:
            if own.attempt.name == name:
                others = tuple(blow for blow in self.pending if blow != own.blow)
                fight = self.past_roll(name)
                return fight.replace(attempt=own.attempt, blow=own.blow, queued=others)
        return self

    def with_blow(self, blow: Blow) -> Self:
        """Bring a blow up to date, and with it any earlier roll that bears on it."""
        if not self.earlier:
            return self.replace(blow=blow)
        earlier = (
            each.replace(blow=blow) if each.blow and each.blow.pair == blow.pair else each
            for each in self.earlier
        )
        return self.replace(blow=blow, earlier=tuple(earlier))

    def tags_of(self, fighter: FLFighter) -> Collection[str]:
        worn = fighter.armour.name.removesuffix(" leather") if fighter.armour else "none"
        return tag_set(
            ("", fighter.poise),
            ("zone:", self.ground(fighter.zone)),
            ("armour:", (worn,)),
            mounted=fighter.riding,
            monster=fighter.is_monster,
            engaged=bool(fighter.engaged),
            aware=fighter.aware,
            helpless=fighter.helpless,
            hurt=bool(fighter.damage),
            in_cover=bool(fighter.cover),
            has_shield=bool(fighter.shield),
        )

    def asks_about(self, fighter: FLFighter) -> bool:
        """Say whether a roll is asked for that would hold up play if it were asked of everyone."""
        return self.asks_for(fighter) and (fighter.player or self.ask == "all")

    def grappler(self, victim: FLFighter) -> FLFighter | None:
        return next((each for each in self.fighters if each.grappling == victim.name), None)

    def turn_rank(self, fighter: FLFighter) -> tuple[float, ...]:
        """Rank a fighter with several cards by the one that they play now, or next."""
        if not fighter.further_cards or not (hand := fighter.hand_of_cards):
            return super().turn_rank(fighter)
        return (hand[min(fighter.cards_played, len(hand) - 1)],)

    def option_values(self) -> dict[str, Sequence[str]]:
        return {
            "table": [*dict.fromkeys([*TABLES, *(each.name for each in self.tables)])],
            "defence": ("none", "dodge", "parry"),
            "poison": list(POISONS),
        }

    def ground(self, name: str | None) -> tuple[str, ...]:
        """List a zone's features."""
        found = self.zone(name)
        return found.features if found else ()

    def holders(self, fighter: FLFighter) -> list[FLFighter]:
        """List the enemies at arm's length who keep this fighter there: the fit, and not hidden."""
        if not fighter.engaged:
            return []
        near = map(self.fighter, fighter.engaged)
        return [f for f in near if f.side != fighter.side and not (f.helpless or f.hidden)]

    def reset_round(self) -> Self:
        def rested(fighter: FLFighter) -> FLFighter:
            poise = tuple(p for p in fighter.poise if p == READIED)
            return fighter.replace(
                used=(), ridden=(), poise=poise, further_actions=0, cards_played=0, sneaking=False
            )

        busy = [
            f.name
            for f in self.fighters
            if f.used or f.ridden or f.poise or f.further_actions or f.cards_played or f.sneaking
        ]
        return self.change_all(busy, rested)

    def begin_turn(self, name: str) -> Self:
        fight = self.replace(turn=name, attempt=None, blow=None, earlier=())
        if self.fighter(name).cards_played:
            return fight.change(name, used=(), further_actions=0)
        return fight

    def redact_for(self, seen: Self, visibility: Visibility) -> Self:
        real = self.real_fighters(visibility)

        def tied(fighter: FLFighter) -> FLFighter:
            actual = real[fighter.name]
            owed = visibility.masks.get(actual.free_attack or "")
            # Anyone can see a monster for what it is, though not the dice that make it one.
            monster = actual.is_monster or actual.monster
            held = visibility.masks.get(actual.grappling or "")
            if monster and fighter.looks and actual.armed:
                fighter = fighter.replace(weapons=(fighter.weapon.replace(held=True),))
            return fighter.replace(free_attack=owed, grappling=held, monster=monster)

        blow, attempt = self.blow and redact(self.blow, visibility), self.attempt
        if blow and (whole := self.blow) and whole.later and whole.name in visibility.own:
            # Its maker may know that armour stopped some, but not how much.
            stopped = int(whole.stopped > whole.passed)
            blow = blow.replace(later=whole.later, landed=whole.landed, stopped=stopped)
        if attempt and attempt.name in visibility.own and bool(blow) == bool(self.blow):
            seen = seen.replace(attempt=mask_names(attempt, visibility))
        earlier = (
            EarlierRoll.model_construct(attempt=own, blow=r.blow and redact(r.blow, visibility))
            for r in self.earlier
            if r.attempt.name in visibility.own and (own := mask_names(r.attempt, visibility))
        )
        seen = seen.replace(earlier=tuple(earlier))
        queued = tuple(filter(None, (redact(each, visibility) for each in self.queued)))
        return seen.replace(blow=blow, queued=queued, fighters=tuple(map(tied, seen.fighters)))

    def rename_references(self, old: str, new: str | None) -> Self:
        def retied(fighter: FLFighter) -> FLFighter:
            lists = {key: getattr(fighter, key) for key in NAME_LISTS}
            changes = {key: renamed(held, old, new) for key, held in lists.items() if old in held}
            ties = {key: new for key in NAME_FIELDS if getattr(fighter, key) == old}
            return fighter.replace(**changes, **ties) if changes or ties else fighter

        fight = super().rename_references(old, new)
        fight = fight.replace(fighters=tuple(map(retied, fight.fighters)))
        blow, attempt = repointed(self.blow, old, new), repointed(self.attempt, old, new)
        earlier = (
            EarlierRoll(attempt=kept, blow=its)
            for each in self.earlier
            if (kept := repointed(each.attempt, old, new))
            and bool(its := repointed(each.blow, old, new)) == bool(each.blow)
        )
        return fight.replace(
            blow=blow,
            attempt=None if self.blow and not blow else attempt,
            earlier=tuple(earlier),
            queued=tuple(filter(None, (repointed(each, old, new) for each in self.queued))),
        )


Context = CommandContext[FLFight]
