"""A battle as a PettingZoo environment, in which the agents take turns."""

from collections.abc import Mapping
from itertools import islice
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from wartable.battles.battle import HUMAN, LARGEST_SEED, Battle
from wartable.battles.opening import opening_state
from wartable.bots import Player, find_bot
from wartable.engine.army import Army
from wartable.engine.sides import SIDES, Side, other
from wartable.errors import IllegalAnswerError, SetupError
from wartable.learning.observations import MOST_ANSWERS, length_of, observed


class BattleEnv(AECEnv):  # type: ignore[misc]
    """An action is the place of an answer among the `answers` to the `battle`'s prompt. The winner's reward is 1."""

    metadata: ClassVar[dict[str, Any]] = {"name": "wartable_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        red: Army,
        blue: Army,
        opponent: Player | None,
        scenario: str | None,
        options: Mapping[str, str] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise SetupError(f'The only render mode is "ansi", which gives the log. There is no {render_mode}.')
        self.render_mode = render_mode
        self.possible_agents: list[Side] = list(SIDES[:1] if opponent else SIDES)
        self._armies = red, blue
        self._seats: tuple[Player, Player] = HUMAN, find_bot(opponent) if opponent else HUMAN
        self._scenario = scenario
        self._options = options
        self._seeds = Random()
        opening = opening_state(red, blue, scenario, options, 0)
        self._units = len(opening.units)
        self.action_spaces = {agent: spaces.Discrete(MOST_ANSWERS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (length_of(opening),), np.float32),
                action_mask=spaces.Box(0, 1, (MOST_ANSWERS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: Side) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """One seed gives one series of battles. The game's own options are fixed when the environment is made."""
        if seed is not None:
            self._seeds.seed(seed)
        self.battle = Battle(
            *self._armies,
            seats=self._seats,
            scenario=self._scenario,
            options=self._options,
            seed=self._seeds.randrange(LARGEST_SEED),
        )
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._catch_up()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self.answers):
            raise IllegalAnswerError(f"The actions are now 0 to {len(self.answers) - 1}, and {action} is not one.")
        self._cumulative_rewards[self.agent_selection] = 0
        self.battle.answer(self.answers[action])
        self._catch_up()

    def _catch_up(self) -> None:
        prompt, result = self.battle.prompt, self.battle.result
        winner = result.winner if result else None
        self.answers = list(islice(prompt.candidates(), MOST_ANSWERS)) if prompt else []
        self.rewards = {agent: (winner == agent) - (winner == other(agent)) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, prompt is None)
        self.infos: dict[Side, dict[str, str]] = {agent: {} for agent in self.agents}
        if prompt:
            self.agent_selection = prompt.side
            self.infos[prompt.side] = {"topic": prompt.topic, "title": prompt.title}
        self._accumulate_rewards()

    def observe(self, agent: Side) -> dict[str, Any]:
        """The table as the agent knows it. While the other side decides, nothing is offered."""
        prompt = self.battle.prompt if self.battle.prompt and self.battle.prompt.side == agent else None
        answers = self.answers if prompt else []
        return {
            "observation": observed(self.battle.state, agent, self._units, prompt, answers),
            "action_mask": (np.arange(MOST_ANSWERS) < len(answers)).astype(np.int8),
        }

    def render(self) -> str | None:
        return "\n".join(map(str, self.battle.lines)) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that must be let go."""
