"""What the fight waits for, and the keys that are worth pressing meanwhile."""

from collections.abc import Iterator
from itertools import chain, islice

from tracker.effects.modifiers import always, has_any
from tracker.engine import tables, turns
from tracker.engine.action import Action
from tracker.engine.decision import GM, Decision, Offer
from tracker.engine.game import Game
from tracker.engine.powers import use_move
from tracker.model import names
from tracker.model.memo import Lazy
from tracker.rules.forbidden_lands.commands import injuries
from tracker.rules.forbidden_lands.moves import allowance, defences, healing, rolls, usual_attack
from tracker.rules.forbidden_lands.moves.deed import BY_VERB, Deed
from tracker.rules.forbidden_lands.moves.defences import Parry, Take
from tracker.rules.forbidden_lands.moves.going import Go
from tracker.rules.forbidden_lands.moves.push import Push, Reroll
from tracker.rules.forbidden_lands.moves.talents import Talent
from tracker.rules.forbidden_lands.moves.usual_attack import Attack, Forgo
from tracker.rules.forbidden_lands.state.fight import Blow, FLFight
from tracker.rules.forbidden_lands.state.fighter import BROKEN, MISHAP, STRENGTH, FLFighter


def waiting(game: Game[FLFight], fight: FLFight) -> Iterator[Decision]:
    if pending := fight.pending:
        for blow in pending:
            yield _answering(game, fight, blow)
        return
    if owed := [each for each in fight.fighters if each.free_attack]:
        for fighter in owed:
            yield _free_attack(game, fight, fighter)
        return
    if not fight.turn or fight.ended:
        yield turns.awaited(fight, Lazy(_follow_ups, game, fight))
        return
    fighter = fight.fighter(fight.turn)
    turn = turns.awaited(fight, Lazy(_own_turn, game, fight, fighter))
    if not fighter.standing and fighter.broken_in and not fight.outcome:
        whose = turn.text
        turn = turn._replace(words=lambda: f"{whose}. {_why_so_little(fight, fighter)}")
    tip = "" if fighter.used else _reminders(fight, fighter)
    yield turn._replace(tip=tip) if tip else turn


def _free_attack(game: Game[FLFight], fight: FLFight, fighter: FLFighter) -> Decision:
    name, foe = fighter.name, fighter.free_attack or ""
    # With no seat to answer for, one key gives them all up.
    forgo = Offer("1", "forgo it", Forgo.begin(name if fight.trusted else GM))
    text, offers = f"{name} has a free attack on {foe}", [forgo, *_follow_ups(game, fight)]
    return Decision(name, "choice", text, Attack(name, foe).action, "attack", offers, lapses=True)


def _why_so_little(fight: FLFight, fighter: FLFighter) -> str:
    """Tell one who is broken what is left to them."""
    if any(any(kind.legal(fight, fighter.name)) for kind in BY_VERB.values() if kind.IF_BROKEN):
        return (Deed.unfit(fight, fighter) or "").removesuffix(".")
    held = ", with a foe at arm's length" if fight.holders(fighter) else ""
    return f"{fighter.name} is broken{held}, and can do no more"


def _reminders(fight: FLFight, fighter: FLFighter) -> str:
    """Word the reminders that belong to no roll, which show as the fighter's turn begins."""
    if not has_any(fight, fighter, "reminder"):
        return ""
    abilities = (each.ability for each in always(fight, fighter).applied)
    return " ".join(f"{each.name}: {each.reminder}" for each in abilities if each.reminder)


def _follow_ups(game: Game[FLFight], fight: FLFight) -> Iterator[Offer]:
    for kind, does in ((Reroll, "rerolls"), (Push, "pushes")):
        for name in (name for name in rolls.rollers(fight) if not kind.barred(fight, name)):
            yield Offer(kind.ROW.key, f"{name} {does}", kind.begin(name), name)
    for key, talent in zip("456789", _talents(game, fight), strict=False):
        yield talent._replace(key=key)
    yield from islice(_rescues(fight), 1)
    yield from islice(_mishaps(fight), 1)
    for fighter in fight.fighters:
        if fighter.player and not fighter.dead and injuries.undescribed(fighter) is not None:
            yield Offer("j", f"{fighter.name}'s injury", Action.of("injury", fighter.name))
            return


def _talents(game: Game[FLFight], fight: FLFight) -> Iterator[Offer]:
    """Offer what can follow a roll or a hit, and what the broken can do out of turn."""
    for name in dict.fromkeys([*rolls.rollers(fight), *([fight.blow.name] if fight.blow else [])]):
        yield from Talent.offers(fight, name)
    for fighter in (each for each in fight.fighters if each.powers and not each.standing):
        for power in dict.fromkeys(way.power for way in use_move(game).ways(fight, fighter.name)):
            action = Action.of("use", fighter.name, power)
            yield Offer("", f"{fighter.name}'s {power}", action, fighter.name)


def _mishaps(fight: FLFight) -> Iterator[Offer]:
    """Offer to take down the row of a player's mishap that the GM's table lacks."""
    for fighter in (each for each in fight.fighters if each.player and each.mishaps):
        table, face = tables.consulted(fight, MISHAP), fighter.mishaps[-1]
        if not table.row(face):
            action = Action.of("roll", fighter.name, table=table.name, roll=str(face))
            yield Offer("J", f"{fighter.name}'s mishap", action, GM)


def _rescues(fight: FLFight) -> Iterator[Offer]:
    """Offer to save a dying player, if whoever has the turn can try. After the end, anyone can."""
    for patient in (each for each in fight.fighters if each.player and each.dying):
        able = (f for f in fight.fighters if fight.ended or f.name == fight.turn)
        if save := healing.rescue(fight, patient, able):
            yield Offer("t", save.label(), save.action, save.name)


def _answering(game: Game[FLFight], fight: FLFight, blow: Blow) -> Decision:
    text = f"{blow.name} hits {blow.target} with {names.counted(blow.net, 'success')}"
    answer = defences.awaited(fight, blow)
    offers = Lazy(lambda: chain(_defences(fight, blow), _follow_ups(game, fight)))
    does = answer.label() if isinstance(answer, Take) else f"roll the {answer.VERB}"
    return Decision(blow.target, "choice", text, answer.action, does, offers, lapses=True)


def _defences(fight: FLFight, blow: Blow) -> Iterator[Offer]:
    """Offer each dodge and the best parry, unless a defence was declared."""
    for number, way in enumerate([] if blow.declared else defences.open_ways(fight, blow), 1):
        label = way.VERB if isinstance(way, Parry) else way.label()
        yield Offer(str(number), f"{label} {way.detail(fight)}", way.action)
        if isinstance(way, Parry):
            return


def _own_turn(game: Game[FLFight], fight: FLFight, fighter: FLFighter) -> Iterator[Offer]:
    name, use = fighter.name, use_move(game)
    yield from _follow_ups(game, fight)
    if fight.blow and fight.blow.through:
        target = fight.fighter(fight.blow.target)
        if target.standing and target.left(STRENGTH) is None:
            broken = Action.of("condition", target.name, BROKEN)
            yield Offer("b", f"{target.name} is broken", broken)
    if any(usual_attack.usual_attacks(fight, fighter)):
        yield Offer("f", "attack", Attack.begin(name))
    if any(use.ways(fight, name)):
        yield Offer("U", "powers", use.begin(name))
    if Go.leads_anywhere(fight, fighter):
        yield Offer("m", "move", Go.begin(name))
    if fighter.able and allowance.left(fight, fighter):
        yield Offer("x", "other actions", Action.of("act"))
