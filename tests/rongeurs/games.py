"""One world, played through the API."""

from urllib.parse import quote


class Game:
    def __init__(self, api, slug=None):
        self.api = api
        self.slug = slug or "default"
        self.prefix = f"/worlds/{slug}" if slug else ""
        self.turn = 0

    @classmethod
    def create(cls, api, slug, ruleset="classic", seed=1):
        api.call(201, "POST", "/worlds", {"slug": slug, "ruleset": ruleset, "seed": seed})
        return cls(api, slug)

    def get(self, path):
        return self.api.call(200, "GET", self.prefix + path)

    def post(self, path, body=None):
        assert self.api.call(200, "POST", self.prefix + path, body) is None

    def refused(self, status, code, method, path, body=None):
        return self.api.refused(status, code, method, self.prefix + path, body)

    def add(self, type, *names, salary=100):
        for name in names:
            self.post("/characters", {"name": name, "type": type, "salary": salary})

    def ask(self, sender, receiver):
        self.post(f"/rattedin/{quote(receiver)}/request", {"username": sender})

    def propose(self, title, type="B"):
        self.post("/movies", {"title": title, "type": type})

    def act(self, sender, code, target=None):
        self.post("/actions", {"from": sender, "to": target, "actionCode": code})

    def play(self, turns=1):
        for _ in range(turns):
            self.turn = self.api.call(200, "POST", f"{self.prefix}/turn")["turnNumber"]

    def character(self, name):
        return self.get(f"/characters/{quote(name)}")

    def hamstagram(self, name):
        return self.get(f"/hamstagram/{quote(name)}")

    def rattedin(self, name):
        return self.get(f"/rattedin/{quote(name)}")

    def names(self):
        return [character["name"] for character in self.get("/characters")]

    def list_sentences(self, kind=None):
        """Return the sentences of the last turn's report."""
        events = self.get(f"/turns/{self.turn}")["events"]
        return [event["description"] for event in events if kind in (None, event["kind"])]
