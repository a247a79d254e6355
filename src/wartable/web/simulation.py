"""The routes of the Simulate page."""

from litestar.types import ControllerRouterHandler

ROUTES: list[ControllerRouterHandler] = []
