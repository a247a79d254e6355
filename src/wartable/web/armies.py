"""The routes of army lists."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import JSONBody
from litestar.types import ControllerRouterHandler

from wartable.armies.report import ArmyReport, report
from wartable.web.army_source import ArmySource
from wartable.web.store import Store


@post("/api/armies/check", status_code=200, sync_to_thread=True)
def check_army(data: JSONBody[ArmySource], store: NamedDependency[Store]) -> ArmyReport:
    return report(data.army("This list", store), {})


ROUTES: list[ControllerRouterHandler] = [check_army]
