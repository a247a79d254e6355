"""Spells that lie on a unit, or on the weather, for a while."""

from wartable.dice.mechanic import total
from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.rules import INTERPRETED, RATING, STATED, always, when
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.rules.special import FEARLESS
from wartable.rulesets.merlin_rouge.spells.spell import DRUID, NECROMANCER, Cast, Spell, enchant, until_next_turn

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
    happen=enchant,
)
BLOODLUST = Spell(
    "Bloodlust",
    text="From level 2: this turn a friendly unit rolls failed Combat dice again, even after Master Combatant.",
    basis=STATED,
    effects=[when(v.in_combat).add(v.REROLLS_MISSES, 1)],
    schools=(DRUID, NECROMANCER),
    first=2,
    on="friend",
    happen=enchant,
)
CONTROL = Spell(
    "Control",
    text="At level 3: the caster's player Moves or Runs the target this turn, though not out of Combat, and it fights "
    "at -2.",
    basis=INTERPRETED,
    effects=[always.grant(v.CONTROLLED), when(v.in_combat).add(v.TO_HIT, -2)],
    schools=(NECROMANCER,),
    first=3,
    happen=enchant,
)


def _embolden(play: Play, cast: Cast) -> None:
    until = until_next_turn(cast.side)
    # A3b: level 3 differs in kind from level 2, so the player may prefer the lower.
    choices = [Choice("fearless", "Fearless", True), Choice("morale", "+D3 Morale, as at level 2", False)]
    if cast.level == 3 and play.choose(
        Choose(side=cast.side, topic="step-down", title="Embolden: which?", choices=choices)
    ):
        enchant(play, cast, until, rule=FEARLESS.name)
    elif cast.level == 1:
        enchant(play, cast, until)
    else:
        rolled = play.roll(total("d6, halved", divided_by=2))
        play.tell("It gave +{bonus} Morale.", cast.side, dice=rolled.handfuls, bonus=rolled.result)
        enchant(play, cast, until, rating=rolled.result)


EMBOLDEN = Spell(
    "Embolden",
    text="Until its player's next Activation, a friendly unit has +1 Morale, +D3 Morale, or Fearless, by level.",
    basis=STATED,
    effects=[always.add(v.MORALE, RATING)],
    schools=(DRUID,),
    on="friend",
    happen=_embolden,
)
ENRAGE = Spell(
    "Enrage",
    text="This turn, a friendly unit rolls its Combat dice again if they show 1 (level 2), or 1 or 2 (level 3).",
    basis=STATED,
    effects=[when(v.in_combat).replace(v.REROLLS_UP_TO, 1).at(2), when(v.in_combat).replace(v.REROLLS_UP_TO, 2).at(3)],
    schools=(DRUID,),
    first=2,
    on="friend",
    happen=enchant,
)
PETRIFY = Spell(
    "Petrify",
    text="This turn the target cannot Move, Run or Shoot, though it can Charge. At level 3 it is also at -1 in Combat.",
    basis=INTERPRETED,
    effects=[always.grant(v.CANNOT_MOVE), always.grant(v.CANNOT_SHOOT), when(v.in_combat).add(v.TO_HIT, -1).at(3)],
    schools=(DRUID,),
    happen=enchant,
)
PROTECT = Spell(
    "Protect",
    text="Until its player's next Activation, a friendly unit saves at +1: against ranged attacks at level 1, and "
    "against all from level 2. At level 3 it also rolls failed saves again.",
    basis=STATED,
    effects=[
        when(v.being_shot).add(v.TO_SAVE, +1).at(1),
        when(v.being_hit).add(v.TO_SAVE, +1).at(2, 3),
        when(v.being_hit).grant(v.REROLLS_SAVES).at(3),
    ],
    schools=(DRUID,),
    on="friend",
    happen=lambda play, cast: enchant(play, cast, until_next_turn(cast.side)),
)


def _storm(play: Play, cast: Cast) -> None:
    state, turn = play.state, play.state.affairs.turn
    rolled = play.roll(total("d6, halved", divided_by=2)) if cast.level == 3 else None
    until = max(turn + (rolled.result if rolled else 1), state.affairs.marks.get("storm_until", 0))
    blowing = state.affairs.marks.get("storm_until", 0) >= turn
    state.mark(storm_from=state.affairs.marks["storm_from"] if blowing else turn + 1, storm_until=until)
    play.tell(
        "A storm gathered, to last until the end of turn {until}.",
        cast.side,
        dice=rolled.handfuls if rolled else (),
        until=until,
    )


STORM = Spell(
    "Storm",
    text="Next turn, every shot on the table needs at least a 6. At level 3 this lasts D3 turns.",
    basis=INTERPRETED,
    effects=[when(v.shooting, v.stormy).at_least(v.SHOTS_NEED, 6)],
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
    happen=enchant,
)
UNRELENTING_FURY = Spell(
    "Unrelenting Fury",
    text="From level 2: this turn a friendly unit has D6 more Combat dice, between all its models.",
    basis=STATED,
    effects=[when(v.in_combat).grant(v.FURY)],
    schools=(DRUID, NECROMANCER),
    first=2,
    on="friend",
    happen=enchant,
)
