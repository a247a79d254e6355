"""The public names for writing a bot or a rule set. See docs/writing-a-rule-set.md."""

from wartable.dice.losses import Blows, Track, solve_losses
from wartable.dice.mechanic import Mechanic, Stage, at_least, needed, successes
from wartable.engine.answers import Advice, Aimed, Chosen, Moved, Picked, Placed, Thrown, Told
from wartable.engine.army import Army, Card, Profile
from wartable.engine.events import Toll
from wartable.engine.modifiers import Reckoner, bearer
from wartable.engine.odds import Query, Working
from wartable.engine.play import Play
from wartable.engine.position import Position
from wartable.engine.prompts import Choice, Choose
from wartable.engine.rules import Condition, Hook, Rule, when
from wartable.engine.ruleset import Drafting, RuleSet
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.geometry.lengths import inches
from wartable.table import table_of
from wartable.toolkit.casualties import pick_casualties
from wartable.toolkit.lists import held, labels
from wartable.toolkit.mustering import muster_units
from wartable.toolkit.plain import plain_deployment, plain_move
from wartable.toolkit.results import on_points
from wartable.toolkit.roll_offs import roll_off
from wartable.toolkit.scenarios import read_scenarios

__all__ = [
    "SIDES",
    "Advice",
    "Aimed",
    "Army",
    "Blows",
    "Card",
    "Choice",
    "Choose",
    "Chosen",
    "Condition",
    "Drafting",
    "Hook",
    "Mechanic",
    "Moved",
    "Picked",
    "Placed",
    "Play",
    "Position",
    "Profile",
    "Query",
    "Reckoner",
    "Rule",
    "RuleSet",
    "Stage",
    "State",
    "Step",
    "Thrown",
    "Told",
    "Toll",
    "Track",
    "Working",
    "at_least",
    "bearer",
    "held",
    "inches",
    "labels",
    "muster_units",
    "needed",
    "on_points",
    "other",
    "pick_casualties",
    "plain_deployment",
    "plain_move",
    "read_scenarios",
    "roll_off",
    "solve_losses",
    "successes",
    "table_of",
    "when",
]
