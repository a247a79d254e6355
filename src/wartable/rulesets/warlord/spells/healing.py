"""What a pack's healing spell does. A figure has no wounds to count, so the spell wakes one who lies senseless."""

from wartable.engine.play import Play
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import in_inches, inches
from wartable.rulesets.warlord import carrying, contact, deployment, marks, morale
from wartable.rulesets.warlord.spells.spell import Spell
from wartable.rulesets.warlord.units import worth
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.table.orders import Near
from wartable.toolkit.singles import side_of

BESIDE = inches(3)
TEXT = (
    f"Before moving: a friend who lies senseless, anywhere on the table, gets up within {in_inches(BESIDE)} of the "
    "wizard, and does nothing else this turn."
)
NEEDS = "a friend who lies senseless"


def patients(state: State, wizard: FigureId) -> list[FigureId]:
    """The friends who lie senseless, the dearest first."""
    friends = (body for body in carrying.bodies(state).values() if state.figures[body].owner == side_of(state, wizard))
    return sorted(friends, key=lambda body: -worth(state, body))


def has_a_patient(state: State, wizard: FigureId) -> bool:
    return bool(patients(state, wizard))


def heal(play: Play, wizard: FigureId, spell: Spell) -> None:
    state = play.state
    side = side_of(state, wizard)
    choices = [Choice(f"unit-{body}", state.figures[body].name, body) for body in patients(state, wizard)]
    title = f"{spell.name}: who gets up?"
    patient = play.choose(Choose(side=side, topic="patient", title=title, unit=wizard, choices=choices))
    name = state.figures[patient].name
    order = GroupOrder(
        topic="waking",
        title=f"Where does {name} get up?",
        figures=[patient],
        gait=deployment.gait_of(state, patient),
        rule=spell.name,
        near=Near(wizard, BESIDE),
        area=f"the ground within {in_inches(BESIDE)} of the wizard",
    )
    if not table_of(state).has_room(order):
        play.tell("{name} had no room to get up.", side, reasons=(spell.unmet("needs room"),), name=name)
        return
    earlier = contact.all_contacts(state)
    paths = table_of(state).place_figures(play, order)
    carrying.lift(state, patient)
    state.pose(patient, aloft=False)
    marks.SENSELESS.clear(state, patient)
    marks.ROUTED.clear(state, patient)
    marks.SPENT.set(state, patient)
    play.tell("{name} was healed, and got up.", side, paths=paths, reasons=(spell.reason(),), name=name)
    morale.spread_fear(play, earlier)
