"""The routes of rule packs."""

from litestar.types import ControllerRouterHandler

ROUTES: list[ControllerRouterHandler] = []
