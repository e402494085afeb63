"""A team's whole part in a volley as one step: it spends, takes aim and fires."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracker.engine.action import Action, Choice, Question, Tweak
from tracker.engine.changes import change_options
from tracker.engine.context import AUTO_ONCE
from tracker.engine.decision import GM, Usual
from tracker.engine.powers import summary
from tracker.model import names
from tracker.model.errors import Code, Refusal
from tracker.model.memo import Lazy
from tracker.rules.burning_wheel.moves import leftovers, plans, shoot, shots, skills, spells
from tracker.rules.burning_wheel.moves.leftovers import Pass
from tracker.rules.burning_wheel.moves.movers import TeamMove, is_free, is_seated
from tracker.rules.burning_wheel.moves.plans import Aim
from tracker.rules.burning_wheel.moves.spend import Spend
from tracker.rules.burning_wheel.rolls import artha
from tracker.rules.burning_wheel.state.fight import BWFight, Context
from tracker.rules.burning_wheel.state.fighter import BWFighter
from tracker.views.text import dim, line, plain

GO, ASK, SHOW = "go", "ask", "show"
"""What `plan=` can be."""
STEEL = "steel"
OPTIONS = (*shoot.OPTIONS, *change_options(BWFight), "target", STEEL, "base")


class Fire(
    TeamMove,
    usage="fire TEAM [N:target=NAME] [N:roll=N…]",
    summary="Spend a team's margin and make all its shots",
    key="F",
    options=None,
    own_dice=shoot.OWN_DICE,
    seat="",
):
    """The GM plays a team's whole part. Each roll and choice in it is still its owner's."""

    ASKS = "Which team spends and fires?"

    @classmethod
    def due(cls, fight: BWFight) -> list[str]:
        armed = (fighter.team_name for fighter in shots.shooters(fight) if is_free(fight, fighter))
        return [*Spend.due(fight), *armed]

    def play(self, ctx: Context) -> None:
        _check_options(ctx)
        fight, team = ctx.fight, self.name
        early = plans.fires_early(fight, team)
        if team not in Fire.due(fight):
            why = f"{team} have no margin to spend, and no shot to fire."
            raise Refusal(Code.NOTHING_TO_DO, why)
        if ctx.options.get("plan", SHOW) == SHOW:
            ctx.offer(lambda: _question(ctx, team))
        bought = () if early else plans.planned(fight, team).purchases
        for place, purchase in enumerate(bought):
            purchase.make(ctx, tells=() if place else bought)
        aims = plans.aims_of(ctx.fight, team, early, ctx.options)
        for number, aim in enumerate(aims, 1):
            try:
                with ctx.rolling_for(str(number)):
                    _shoot(ctx, aim, number, early)
            except Question as question:
                raise _in_context(ctx, question, aims, number) from None
        if not early and ctx.fight.margins(team):
            leftovers.lapse(ctx, team, ["margin"])

    def label(self, besides: str = "") -> str:
        return "spend and fire, all in one step"


def _check_options(ctx: Context) -> None:
    for key in ctx.options.keys() - {"plan"}:
        found = re.fullmatch(r"(?:[0-9]+:)?(?:(?:armour|block|steel)\.)?(.+)", key)
        if not found or found[1] not in OPTIONS:
            advice = f"{names.hint(key, OPTIONS)} For one shot, give its number, as in 2:roll=3."
            raise Refusal(Code.BAD_INPUT, f"fire takes no {key}=. {advice}")


def usual(fight: BWFight, team: str) -> Usual | None:
    """Give the plan as the answer that needs no picker, unless a power is there to choose."""
    if spells.usable(fight, team):
        return None
    aims, targets = plans.planned_aims(fight, team, {}), dict[str, list[str]]()
    for aim in aims:
        foes = fight.fighter(aim.target).team_name
        targets.setdefault(aim.name, []).append(foes if is_seated(fight, foes) else aim.target)
    told = [*map(plain, plans.spending(fight, team))]
    if targets:
        deeds = "Strikes" if all(fight.fighter(name).weapon.melee for name in targets) else "Shots"
        each = (f"{name} → {', '.join(whom)}" for name, whom in targets.items())
        told.append(f"{deeds}: {' · '.join(each)}")
    only_asks = bool(aims) and _is_asked_for(aims[0]) and not _has_choice(fight, team)
    return Usual(" ".join(told), Fire(team, options={"plan": GO}).action, only_asks)


def _is_asked_for(aim: Aim) -> bool:
    """Say whether the first thing that a shot does is to ask for the table's dice."""
    fight = aim.before
    here = not is_seated(fight, fight.fighter(aim.target).team_name)
    asked = fight.asks_for(fight.fighter(aim.name))
    return here and asked and not plans.is_hopeless(fight, aim.name, aim.target)


def _has_choice(fight: BWFight, team: str) -> bool:
    """Say whether the plan passes over cover or a re-range, which no roll's prompt would show."""
    reranges = any(Spend.ways(fight, team, ["re-range"]))
    return reranges or any(map(shots.may_take_cover, fight.members(team)))


def _question(ctx: Context, team: str) -> Question:
    """Show the plan, and the ways to change it."""
    fight = ctx.fight
    early, aims = plans.fires_early(fight, team), plans.planned_aims(fight, team, ctx.options)
    choices = [Choice(GO, "", "Go ahead")]
    for number, aim in enumerate(aims, 1):
        # Which of a fighter's shots is left for later depends on whom this one is at.
        later = [
            f"{n}:target" for n, each in enumerate(aims, 1) if n > number and each.name == aim.name
        ]
        kept = {key: value for key, value in ctx.options.items() if key not in later}
        retargeted = ctx.action.replace(options=kept | {f"{number}:target": aim.next_target})
        label = f"{aim.name} → {aim.target}"
        choices.append(
            Choice(label, aim.sketch(aim.target), instead=retargeted, touches=(aim.target,))
        )
    if team in Spend.due(fight) and not early:
        choices.append(Choice("Spend by hand", instead=Spend.begin(team)))
    for use in spells.usable(fight, team):
        detail = summary(use.used(fight))
        choices.append(Choice(f"{use.name} uses {use.power}", detail, instead=use.action))
    choices += shots.cover_choices(fight, fight.members(team))
    if any(s.team_name == team for s in shots.shooters(fight)):
        give_up = Pass(team, "early-shots" if early else "shots").action
        choices.append(Choice("One shot at a time", instead=Action.of(shoot.Shoot.VERB)))
        choices.append(Choice("Hold fire", instead=give_up))
    notes = list(plans.spending(fight, team))
    if picking := [fight.fighter(aim.target).team_name for aim in aims if len(aim.others) > 1]:
        whose = shots.leaders(fight, list(dict.fromkeys(picking)))
        notes.append(line(dim(f"{whose} the targets. Choose a shot to change one.")))
    title = f"{team} fire before the move" if early else f"What {team} will do"
    return Question(
        title, action=ctx.action, title=title, known=choices, notes=notes, option="plan", who=GM
    )


def _shoot(ctx: Context, aim: Aim, number: int, early: bool) -> None:
    """Make a planned shot. If its target has fallen, it goes to the next who stands."""
    fight = ctx.fight
    ready = plans.next_shots(fight, aim.name, early)
    foes = [foe for enemy in ready for foe in fight.standing(enemy)]
    if not foes:
        return
    planned = [foe for foe in foes if foe.name == aim.target]
    target = planned[0] if planned else min(foes, key=lambda foe: foe.hidden)
    if ctx.guided:
        _offer_target(ctx, aim, number, target)
    if ctx.guided and plans.is_hopeless(fight, aim.name, target.name):
        # It is still made, since a test that cannot be passed counts toward advancement.
        ctx.options.setdefault(ctx.scoped("roll"), AUTO_ONCE)
    shoot.attack(ctx, fight.fighter(aim.name), target, ready[target.team_name])
    hurt = ctx.fight.fighter(target.name)
    on_record = "steel" in hurt.stats and skills.hesitation_of(hurt) is not None
    if hurt.pending.owes_steel and hurt.standing and on_record:
        skills.test_steel(ctx, hurt, STEEL)


def _offer_target(ctx: Context, aim: Aim, number: int, target: BWFighter) -> None:
    """Let a team pick who takes a shot, though at its seats without seeing the shooter's dice."""
    fight, team = ctx.fight, target.team_name
    seated = is_seated(fight, team)
    members = [s for s in fight.standing(team) if not s.hidden and s.name in aim.others]
    theirs = seated or (ctx.options.get("plan") == ASK and any(s.player for s in members))
    picked = fight.fighter(aim.name).pending.target or "target" in ctx.options
    if theirs and members[1:] and not picked:
        choices = Lazy(
            lambda: [
                Choice(s.name, "" if seated else aim.sketch(s.name), touches=(s.name,))
                for s in sorted(members, key=lambda s: s is not target)
            ]
        )
        title = f"{shots.leaders(fight, [team])} whom {aim.name} aims at."
        ctx.offer_option(f"{number}:target", title, choices, who=team)


def _late_key(ctx: Context, missed: Aim, number: int) -> Iterator[Tweak]:
    """Let the player whose miss was typed just now add artha or an ability to it after all."""
    last = next((each for each in reversed(ctx.events) if isinstance(each, shoot.Attacked)), None)
    if last is None or last.hit or last.roll.faces is not None:
        return
    if last.name != missed.name:
        return  # That shot had nobody left to be at.
    test, key = shots.next_attack(missed.before, last.name, last.target), f"{number}:{artha.OFFER}"
    ways = artha.may_follow(ctx.fight, test)
    if ways and key not in ctx.options and not is_seated(ctx.fight, test.roller.team_name):
        yield Tweak("X", f"{names.listing(ways, 'or')} for {last.name}'s miss", key, "yes")


def _in_context(ctx: Context, asked: Question, aims: Sequence[Aim], number: int) -> Question:
    """Add to a roll's prompt which shot it belongs to, and the keys that only a step has."""
    aim, tweaks = aims[number - 1], list(asked.tweaks)
    if asked.option == f"{number}:roll":
        other = Tweak("e", "other target", f"{number}:target", aim.next_target)
        back = [Tweak(Fire.ROW.key, "change the plan", "plan", SHOW)]
        back = back if number == 1 else list(_late_key(ctx, aims[number - 2], number - 1))
        tweaks = [*back, *([other] if aim.others[1:] else ()), *tweaks]
    # A seat may read the title, so a hidden fighter's shots are not counted.
    seen = [n for n, each in enumerate(aims, 1) if not ctx.fight.fighter(each.name).hidden]
    which = f" ({seen.index(number) + 1} of {len(seen)})" if number in seen and seen[1:] else ""
    return replace(asked, title=asked.title + which, tweaks=tweaks)
