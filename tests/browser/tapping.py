"""Plays a battle with miniatures through the page, and counts the taps.

A hidden measured table stands in for the miniatures. `drill` chooses Red's orders on it, and every assumption that is
untrue of it is put right by tapping. The same battle is kept in this process, to ask the hidden table with.
"""

import base64
from collections import Counter

import msgspec

from wartable import Battle, load_army
from wartable.battles import saves
from wartable.bots import drill, tactician
from wartable.conformance.hidden_table import HiddenTable
from wartable.conformance.real_table import Match, as_drill
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Answer, Chosen
from wartable.engine.play import PlayOptions
from wartable.engine.position import Position
from wartable.rulesets.age_of_fantasy.turn import EndActivation
from wartable.table.asked.cards import Check
from wartable.table.asked.play import AskedPlay

_DRAWN = "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"


class Tapper:
    """Red against the computer in Age of Fantasy, with all the scenario's terrain and with Wartable rolling."""

    def __init__(self, player, seed):
        self.player = player
        self.page = player.page
        match = Match(load_army("highmark-750"), load_army("gloamwood-750"), seed)
        self.hidden = HiddenTable(match.opening(real=True), drill)
        battle = Battle(match.red, match.blue, table="real", seed=seed)
        options = PlayOptions({("red", topic): tactician for topic in battle.orders["red"]})
        bots = {"blue": tactician}
        opening = match.opening(real=True)
        self.position = Position(
            opening, SeededDice(seed), bots, (), options, watch=self.hidden.catch_up, kind=AskedPlay
        )
        while not battle.state.affairs.turn:
            answer = self._wanted(self.position)
            battle.answer(answer)
            self.position = self._after(self.position, answer)
        file = base64.b64encode(saves.encode(battle.to_save())).decode()
        self.page.goto(f"/battles/{player._call('/api/saves', {'file': file})['key']}")
        player.awaiting()

    def _wanted(self, position):
        if isinstance(position.prompt, Check):
            return self.hidden.answer(position.prompt, position.play)
        return as_drill(self.hidden, position, position.play)

    def _after(self, position, answer):
        return position.answered(answer, self.hidden.catch_up)

    def play(self):
        """Gives each side's taps, for each of its activations."""
        taps = Counter()
        while self.position.prompt:
            before = self.player.actions
            wanted = self._wanted(self.position)
            activation = self._activation(wanted)
            with self.page.expect_request("**/answer") as request:
                self._give(wanted)
            sent = request.value.post_data_json
            for answer in filter(None, (sent["answer"], sent.get("sequel", {}).get("answer"))):
                self.position = self._after(self.position, msgspec.convert(answer, Answer))
            taps[activation] += self.player.actions - before
        del taps[None]
        units = self.position.state.units
        return {side: [n for (_, unit), n in taps.items() if units[unit].owner == side] for side in ("red", "blue")}

    def _activation(self, wanted):
        """Its round and its unit. It begins with the tap that picks the unit."""
        units = [step.unit for step in self.position.checkpoint.agenda if isinstance(step, EndActivation)]
        if self.position.prompt.topic == "activate" and wanted.key.startswith("unit-"):
            units = [int(wanted.key.removeprefix("unit-"))]
        return (self.position.state.affairs.turn, units[-1]) if units else None

    def _give(self, wanted):
        prompt = self.player.view["prompt"]
        assert prompt["title"] == self.position.prompt.title
        if prompt.get("shortcuts"):
            after = self._after(self.position, wanted)
            is_its_order = after.prompt and after.prompt.topic == "action"
            if is_its_order and self.player.has(both := f"#prompt [data-key='{wanted.key} {self._wanted(after).key}']"):
                return self.player.press(both)
        if isinstance(wanted, Chosen):
            return self.player.press(f"#prompt [data-key='{wanted.key}']")
        if not self.player.has("#prompt .actions button"):
            [(value, *_)] = wanted.answers.values()
            return self.player.press(f"#prompt [data-key='{value}']")
        self._fill_in(prompt, wanted)
        self.page.evaluate(_DRAWN)
        if self.page.is_visible("#prompt .sequel"):
            then = self._wanted(self._after(self.position, next(self.position.prompt.candidates())))
            if not isinstance(then, Chosen):
                self._fill_in(prompt["sequel"], then)
            elif self.player.has(choice := f"#prompt .sequel [data-key='{then.key}']"):
                return self.player.press(choice)
        return self.player.press("#prompt .actions button:last-child")

    def _tap(self, control):
        self.player.actions += 1
        self.page.mouse.move(0, 0)
        control.first.click()

    def _fill_in(self, prompt, told):
        for question in prompt["card"]["questions"]:
            value = told.answers.get(question["name"], question["usual"])
            value = value[:1] if question["form"] == "one" else value
            if question["form"] != "order" and set(value) != set(question["usual"]):
                self._change(question, value)

    def _change(self, question, value):
        parts = self.page.locator(f'#prompt [data-question="{question["name"]}"]')
        if question["rare"] and not parts.first.is_visible():
            self._tap(self.page.locator("#prompt .rare:not([open]) > summary"))
        options = question["options"]
        is_whole = question["form"] == "yes" or len(value) in (0, len(options))
        if parts.first.evaluate("part => part.matches('.chip')"):
            self._tap(parts)
            if is_whole and bool(value) != bool(question["usual"]):
                return
        part = parts.last
        if part.locator(".switch").count():
            ends = part.locator(".switch .chip")
            self._tap(ends.nth(1) if not is_whole else ends.last if value else ends.first)
            if is_whole:
                return
        elif part.locator("summary").count():
            self._tap(part.locator("summary"))
        self._pick(part, question, value)

    def _pick(self, part, question, value):
        lots = {}
        for option in question["options"]:
            lots.setdefault((option.get("unit"), option["label"]), []).append(option["value"] in value)
        chips = part if part.evaluate("part => part.matches('.chips')") else part.locator(".chips")
        for index, picked in enumerate(lots.values()):
            control = chips.locator("> *").nth(index)
            if len(picked) > 1:
                control = control.locator(".chip").nth(sum(picked))
            is_on = control.get_attribute("aria-pressed") == "true"
            if is_on != (len(picked) > 1 or picked[0]) and (question["form"] == "some" or not is_on):
                self._tap(control)
