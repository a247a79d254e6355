"""Small battles on a bare table, brought to a chosen prompt through the routes."""

AGE_OF_FANTASY = """rules = "age-of-fantasy"
name = "Patrol"
[[unit]]
name = "Archers"
models = 3
quality = 4
defense = 5
weapons = [{ name = "Bow", range = 18, attacks = 1 }, { name = "Knife", attacks = 1 }]
[[unit]]
name = "Axemen"
models = 3
quality = 3
defense = 4
weapons = [{ name = "Axe", attacks = 2 }]
"""
AGE_OF_SIGMAR = """rules = "age-of-sigmar"
name = "Patrol"
[[unit]]
name = "Archers"
models = 3
move = 6
bravery = 6
weapons = [
  { name = "Bow", missile = true, range = 18, hit = "3+", wound = "3+" },
  { name = "Axe", attacks = 2, hit = "3+", wound = "3+" },
]
"""
INDEX_CARD = """rules = "index-card"
name = "Patrol"
[[unit]]
name = "Archer"
armour = "light"
missile = true
[[unit]]
name = "Guards"
models = 2
armour = "light"
"""
WARLORD = """rules = "warlord"
name = "Patrol"
[[unit]]
name = "Archer"
fighting = 3
armor = 1
missile = 3
morale = 4
[[unit]]
name = "Guards"
models = 2
fighting = 4
armor = 1
morale = 4
"""
BARE = {"seed": 1, "arranged": {"size": [72, 48], "pieces": []}}
_BUILDING = {"name": "Building", "outline": [[33_000, 21_000], [39_000, 21_000], [39_000, 27_000], [33_000, 27_000]]}
BUILT_UP = {"seed": 1, "size": [72, 48], "arranged": {"size": [72, 48], "pieces": [_BUILDING]}}


def merlin_rouge(units):
    entries = [f'[[unit]]\nname = "Band {n}"\nprofile = "Men At Arms"\nmodels = 4\n' for n in range(1, units + 1)]
    return 'rules = "merlin-rouge"\nname = "Patrol"\n' + "".join(entries)


class Skirmish:
    """`call` gets a route of the API, or posts a body to it, and gives the JSON. Both seats are people's."""

    def __init__(self, call, red, blue=None, **terms):
        armies = {"red": {"text": red}, "blue": {"text": blue or red}}
        usual = {"seats": ["human", "human"], "seed": 1, "layout": BARE}
        self.key = call("/api/battles", armies | usual | terms)["key"]
        self.route = f"/api/battles/{self.key}"
        self._call = call

    @property
    def view(self):
        return self._call(self.route, None)["view"]

    def act(self, action, **body):
        return self._call(f"{self.route}/{action}", {"position": self.view["position"], **body})

    def choose(self, key):
        return self.act("answer", answer={"kind": "choose", "key": key})

    def until(self, topic, wanted=lambda _: True):
        """Up to Red's prompt of that topic, everyone does as little as they can."""
        while (prompt := self.view["prompt"])["topic"] != topic or prompt["side"] != "red" or not wanted(prompt):
            self.idle(prompt)
        return self

    def idle(self, prompt):
        idle = [choice["key"] for choice in prompt.get("choices", []) if choice["key"] in ("end", "hold", "none")]
        reply = self.choose(idle[0]) if idle else self.act("delegate")
        assert "view" in reply, reply

    def unit(self, side, name):
        return next(unit["id"] for unit in self.view["units"] if (unit["side"], unit["name"]) == (side, name))

    def put(self, side, name, x, y):
        """The umpire stands a unit in a row, from a point in inches. Returns its id."""
        unit = self.unit(side, name)
        for place, figure in enumerate(self.view["units"][unit]["figures"]):
            reply = self.act("umpire", edit={"figure": figure, "at": [round(1000 * x) + 1300 * place, round(1000 * y)]})
            assert "view" in reply, reply
        return unit
