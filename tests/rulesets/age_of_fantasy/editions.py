"""Tiny battles and odds in one edition."""

from dataclasses import dataclass

from tests.rulesets.age_of_fantasy import arena
from tests.staging import Run, at
from wartable.rulesets.age_of_fantasy.actions import Charge
from wartable.rulesets.age_of_fantasy.melee import JudgeMelee
from wartable.rulesets.age_of_fantasy.shooting import Shoot


@dataclass(frozen=True)
class Edition:
    name: str

    def table(self, red, blue, **particulars):
        return arena.table(red, blue, options={"edition": self.name}, **particulars)

    def facing(self, red, blue, gap, **particulars):
        return arena.facing(red, blue, gap, options={"edition": self.name}, **particulars)

    def shoot(self, red, blue, dice, gap=10, **answers):
        return Run(self.facing(red, blue, gap), Shoot(0), dice=dice, **answers)

    def charge(self, red, blue, dice, gap=3, until=JudgeMelee, **answers):
        """By default the defenders do not strike, and the melee is not judged."""
        return Run(self.facing(red, blue, gap), Charge(0, 1), dice=dice, until=until, **{"reply": "decline"} | answers)

    def odds(self, red, blue, **situation):
        return arena.odds(red, blue, options={"edition": self.name}, **situation)


V35 = Edition("3.5")
V36 = Edition("3.6")


def step(dx, dy):
    return lambda prompt: prompt.plan(at(dx, dy))


def keys(choices):
    return [choice.key for choice in choices]
