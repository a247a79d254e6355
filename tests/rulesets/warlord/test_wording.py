"""What a player is told when something is offered, and when nothing happens."""

from tests.rulesets.warlord.arena import facing, figure, send, wizard
from tests.staging import Run
from wartable.engine.answers import Chosen
from wartable.rulesets.warlord import RULESET
from wartable.rulesets.warlord.spells.casting import OfferMagic


def test_a_spell_is_offered_with_its_chance_and_the_others_with_what_they_need():
    state = facing(wizard("Aura of Fear", "Mind Control", "Evoke Fortitude"), figure(), gap=20)
    offers = []

    def decline(prompt):
        offers.append(prompt)
        return Chosen("none")

    Run(state, OfferMagic("red", "movement", 0), spell=decline)
    assert offers[0].choices[0].note.startswith("Works 50% of the time.")
    barred = [each.refusal.text for each in RULESET.inspector.barred(state, offers[0])]
    assert barred == ["It needs an enemy within 18 in.", "It is cast when figures rally."]


def test_the_log_says_why_a_wizard_can_cast_nothing():
    [line] = Run(facing(wizard("Mind Control"), figure(), gap=20), OfferMagic("red", "movement", 0)).lines
    assert line.text == "Wizard could cast no spell."
    assert [reason.effect for reason in line.reasons] == ["needs an enemy within 18 in"]


def test_a_move_in_which_nobody_moves_is_logged():
    assert [line.text for line in send(facing(figure(), figure(), gap=20), {}).lines] == ["Red moved nobody."]
