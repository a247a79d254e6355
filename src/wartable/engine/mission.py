"""A mission as data: its markers, reserves and exits, how it is scored, and how it ends.

The same records are written in packs, filled in by the editor and stored in saves, so their fields are part of both
formats, and their lengths are in inches. Every clause is read from one side's point of view.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Label = Annotated[str, Meta(min_length=0, max_length=60)]
Sentence = Annotated[str, Meta(min_length=0, max_length=400)]
Inches = Annotated[float, Meta(ge=0, le=120)]
Round = Annotated[int, Meta(ge=0, le=1000)]
Number = Annotated[int, Meta(ge=0, le=100_000)]
Few = Annotated[int, Meta(ge=0, le=12)]
Face = Annotated[int, Meta(ge=1, le=6)]

Party = Literal["both", "attacker", "defender", "outnumbered"]
"""Whom a clause is for. The attacker has the first zone. A side is outnumbered if the enemy has a third more models."""

Who = Literal["any", "leader", "heroes", "troops", "dearest", "named", "named-hero"]
"""Which of a side's models count. A named unit or hero is picked by the enemy as the first round starts."""

Where = Literal[
    "table",
    "own-zone",
    "enemy-zone",
    "own-front",
    "own-half",
    "enemy-half",
    "between",
    "centre",
    "own-edge",
    "enemy-edge",
    "any-edge",
    "north-west",
    "north-east",
    "south-west",
    "south-east",
]
"""A part of the table. The centre, the edges and a zone's front reach as far as a clause's `within`."""

Happening = Literal["seizure", "spell", "melee-won", "enemy-shaken"]
Grade = Literal["plain", "major", "minor"]


class Measure(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A number for one side. `USES` says which of the other fields each `count` reads."""

    count: Literal["markers", "forces", "kills", "losses", "events", "score", "enemy-beaten"]
    whose: Literal["any", "own", "enemy"] = "any"
    """Markers by their owner. Forces are the side's own, unless this is "enemy"."""
    marker: Label = ""
    """Only the markers of this name. For forces: only those within reach of such a marker."""
    number: Few = 0
    """Only the marker with this number."""
    state: Literal["held", "kept", "carried", "intact", "revealed", "destroyed", "carried-off"] = "held"
    """A marker is kept if the side has held it since an earlier round, and revealed if intact and not hidden."""
    who: Who = "any"
    where: Where = "table"
    within: Inches = 0
    exited: bool = False
    """Count the forces that have left by an exit, not those on the table."""
    by: Literal["number", "models", "points", "share", "rounds"] = "number"
    """A number is of units or markers, a share is a percentage of the models, and rounds are how long it is held."""
    event: Happening = "seizure"
    this_round: bool = False


USES: dict[str, tuple[str, ...]] = {
    "markers": ("whose", "marker", "number", "state", "where", "within", "by"),
    "forces": ("whose", "who", "marker", "where", "within", "exited", "by"),
    "kills": ("who", "by", "this_round"),
    "losses": ("who", "by", "this_round"),
    "events": ("event", "this_round"),
    "score": (),
    "enemy-beaten": (),
}


class Need(Measure, frozen=True, kw_only=True):
    """A test of a measure. With no bound, it must be at least 1."""

    at_least: Number | None = None
    at_most: Number | None = None
    more_than_enemy: bool = False


class Score(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """`points`, for each of a measure if there is a `per`, while all its `needs` are met.

    It pays as each round ends, as the side's own turn ends, at the battle's end, once to each side, or once to
    whichever side is first. A `last_round` or a `most` of 0 is no limit.
    """

    name: Label = ""
    side: Party = "both"
    when: Literal["round", "turn", "end", "once", "first"] = "round"
    first_round: Round = 0
    last_round: Round = 0
    points: Number = 1
    times_round: bool = False
    most: Number = 0
    per: Measure | None = None
    needs: tuple[Need, ...] = ()
    quiet: bool = False
    """It is left out of the log."""


class Ending(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A side that meets all the `needs` wins, and `text` says how: "the banner was taken".

    If both do, `tie` says why it is a draw; without one, the mission's `decide` settles it. Of the endings that are
    `optional`, a side picks one as the first round starts.
    """

    name: Label = ""
    side: Party = "both"
    when: Literal["turn", "round", "end"] = "turn"
    first_round: Round = 0
    last_round: Round = 0
    needs: tuple[Need, ...]
    grade: Grade = "plain"
    text: Sentence = ""
    tie: Sentence = ""
    optional: bool = False


class Comparison(Measure, frozen=True, kw_only=True):
    """The side with more of it wins. With losses, it is the side with less."""

    grade: Grade = "plain"


class Markers(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Markers that behave alike. They take the scenario's next `count` points, or all that are left if it is 0.

    Where the scenario has no points left, the players place them in turn, in the region `placed`, over `spacing` apart
    and over `margin` from the table's edges, or in a zone from its front. With an `owner` of "each", both sides have
    `count` of them.
    """

    name: Label = "objective"
    count: Few = 0
    plus_d3: bool = False
    placed: Literal[Where, "quarters"] = "between"
    within: Inches = 0
    spacing: Inches = 9
    margin: Inches = 0
    owner: Literal["nobody", "each", "attacker", "defender"] = "nobody"
    reach: Inches = 0
    """0 is the game's usual."""
    hold: Literal["usual", "alone", "most", "never"] = "usual"
    who: Who = "any"
    takers: Annotated[int, Meta(ge=1, le=100)] = 1
    """The fewest models that can take it."""
    stays: bool = True
    """Whether a side goes on holding it after leaving."""
    carried_by: Literal[Party, "nobody"] = "nobody"
    dropped_within: Inches = 0
    """When its carrier drops it, the enemy may put it so far away."""
    fragile: bool = False
    """It is destroyed when a side that does not own it takes it."""
    moved_by: Literal[Party, "nobody"] = "nobody"
    moves: Inches = 0
    """How far its holder may move it as a round starts."""
    hidden: bool = False
    """What it is comes out when a side that does not own it takes it."""
    arrives: Round = 0
    real: Few = 0
    """How many of the hidden or late ones are real, by lot; 0 is all."""
    traps: Few = 0
    """How many of the hidden ones deal 2D3 hits to their finder."""
    left_by: Who | None = None
    """It is not placed: it appears where this unit of its owner falls."""
    quiet: bool = False
    """The log does not say when it changes hands."""


class Reserve(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A `share` of a side's units, in per cent, comes on in its zone from a `round` on, each on a `roll` or more.

    With `fallen`, nobody is held back: each destroyed unit may come back once, unless its side is wiped out.
    """

    side: Party = "both"
    share: Annotated[int, Meta(ge=1, le=90)] = 50
    round: Annotated[int, Meta(ge=1, le=1000)] = 2
    roll: Face = 1
    fallen: bool = False


class Exit(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """As a round ends, a unit with a model in this region may leave the table, with any marker that it carries."""

    side: Party = "both"
    where: Where = "enemy-edge"
    within: Inches = 2
    who: Who = "any"
    carrying: bool = False
    """Only a unit that carries a marker may leave."""


class Deck(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Cards lie face up, a `hand` for each side or one that is `shared`. A side scores its best `limit` each round.

    With `redraw`, a side may then throw one card away.
    """

    cards: tuple[Score, ...]
    hand: Annotated[int, Meta(ge=1, le=6)] = 3
    shared: bool = False
    limit: Annotated[int, Meta(ge=1, le=6)] = 1
    redraw: bool = False


class Mission(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The first of the `endings` to be met ends the battle. After the last round, the first comparison in `decide`
    that is not level settles it, and failing that, `otherwise`. The number of rounds is in the scenario's `terms`.
    """

    attacker: Literal["nobody", "red", "roll-off", "larger"] = "nobody"
    attacker_points: Annotated[int, Meta(ge=25, le=400)] = 100
    """The size of army that the attacker should bring, as a percentage of the defender's."""
    armies: tuple[Label, ...] = ()
    """Two bundled armies that suit it, the attacker's first."""
    markers: tuple[Markers, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    exits: tuple[Exit, ...] = ()
    scores: tuple[Score, ...] = ()
    deck: Deck | None = None
    endings: tuple[Ending, ...] = ()
    decide: tuple[Comparison, ...] = ()
    otherwise: Literal["draw", "attacker", "defender"] = "draw"
    extra_rounds: Few = 0
    """After the last round, up to so many more are played, each on a roll of 4 or more."""
    shown: Measure | None = None
    """The score beside the table, if it is not the first comparison."""
    score_name: Label = ""
    aim: Label = ""
    """How to win, in the few words that fit a phone's header."""
    source: Sentence = ""
    caution: Sentence = ""
    """What a player should know of its balance."""

    @property
    def has_a_ceiling(self) -> bool:
        """Whether a few of something can meet a need that neither none nor all would."""
        clauses: list[Score | Ending] = [*self.scores, *self.endings, *(self.deck.cards if self.deck else ())]
        return any(need.at_most for clause in clauses for need in clause.needs)
