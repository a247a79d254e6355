"""Words the faults of geometry as refusals."""

from collections.abc import Sequence

from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry import measure
from wartable.geometry.course import Fault
from wartable.geometry.lengths import in_inches, over
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import Discs, Integers


def fault_refusal(
    state: State, fault: Fault, figures: Sequence[FigureId], clearance: Integers, rule: str, bounds: str
) -> Refusal:
    """`bounds` names the area that the figures must keep inside."""
    if fault.kind in ("bounds", "tether"):
        text = f"A base would be {in_inches(fault.gap)} outside {bounds}."
    elif fault.kind == "piece":
        text = f"A base cannot be there, because of the {state.ground.pieces[fault.other].name.lower()}."
    elif fault.kind == "overlap":
        text = "Two bases would overlap."
    else:
        unit = state.units[state.figures[fault.other].unit]
        needed = in_inches(int(clearance[unit.id].max()))
        if fault.gap < 0:
            text = f"A base would run into {unit.name}."
        else:
            text = f"A base would come {in_inches(fault.gap)} from {unit.name}; it must keep {needed} away."
    return Refusal(text, rule, figures[fault.figure])


def coherency_refusal(discs: Discs, coherency: Coherency) -> Refusal | None:
    link, span = measure.spread(discs)
    if over(link, coherency.link):
        text = f"The unit would have a gap of {in_inches(link)}; the most is {in_inches(coherency.link)}."
    elif over(span, coherency.span):
        text = f"The unit would be {in_inches(span)} from end to end; the most is {in_inches(coherency.span)}."
    else:
        return None
    return Refusal(text, "Coherency")
