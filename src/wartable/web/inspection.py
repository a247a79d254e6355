"""The routes of what a player can ask about the table without acting."""

from litestar.types import ControllerRouterHandler

ROUTES: list[ControllerRouterHandler] = []
