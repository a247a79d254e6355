"""The table, as rules know it: it answers questions and carries out orders, and never gives a coordinate."""

from wartable.engine.state import State
from wartable.table.asked.answers import AskedTable
from wartable.table.measured.answers import MeasuredTable
from wartable.table.questions import Model, Table, Who

__all__ = ["Model", "Table", "Who", "table_of"]


def table_of(state: State) -> Table:
    return AskedTable(state) if state.setup.real else MeasuredTable(state)
