"""Battles with miniatures, played through the routes."""

from wartable.battles.quick_starts import ready_made


def terms(rules, **changes):
    """Those of a new battle between a game's two smallest armies."""
    red, blue = ({"bundled": name} for name, _ in ready_made(rules)[:2])
    return {"red": red, "blue": blue, "seats": ["human", "tactician"], "seed": 1, "real": {}} | changes


def as_assumed(prompt):
    questions = [question for question in prompt["card"]["questions"] if not question["related"]]
    return {"kind": "tell", "answers": {question["name"]: question["usual"] for question in questions}}


class RealBattle:
    """`call` gets a route, or posts to it, and gives the JSON of the reply."""

    def __init__(self, call, rules, **changes):
        self._call = call
        self.key = call("/api/battles", terms(rules, **changes))["key"]
        self.route = f"/api/battles/{self.key}"
        self.view = call(self.route, None)["view"]

    def act(self, action, **body):
        """Gives the error, if it is refused."""
        reply = self._call(f"{self.route}/{action}", {"position": self.view["position"], **body})
        self.view = reply.get("view", self.view)
        return reply.get("error")

    def correct(self, kind, **fields):
        return self.act("correct", correction={"kind": kind, **fields})

    def choose(self, key):
        assert self.act("answer", answer={"kind": "choose", "key": key}) is None

    def go_on(self):
        prompt = self.view["prompt"]
        error = self.act("answer", answer=as_assumed(prompt)) if prompt["kind"] == "tell" else self.act("delegate")
        assert error is None

    def until(self, wanted):
        while not wanted(self.view):
            self.go_on()
        return self

    def until_topic(self, topic):
        return self.until(lambda view: view["prompt"]["topic"] == topic)

    def unit(self, name):
        return next(unit for unit in self.view["units"] if unit["name"] == name)

    @property
    def log(self):
        return [line["text"] for line in self.view["lines"]]
