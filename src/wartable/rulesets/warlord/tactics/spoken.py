"""The opponent at a real table. Each figure is told whom to attack if it can. It asks only about shots and magic."""

from collections.abc import Iterator
from typing import Any

from wartable.bots.spoken import placing
from wartable.bots.spoken.figures import Walks, best_prey
from wartable.bots.spoken.temperament import temperament_of
from wartable.bots.spoken.wishes import (
    Wish,
    aiming,
    as_aimed,
    best_wish,
    choosing,
    first_allowed,
    going,
    if_offered,
    unasked,
)
from wartable.engine.answers import Advice, Chosen, Way
from wartable.engine.prompts import Aim, Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH, Length, in_inches, inches
from wartable.rulesets.warlord import attacks, contact, shooting, thralls
from wartable.rulesets.warlord.measured.templates import draw_circle, draw_cone
from wartable.rulesets.warlord.offers import NOT_NOW, Offer
from wartable.rulesets.warlord.pace import HALF_A_MOVE
from wartable.rulesets.warlord.spells import areas, casting, duel, healing, minds, teleportation, undead
from wartable.rulesets.warlord.spells.spell import RANGE, Spell
from wartable.rulesets.warlord.strokes import Stroke
from wartable.rulesets.warlord.tactics import evaluation, magic
from wartable.rulesets.warlord.tactics.appraisal import ROUT_SHARE
from wartable.rulesets.warlord.tactics.manoeuvres import CROWD, WIZARDS_DISTANCE
from wartable.rulesets.warlord.tactics.tactician import TACTICIAN
from wartable.rulesets.warlord.units import kit
from wartable.table.asked import survey
from wartable.table.asked.cards import Direct
from wartable.table.asked.question import Truth
from wartable.table.asked.survey import Claim, guessed
from wartable.table.figures import FiguresOrder
from wartable.toolkit.singles import enemy_figures, side_of

GANGING_UP = 3
"""What it adds to a fight that the enemy has others to strike at, in army points."""
CLUSTER = 2
"""By how many the enemies under a spell's circle must outnumber the friends."""


def _foes(guess: State, figure: FigureId) -> list[FigureId]:
    side = side_of(guess, figure)
    return [foe for foe in enemy_figures(guess, figure) if not thralls.is_friend(guess, side, foe)]


def _fights(guess: State, figure: FigureId) -> dict[FigureId, float]:
    caution = temperament_of(guess, side_of(guess, figure)).caution
    gains = {}
    for foe in _foes(guess, figure):
        hunters = len(contact.contacts(guess, foe))
        if hunters < CROWD and (guess.figures[figure].aloft or not guess.figures[foe].aloft):
            gains[foe] = evaluation.fight(guess, figure, foe, caution) + GANGING_UP * bool(hunters)
    return gains


def _with_a_shot(state: State, shooters: list[FigureId]) -> list[FigureId]:
    def has_a_shot(figure: FigureId) -> Claim:
        label = f"{state.figures[figure].name} ({in_inches(shooting.range_now(state, figure))})"
        return Claim(label, lambda truth: shooting.has_a_shot(truth.state, figure), figure)

    title = "Who has a clear shot at an enemy in front, in range and not in melee?"
    return [shooters[place] for place in survey.those_true(state, title, list(map(has_a_shot, shooters)))]


def _move(state: State, prompt: Direct) -> Advice:
    order = prompt.order
    assert isinstance(order, FiguresOrder)
    guess = guessed(state)
    free = [figure for figure in order.allowances if not contact.contacts(guess, figure) and _foes(guess, figure)]
    if flyer := next((aside for aside in prompt.asides if aside.key in {f"take-off-{each}" for each in free}), None):
        return choosing(flyer, "It is quicker by air.")
    staying = _with_a_shot(state, [figure for figure in free if shooting.range_now(guess, figure)])
    walks = Walks(guess, prompt, order.most)
    for figure in (each for each in free if each not in staying):
        own = kit(guess, figure)
        reach = shooting.shot_range(own) - 2 * INCH
        prey = best_prey(guess, figure, _fights(guess, figure))
        if own.profile.spells and not own.is_creature:
            walks.add(figure, Way("nearest", short=WIZARDS_DISTANCE), "A wizard keeps within a spell's range.")
        elif reach > inches(8) and not own.is_creature:
            way = Way("nearest", short=inches(6), half=shooting.shot_range(own, HALF_A_MOVE) > 0)
            walks.add(figure, way, "Shooters look for a target.")
        elif not walks.send_on_errand(figure, prey):
            walks.add(figure, Way("nearest"), "Fighters go for the fights that the odds favour.", prey)
    return walks.advice()


def _best_catch(state: State, side: Side, shape: Aim) -> int:
    """By how many the enemies under a template can outnumber the friends."""
    return max(sum(evaluation.sign(state, side, each) for each in shape.caught(aim)) for aim in shape.candidates())


def _within(state: State, figure: FigureId, target: FigureId, reach: Length, choice: Choice[Any]) -> Claim:
    return survey.unit_within(state, figure, target, reach)._replace(choice=choice.key)


def _minds(guess: State, master: FigureId, choice: Choice[Any], works: float, *, by_spell: bool) -> Iterator[Wish]:
    reach = RANGE if by_spell else minds.CREATURE_RANGE
    for victim in minds.victims(guess, master, reach):
        advice = choosing(choice, f"{guess.figures[victim].name} would make the best thrall.", aiming("mind", victim))
        worth = works * magic.mind_gain(guess, master, victim, by_spell=by_spell)
        yield Wish(worth, advice, _within(guess, master, victim, reach, choice))


def _circle(guess: State, wizard: FigureId, spell: Spell, choice: Choice[Any], works: float) -> Iterator[Wish]:
    side = side_of(guess, wizard)
    if spell.happen is areas.EVOKE_FORTITUDE.happen:
        if routed := areas.routed_friends(guess, wizard):
            label = f"A routed friend is within {in_inches(RANGE + spell.radius)}"
            claim = Claim(label, lambda truth: spell.useful(truth.state, wizard), choice=choice.key)
            worth = ROUT_SHARE * evaluation.value(guess, routed[0])
            yield Wish(works * worth, choosing(choice, "Routed friends need rallying."), claim)
        return
    foes = _foes(guess, wizard)
    if not foes:
        return
    is_fear = spell.happen is areas.AURA_OF_FEAR.happen
    whole = evaluation.fright(guess, side, foes) if is_fear else magic.hindrance(guess, side, foes)
    if spell.hits:
        whole = magic.house_gain(guess, wizard, spell, foes)
    advice = choosing(choice, f"{spell.name} can catch several at once.")
    if spell.friendly:
        yield Wish(works * whole / len(foes), advice)
        return

    def has_a_cluster(truth: Truth) -> bool:
        shape = draw_circle(truth.state, areas.area(truth.state, wizard, spell))
        return _best_catch(truth.state, side, shape) >= CLUSTER

    label = (
        f"Within {in_inches(RANGE)}, a circle of {in_inches(spell.radius)} radius can catch "
        f"{CLUSTER} more enemies than friends"
    )
    yield Wish(works * (CLUSTER + 1) * whole / len(foes), advice, Claim(label, has_a_cluster, choice=choice.key))


def _casts(guess: State, wizard: FigureId, spell: Spell, choice: Choice[Any]) -> Iterator[Wish]:
    works = attacks.chance_to_pass(casting.casting(kit(guess, wizard)))
    if spell.happen is undead.SUMMON_UNDEAD.happen:
        worth = magic.summoning_gain(guess, wizard)
        yield if_offered(choice, worth, "The dead will fight for it.", f"It has {spell.needs}")
    elif spell.happen is healing.heal:
        worth = works * max(evaluation.value(guess, body) for body in healing.patients(guess, wizard))
        yield Wish(worth, choosing(choice, "A friend lies senseless."))
    elif spell.happen is duel.WIZARDS_DUEL.happen:
        for rival in duel.rivals(guess, wizard):
            advice = choosing(
                choice, f"It should get the better of {guess.figures[rival].name}.", aiming("rival", rival)
            )
            yield Wish(
                works * magic.duel_gain(guess, wizard, rival), advice, _within(guess, wizard, rival, RANGE, choice)
            )
    elif spell.happen is minds.MIND_CONTROL.happen:
        yield from _minds(guess, wizard, choice, works, by_spell=True) if minds.has_no_thrall(guess, wizard) else ()
    elif spell.happen is teleportation.TELEPORTATION.happen:
        if any(evaluation.fight(guess, wizard, foe) < 0 for foe in contact.contacts(guess, wizard)):
            yield Wish(works * evaluation.value(guess, wizard) / 4, choosing(choice, "It would lose this fight."))
    else:
        yield from _circle(guess, wizard, spell, choice, works)


def _spell(state: State, prompt: Offer) -> Advice | None:
    guess = guessed(state)
    wishes = [Wish(magic.TRIFLE, choosing(NOT_NOW))]
    for choice in prompt.choices:
        if isinstance(step := choice.value, casting.Cast):
            wishes += _casts(guess, step.wizard, casting.spells_of(state.ruleset)[step.spell], choice)
        elif isinstance(step, minds.SeizeMind) and minds.has_no_thrall(guess, step.creature):
            wishes += _minds(guess, step.creature, choice, 1, by_spell=False)
    return best_wish(state, prompt, wishes)


def _breath(guess: State, choice: Choice[shooting.Breath]) -> Wish:
    breath = choice.value
    side = side_of(guess, breath.creature)
    foes = _foes(guess, breath.creature)
    if breath.kills:
        whole = sum(evaluation.stroke(guess, Stroke(breath.creature, foe, "gas")) for foe in foes)
    else:
        whole = evaluation.fright(guess, side, foes, shooting.BREATH_PENALTY)
    claim = Claim(
        f"The cone of its {breath.rule.name} can catch more enemies than friends",
        lambda truth: _best_catch(truth.state, side, draw_cone(truth.state, breath.order(truth.state))) > 0,
        choice=choice.key,
    )
    return Wish(CLUSTER * whole / max(1, len(foes)), choosing(choice, "Its breath will do most harm."), claim)


def _power(state: State, prompt: Offer) -> Advice | None:
    guess = guessed(state)
    wishes = [Wish(magic.TRIFLE, choosing(NOT_NOW))]
    for choice in prompt.choices:
        if isinstance(bolt := choice.value, Stroke):
            worth = evaluation.sign(guess, prompt.side, bolt.target) * evaluation.stroke(guess, bolt)
            label = (
                f"It can see {state.figures[bolt.target].name} in front, within {in_inches(shooting.LIGHTNING_RANGE)}"
            )
            wishes.append(if_offered(choice, worth, "Its lightning will do most harm there.", label))
        elif choice.value:
            wishes.append(_breath(guess, choice))
    return best_wish(state, prompt, wishes)


def _aim(state: State, prompt: Direct) -> Advice | None:
    """A spell for friends goes on the dearest that it is sought for."""
    spell = casting.spells_of(state.ruleset).get(getattr(prompt.order, "spell", ""))
    sought = getattr(prompt.order, "sought", ())
    orders = [going(Way(), "The more enemies that it catches, the better.")]
    if spell and (spell.friendly or spell.happen is areas.EVOKE_FORTITUDE.happen):
        dearest = sorted(sought, key=lambda figure: -evaluation.value(state, figure))
        orders = [going(Way("unit", figure), "It is the friend who is most worth helping.") for figure in dearest]
    return first_allowed(prompt, orders)


def _volley(state: State, _prompt: Choose[Any]) -> Advice:
    """A standing order spares the players questions. It picks targets only where the mission may put a price on one."""
    return Advice(Chosen("pick" if state.setup.scenario.mission else "always-strongest"))


def _teleport(state: State, prompt: Direct) -> Advice | None:
    home = Way("place", at=state.affairs.zones[prompt.side].centre)
    return first_allowed(prompt, [going(home, "There it is out of harm's way.")])


SPOKEN: dict[str, Tactic] = {
    "deploy": lambda state, prompt: placing.deploy(state, prompt, inches(4)),
    "move": _move,
    "strike": unasked(TACTICIAN["strike"]),
    "volley": _volley,
    "hold-back": TACTICIAN["hold-back"],
    "teleport": _teleport,
    "zombies": placing.arrive,
    "patient": magic.patient,
    "waking": placing.arrive,
    "spell": _spell,
    "area": _aim,
    "rival": as_aimed,
    "mind": as_aimed,
    "power": _power,
    "breath": _aim,
}
