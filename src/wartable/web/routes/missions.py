"""The routes of the mission editor."""

from typing import Annotated, Any

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.analysis.simulation import Simulation
from wartable.battles.briefs import Brief, brief, clauses_in_words
from wartable.battles.layouts import Inches, sized, spare_pieces
from wartable.engine.mission import Comparison, Markers, Measure, Mission, Score
from wartable.engine.mission_rules import wins_by_beating
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.errors import ArmyError, PackError, SetupError
from wartable.files.decoding import decode, tidy
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Piece, strip
from wartable.missions.current import mission_for, rules_for
from wartable.packs.mission_files import scenario_table
from wartable.packs.own_missions import read_mission, written
from wartable.packs.scenarios import terrain_kinds
from wartable.reports import sheets
from wartable.rulesets import find_ruleset
from wartable.toolkit.zone_entries import entry_of
from wartable.toolkit.zone_plans import deployed
from wartable.web.library import Library
from wartable.web.mission_forms import Forms, mission_forms
from wartable.web.mission_mistakes import Mistake, in_the_forms
from wartable.web.routes.library import NewId
from wartable.web.runs import UNFINISHED, Runs
from wartable.web.shelf import Shelf

Table = dict[str, Any]
"""A pack's `[[scenario]]`, as JSON."""

_PLAIN_PIECE = strip((0, inches(2)), (inches(6), inches(2)), inches(4), inches(4))
_PLAIN_MISSION = Mission(
    markers=(Markers(),), scores=(Score(per=Measure(count="markers")),), decide=(Comparison(count="score"),)
)


class Kit(Struct):
    """`spares` has a piece of each kind. `length` is the term for the rounds, and `blank` a plan to start from."""

    forms: Forms
    spares: list[Piece]
    scattered: list[str]
    length: str
    blank: Table


class Draft(Struct, forbid_unknown_fields=True):
    """One of: a `plan`, a pack's `text`, or its `file` in base 64."""

    rules: str
    plan: Table | None = None
    text: str = ""
    file: bytes | None = None

    def as_text(self) -> str:
        if self.plan is not None:
            return written(find_ruleset(self.rules).name, self.plan)
        try:
            return tidy(decode(self.file)) if self.file else self.text
        except ArmyError as error:
            raise PackError(f"That file is not a mission: {error}") from None


class Checked(Struct):
    """Its `text` as a pack, and either its `problem` or the rest. `sentences` has each clause by its path.

    A plan's problem is also told as a `mistake`, in the words of the forms.
    """

    text: str
    problem: str = ""
    mistake: Mistake | None = None
    plan: Table | None = None
    brief: Brief | None = None
    sentences: dict[str, str] = {}


class ZonesWanted(Struct, forbid_unknown_fields=True):
    """For a table of that `size`, and a mission in which one side `attacks` or neither does."""

    rules: str
    deployment: str
    size: tuple[Inches, Inches]
    attacks: bool = False


class MissionToKeep(Struct, forbid_unknown_fields=True):
    """It takes the place of the mission with that `id`, if that is still at this `revision`. A new one has none."""

    rules: str
    text: str
    id: NewId | None = None
    revision: Annotated[int, Meta(ge=0, le=2**53)] = 0


class KeptMission(Struct):
    id: str
    name: str
    revision: int
    text: str


class Fairness(Struct):
    """`sheet` is the findings so far, as a piece of HTML."""

    done: int
    asked: int
    finished: bool
    error: str
    sheet: str


def _plan(ruleset: RuleSet, scenario: Scenario) -> Table:
    """With its mission written out, even if that is the game's usual one."""
    return scenario_table(ruleset, replace(scenario, mission=mission_for(ruleset, scenario)))


@get("/kit", sync_to_thread=True)
def kit(rules: FromQuery[str]) -> Kit:
    """What the editor needs for one game."""
    ruleset = find_ruleset(rules)
    scattered = {piece.kind: piece for piece in spare_pieces(ruleset.scenarios)}
    plain = {kind: replace(piece, outline=_PLAIN_PIECE) for kind, piece in terrain_kinds(ruleset).items()}
    spares = sorted((plain | scattered).values(), key=lambda piece: piece.name)
    first = ruleset.scenarios[0]
    mission = replace(_PLAIN_MISSION, endings=wins_by_beating(mission_for(ruleset, first)))
    blank = replace(first, title="My mission", text="", markers=(first.table.centre,), mission=mission)
    rules_of_missions = rules_for(ruleset)
    forms = mission_forms(rules_of_missions)
    return Kit(forms, spares, list(scattered), rules_of_missions.length, _plan(ruleset, blank))


@get("/copy", sync_to_thread=True)
def copy_of_a_scenario(shelf: NamedDependency[Shelf], rules: FromQuery[str], scenario: FromQuery[str]) -> Table:
    """One of the game's scenarios as a plan, under a title of its own."""
    ruleset = shelf.ruleset(rules)
    model = ruleset.scenario(scenario)
    return _plan(find_ruleset(rules), replace(model, title=f"{model.title[:190]} (mine)"))


@post("/zones", status_code=200, sync_to_thread=True)
def zones_of_a_deployment(data: JSONBody[ZonesWanted]) -> list[list[Any]]:
    """A deployment's two zones, as a plan has them."""
    ruleset = find_ruleset(data.rules)
    mission = Mission(attacker="red" if data.attacks else "nobody")
    scenario = sized(replace(ruleset.scenarios[0], mission=mission), data.size)
    return [entry_of(zone) for zone in deployed(ruleset, scenario, data.deployment).zones]


@post("/check", status_code=200, sync_to_thread=True)
def check_mission(data: JSONBody[Draft]) -> Checked:
    """Write a plan as a pack, or read a pack, and say what is wrong with it or else what it means."""
    ruleset = find_ruleset(data.rules)
    text = data.as_text()
    try:
        scenario = read_mission(text, ruleset.name).scenario
    except PackError as error:
        forms = mission_forms(rules_for(ruleset))
        return Checked(text, str(error), None if data.plan is None else in_the_forms(error, forms))
    plan = _plan(ruleset, scenario)
    return Checked(text, plan=plan, brief=brief(ruleset, scenario), sentences=clauses_in_words(ruleset, scenario))


@post("/", sync_to_thread=True)
def keep_mission(data: JSONBody[MissionToKeep], shelf: NamedDependency[Shelf]) -> KeptMission:
    """Keep a mission in the library. A battle or a run then names it as the scenario "kept:ID"."""
    mission = read_mission(data.text, find_ruleset(data.rules).name)
    item = shelf.missions.keep(mission, data.id, data.revision)
    return KeptMission(item.id, item.name, item.revision, mission.text)


@get("/kept/{mission:str}", sync_to_thread=True)
def kept_mission(mission: FromPath[str], library: NamedDependency[Library]) -> KeptMission:
    """A kept mission's pack."""
    item = library.present(mission, "mission")
    return KeptMission(item.id, item.name, item.revision, library.content(item.id))


@get("/fairness/{run:str}", sync_to_thread=True)
def fairness_of_a_run(run: FromPath[str], runs: NamedDependency[Runs]) -> Fairness:
    """What a simulation shows so far of its mission: each role's score, and the share of draws."""
    kept = runs.find(run)
    found = kept.found
    if not isinstance(found, Simulation):
        raise SetupError("Only a plain simulation says whether a mission is fair.")
    finished = kept.state not in UNFINISHED
    return Fairness(found.battles + found.crashed, found.asked, finished, kept.error, sheets.fairness_as_html(found))


ROUTER = Router(
    "/api/missions",
    tags=["Missions"],
    route_handlers=[
        kit,
        copy_of_a_scenario,
        zones_of_a_deployment,
        check_mission,
        keep_mission,
        kept_mission,
        fairness_of_a_run,
    ],
)
