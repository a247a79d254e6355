"""Spells that lie on a unit, or on the weather, for a while."""

from dataclasses import replace

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.rules import RATING, STATED, always, interpreted, supplied, when
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import D3
from wartable.rulesets.merlin_rouge.rules.special import FEARLESS
from wartable.rulesets.merlin_rouge.spells.spell import DRUID, NECROMANCER, Cast, Spell, enchant, until_next_turn

_THIS_TURN = supplied("It lasts for this turn.")
_NEXT_TURN = interpreted("It ends as the caster's side next begins its Activation.")

BLIND = Spell(
    "Blind",
    text="This turn, the target's shots need a 6 and then a 4+. From level 2 they need a 6 and then a 5+, and it is at "
    "-1 in Combat.",
    basis=STATED,
    effects=[
        when(v.shooting).at_least(v.SHOTS_NEED, 7).at(1),
        when(v.shooting).at_least(v.SHOTS_NEED, 8).at(2, 3),
        when(v.in_combat).add(v.TO_HIT, -1).at(2, 3),
    ],
    either_side=True,
    happen=enchant,
)
BLOODLUST = Spell(
    "Bloodlust",
    text="From level 2: the target rolls failed Combat dice again, even after Master Combatant.",
    basis=STATED,
    clauses=[_THIS_TURN],
    either_side=True,
    effects=[when(v.in_combat).add(v.REROLLS_MISSES, 1)],
    schools=(DRUID, NECROMANCER),
    first=2,
    on="friend",
    happen=enchant,
)


def _control(play: Play, cast: Cast) -> None:
    marks.SELF_CONTROLLED.set(play.state, cast.target, to=play.state.units[cast.target].controller == cast.side)
    enchant(play, cast)


CONTROL = Spell(
    "Control",
    text="At level 3: the caster's player directs the target's Move phase, and it is at -2 in Combat this turn.",
    basis=STATED,
    clauses=[
        interpreted("It can be made to Move or Run, even if it is inactive, but not to leave Combat."),
        supplied("It moves before the rest of its side."),
    ],
    either_side=True,
    effects=[always.grant(v.CONTROLLED), when(v.in_combat).add(v.TO_HIT, -2)],
    schools=(NECROMANCER,),
    first=3,
    happen=_control,
)


def _embolden(play: Play, cast: Cast) -> None:
    until = until_next_turn(cast.side)
    # A3b: level 3 differs in kind from level 2, so the player may prefer the lower.
    choices = [
        Choice("fearless", "Fearless", True, FEARLESS.text),
        Choice("morale", "1 to 3 more Morale, as at level 2", False),
    ]
    if cast.level == 3 and play.choose(
        Choose(side=cast.side, topic="step-down", title="What shall Embolden give?", choices=choices)
    ):
        enchant(play, cast, until, rule=FEARLESS.name)
    elif cast.level == 1:
        enchant(play, cast, until)
    else:
        rolled = play.roll(D3, *cast.purpose)
        play.tell("Embolden gave +{bonus} Morale.", cast.side, dice=rolled.handfuls, bonus=rolled.result)
        enchant(play, cast, until, rating=rolled.result)


EMBOLDEN = Spell(
    "Embolden",
    text="Until its player's next turn, the target has +1 Morale, +D3 Morale, or Fearless, by level.",
    basis=STATED,
    clauses=[_NEXT_TURN, interpreted("Level 3 may be taken as level 2.")],
    either_side=True,
    effects=[always.add(v.MORALE, RATING)],
    schools=(DRUID,),
    on="friend",
    happen=_embolden,
)
ENRAGE = Spell(
    "Enrage",
    text="A friendly unit rolls its Combat dice again if they show 1 (level 2), or 1 or 2 (level 3).",
    basis=STATED,
    clauses=[_THIS_TURN, interpreted("It adds nothing to Master Combatant, whose re-roll is final.")],
    effects=[when(v.in_combat).replace(v.REROLLS_UP_TO, 1).at(2), when(v.in_combat).replace(v.REROLLS_UP_TO, 2).at(3)],
    schools=(DRUID,),
    first=2,
    on="friend",
    happen=enchant,
)
PETRIFY = Spell(
    "Petrify",
    text="This turn the target cannot Move or Shoot. At level 3 it is also at -1 in Combat.",
    basis=STATED,
    clauses=[interpreted("It cannot Run either, but it can Charge.")],
    either_side=True,
    effects=[always.grant(v.CANNOT_MOVE), always.grant(v.CANNOT_SHOOT), when(v.in_combat).add(v.TO_HIT, -1).at(3)],
    schools=(DRUID,),
    happen=enchant,
)
PROTECT = Spell(
    "Protect",
    text="Until its player's next turn, the target saves at +1: against ranged attacks at level 1, and against all "
    "from level 2. At level 3 it also rolls failed saves again.",
    basis=STATED,
    clauses=[_NEXT_TURN],
    either_side=True,
    effects=[
        when(replace(v.being_shot, needs="a ranged attack")).add(v.TO_SAVE, +1).at(1),
        when(v.being_hit).add(v.TO_SAVE, +1).at(2, 3),
        when(v.being_hit).grant(v.REROLLS_SAVES).at(3),
    ],
    schools=(DRUID,),
    on="friend",
    happen=lambda play, cast: enchant(play, cast, until_next_turn(cast.side)),
)


def _storm(play: Play, cast: Cast) -> None:
    state = play.state
    turn = state.affairs.turn
    choices = [Choice("long", "1 to 3 turns", True), Choice("short", "One turn, as at level 2", False)]
    lasts = cast.level == 3 and play.choose(
        Choose(side=cast.side, topic="step-down", title="Storm: for how long?", choices=choices)
    )
    rolled = play.roll(D3, *cast.purpose) if lasts else None
    until = max(turn + (rolled.result if rolled else 1), marks.STORM_UNTIL.of(state))
    if marks.STORM_UNTIL.of(state) < turn:
        marks.STORM_FROM.set(state, to=turn + 1)
    marks.STORM_UNTIL.set(state, to=until)
    play.tell(
        "A storm gathered: from the next turn until the end of turn {until}, all shooting needs 6s.",
        cast.side,
        dice=rolled.handfuls if rolled else (),
        until=until,
    )


STORM = Spell(
    "Storm",
    text="For the next turn, all shooting needs 6s at any range. At level 3 this lasts D3 turns.",
    basis=STATED,
    clauses=[
        interpreted("It begins in the turn after this, covers the table, and eases no shot that needs more."),
        interpreted("Level 3 may be taken as level 2."),
    ],
    # Every unit carries this rule, so fair weather goes unremarked.
    effects=[when(v.shooting, replace(v.stormy, needs="")).at_least(v.SHOTS_NEED, 6)],
    shared="any",
    on="nothing",
    happen=_storm,
)
TERRIFY = Spell(
    "Terrify",
    text="This turn the target has half Movement and cannot Run. From level 2 it cannot Shoot or Charge either, though "
    "the Reckless can charge half as far.",
    basis=STATED,
    effects=[
        always.grant(v.HALF_MOVE),
        always.grant(v.CANNOT_RUN),
        always.grant(v.CANNOT_SHOOT).at(2, 3),
        always.grant(v.TOO_AFRAID_TO_CHARGE).at(2, 3),
    ],
    schools=(NECROMANCER,),
    either_side=True,
    happen=enchant,
)
UNRELENTING_FURY = Spell(
    "Unrelenting Fury",
    text="From level 2: the target has D6 more Combat dice, between all its models.",
    basis=STATED,
    clauses=[_THIS_TURN],
    either_side=True,
    effects=[when(v.in_combat).grant(v.FURY)],
    schools=(DRUID, NECROMANCER),
    first=2,
    on="friend",
    happen=enchant,
)
