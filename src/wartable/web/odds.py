"""The routes of the Odds page."""

from litestar.types import ControllerRouterHandler

ROUTES: list[ControllerRouterHandler] = []
