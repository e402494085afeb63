"""Drawing the initiative cards."""

from tracker.engine import turns
from tracker.engine.action import Choice, Figure
from tracker.engine.event import Event, Lines
from tracker.engine.log import who
from tracker.engine.turn_events import InitiativeSet
from tracker.model import names
from tracker.model.base import FighterName
from tracker.model.errors import Code, Refusal
from tracker.model.numbering import kind_of
from tracker.model.visibility import Public
from tracker.rules.forbidden_lands.state.fight import Context, FLFight
from tracker.rules.forbidden_lands.state.fighter import FLFighter
from tracker.views.text import dim, line

CARDS = range(1, 11)


class Surprised(Event[FLFight], tag="surprised"):
    """Fighters were given the advantage of surprise."""

    names: tuple[FighterName, ...]

    def apply(self, fight: FLFight) -> FLFight:
        return fight.change_all(self.names, lambda fighter: fighter.replace(surprise=True))

    def describe(self, fight: FLFight) -> Lines:
        yield line(f"With surprise: {names.listing(names.abridged(self.names))}.")


class CardsDealt(Event[FLFight], tag="cards-dealt", heard=Public):
    """A monster drew its cards after the first."""

    name: FighterName
    cards: tuple[int, ...]

    def apply(self, fight: FLFight) -> FLFight:
        return fight.change(self.name, further_cards=self.cards)

    def describe(self, fight: FLFight) -> Lines:
        if self.cards:
            cards = names.listing(map(str, self.cards))
            yield line(who(fight, self.name), f" also acts on {cards}.")


def start(ctx: Context) -> None:
    turns.check_unstarted(ctx)
    # A group's name stands for its first member, whose card the others share.
    groups = {kind_of(f)[1]: f.name for f in reversed(ctx.fight.fighters)}
    firsts = {group: name for group, name in groups.items() if not ctx.fight.holds(group)}
    ctx.options = {
        firsts.get(names.find(key, firsts) or "", key): card for key, card in ctx.options.items()
    }
    ctx.key_by(turns.order(ctx.fight), "fighter")
    # Cards from a real deck come out first, so that none of them is drawn again.
    for name, typed in ctx.options.items():
        if typed.strip().isdecimal():
            _draw(ctx, ctx.fight.fighter(name), ask=True)
    deal(ctx, ask=True)
    turns.begin(ctx)


def deal(ctx: Context, *, ask: bool = False) -> None:
    """Give a card to each who lacks one."""
    every = ctx.fight.fighters
    if not [f for f in every if f.initiative is None or len(f.further_cards) != f.cards - 1]:
        return
    held = {kind_of(f): f.initiative for f in ctx.fight.fighters if f.initiative is not None}
    for fighter in ctx.fight.fighters:
        if fighter.initiative is not None:
            continue
        if (card := held.get(kind_of(fighter))) is None:
            held[kind_of(fighter)] = _draw(ctx, fighter, ask=ask)
        else:
            ctx.emit(InitiativeSet(name=fighter.name, initiative=card, how="a shared card"))
    for fighter in ctx.fight.fighters:
        if len(fighter.further_cards) != fighter.cards - 1:
            _draw_further(ctx, fighter)


def _draw_further(ctx: Context, fighter: FLFighter) -> None:
    """Bring a monster's hand to the number of cards that it draws. Like monsters share theirs."""
    alike = (f.further_cards for f in ctx.fight.fighters if kind_of(f) == kind_of(fighter))
    held = list(max(alike, key=lambda cards: len(cards)))[: fighter.cards - 1]
    while len(held) < fighter.cards - 1:
        deck = _deck(ctx.fight.change(fighter.name, further_cards=tuple(held)))
        held.append(deck[ctx.dice.roll(len(deck)) - 1])
    ctx.emit(CardsDealt(name=fighter.name, cards=tuple(sorted(held))))


def _deck(fight: FLFight) -> list[int]:
    """List the least held cards, because the deck is shuffled anew whenever it runs out."""
    out = [card for _, card in {(kind_of(f), c) for f in fight.fighters for c in f.hand_of_cards}]
    least = min(map(out.count, CARDS))
    return [card for card in CARDS if out.count(card) == least]


def _asked_card(ctx: Context, fighter: FLFighter) -> int | None:
    """Read the card that a fighter drew at the table, if they did. No two players hold one."""
    if ctx.is_left_to_us(fighter.name):
        return None
    held = {f.initiative: f.name for f in ctx.fight.fighters[::-1] if f.player and fighter.player}
    card = ctx.typed_roll(
        fighter.name,
        f"Which card does {fighter.name} draw?",
        lambda: [line(dim("With surprise: draw two, and keep one."))] if fighter.surprise else [],
        who=fighter.name,
        ask=ctx.fight.asks_for(fighter),
        what="card",
        span=(1, 10),
        verb="Draw",
        tapped=[Figure("card", [card for card in CARDS if card not in held])],
    )
    if card and card in held:
        raise Refusal(Code.BAD_INPUT, f"{held[card]} holds card {card}. Draw another.")
    return card


def _draw(ctx: Context, fighter: FLFighter, *, ask: bool) -> int:
    card, how = _asked_card(ctx, fighter) if ask else None, "a card from the table"
    if card is None:
        deck = _deck(ctx.fight)
        count = min(1 + fighter.surprise, len(deck))
        drawn = [deck.pop(ctx.dice.roll(len(deck)) - 1) for _ in range(count)]
        card = min(drawn)
        how = f"surprise: drew {drawn[0]} and {drawn[1]}" if len(drawn) > 1 else "drawn"
    ctx.emit(InitiativeSet(name=fighter.name, initiative=card, how=how))
    return card


def surprise(ctx: Context) -> None:
    fight = ctx.fight
    if fight.round:
        raise Refusal(Code.NOT_NOW, "Surprise counts when the cards are drawn, before the start.")
    choices = [*map(Choice, dict.fromkeys([*fight.sides, *(f.name for f in fight.fighters)]))]
    who = ctx.pick("side or fighter", "Who has the advantage of surprise?", choices)
    ctx.emit(Surprised(names=tuple(f.name for f in fight.fighters if who in (f.name, f.side))))
