"""A student's map service, with the mistakes that students make and the liberties that they may take."""

import re
from urllib.parse import quote, unquote

from tests.grader.kit import Refuse, Student

NEEDED = {10: 2, 15: 4, 20: 6}
SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
CELL_FIELDS = {"type", "image", "item", "positionX", "positionY", "isOccupied", "isOccupiedByItem", "player"}
MAP_FIELDS = {"_id", "mode", "size", "isVisible", "imageUrl", "lastModified", "grid", "startPoints", "items"}
BUGS_BY_STORY = {
    "verify-only": ["verifying saves"],
    "verify": ["verifying answers 201", "reasons come with 200"],
    "name": ["empty name accepted"],
    "description": ["description needed in classic only"],
    "missing-text": ["missing name crashes"],
    "start-points": ["extra starts accepted", "large map needs four starts", "any even number of starts"],
    "items": ["one more item needed", "exact number of items", "two items are always enough", "last row has no items"],
    "flag": ["flag never needed", "flag always needed", "any item is a flag"],
    "doors": [
        "horizontal doors only",
        "one wall holds a door",
        "door may face a wall",
        "open doors unchecked",
        "only the first door",
        "edge door crashes",
        "edge doors unchecked",
        "outside is a wall",
        "water holds a door",
    ],
    "floor": ["more than half", "half rounded down", "doors are floor", "floor counted in ten rows"],
    "reachable": [
        "diagonal steps",
        "open doors block",
        "search starts in the corner",
        "search starts from every start",
        "search never goes up",
        "search wraps round",
        "water need not be reached",
    ],
    "reasons": ["no reasons", "first reason only", "one fixed reason", "reasons pile up"],
    "list": ["empty list answers 200", "hidden maps unlisted", "list of names", "list drops the newest"],
    "create": [
        "creation answers 200",
        "grid saved transposed",
        "nothing is saved",
        "starts are not saved",
        "new map replaces the last",
    ],
    "read": [
        "unknown map answers null",
        "reading matches a prefix",
        "name not decoded",
        "hidden maps cannot be read",
        "reading drops the grid",
    ],
    "update": [
        "update answers 200",
        "own name is taken",
        "update keeps the grid",
        "update keeps the mode",
        "update adds a copy",
        "rename copies",
    ],
    "invalid-save": ["saving skips the doors", "saves then refuses", "update is not verified"],
    "unique-name": [
        "names never checked",
        "hidden names are free",
        "verifying skips names",
        "rename takes a name",
        "longer name is taken",
    ],
    "visibility": ["visibility inverted", "reading visibility toggles", "unknown map is hidden"],
    "toggle": [
        "toggle only shows",
        "toggle is not saved",
        "toggle changes all",
        "toggle drops the description",
        "unknown toggle answers 200",
    ],
    "delete": [
        "deletion answers 200",
        "deletion does nothing",
        "deletion clears all",
        "deletion matches a prefix",
        "deleted name stays taken",
        "unknown deletion answers 204",
    ],
}


class MapsStudent(Student):
    SPEC = "maps"
    ROUTES = {
        "POST /game-manager/verify": "verify",
        "PUT /game-manager": "save",
        "GET /game-manager": "list",
        "GET /game-manager/{name}": "read",
        "DELETE /game-manager/{name}": "delete",
        "GET /game-manager/visibility/{name}": "visibility",
        "PATCH /game-manager/visibility/{name}": "toggle",
    }
    BUGS = {bug: story for story, bugs in BUGS_BY_STORY.items() for bug in bugs}
    VARIATIONS = (
        "strict schema",
        "draws its ids",
        "an id means an update",
        "keyed by name",
        "only floor is floor",
        "water blocks",
        "closed doors block",
        "open doors are floor",
        "flag is an item",
        "spaces are text",
        "names ignore case",
        "plain names only",
        "reasons in one sentence",
        "bare successes",
        "visibility in an object",
        "new maps are visible",
        "walls become images",
        "list has no grids",
    )

    def __init__(self, *switches, **options):
        super().__init__(*switches, **options)
        self.maps, self.ids, self.past_reasons, self.deleted = [], 0, [], []

    def _dispatch(self, method, path, body):
        # Copying each body, as the base class does, would take most of the tests' time.
        for route, handler in self.ROUTES.items():
            match = re.fullmatch(route.replace("{name}", "([^/]+)"), f"{method} {path}")
            if match and route not in self.without:
                return getattr(self, handler)(body, *map(unquote, match.groups()))
        return 404, f"<pre>Cannot {method} {path}</pre>".encode()

    def has_text(self, text):
        return bool(text and (self.has("spaces are text") or text.strip()))

    def list_floor_types(self):
        return {"floor"} if self.has("only floor is floor") else {"floor", "water", "ice"}

    def is_door_valid(self, tiles, row, col):
        if not all((row + down, col + right) in tiles for down, right in SIDES):
            if self.has("edge door crashes"):
                raise IndexError
            if self.has("edge doors unchecked"):
                return True
        outside = "wall" if self.has("outside is a wall") else None
        up, right, down, left = (tiles.get((row + down, col + right), outside) for down, right in SIDES)
        holders = {"wall", "water", "ice"} if self.has("water holds a door") else {"wall"}
        axes = [({left, right}, {up, down}), ({up, down}, {left, right})]
        return any(
            ("wall" in walls if self.has("one wall holds a door") else walls <= holders)
            and (floors <= self.list_floor_types() or (self.has("door may face a wall") and "floor" in floors))
            for walls, floors in axes[: 1 if self.has("horizontal doors only") else 2]
        )

    def are_doors_valid(self, tiles):
        kinds = ("door",) if self.has("open doors unchecked") else ("door", "openDoor")
        doors = [cell for cell, tile in tiles.items() if tile in kinds]
        return all(self.is_door_valid(tiles, *cell) for cell in doors[: 1 if self.has("only the first door") else None])

    def is_half_floor(self, tiles):
        kinds = self.list_floor_types()
        if self.has("doors are floor"):
            kinds |= {"door", "openDoor"}
        if self.has("open doors are floor"):
            kinds |= {"openDoor"}
        if self.has("floor counted in ten rows"):
            tiles = {cell: tile for cell, tile in tiles.items() if cell[0] < 10}
        count = sum(tile in kinds for tile in tiles.values())
        if self.has("more than half"):
            return count > len(tiles) / 2
        return count >= (len(tiles) // 2 if self.has("half rounded down") else len(tiles) / 2)

    def is_connected(self, game, tiles):
        solid = {"wall", "water" if self.has("water blocks") else "", "door" if self.has("closed doors block") else ""}
        solid |= {"door", "openDoor"} if self.has("open doors block") else set()
        unseen = {cell for cell, tile in tiles.items() if tile not in solid}
        queue = [min(cell for cell in unseen if tiles[cell] == "floor")]
        if self.has("search starts in the corner"):
            queue = [(0, 0)] if (0, 0) in unseen else []
        if self.has("search starts from every start"):
            queue = [(start["row"], start["col"]) for start in game["startPoints"]] or queue
        steps = SIDES + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * self.has("diagonal steps")
        steps, wraps = steps[self.has("search never goes up") :], self.has("search wraps round")
        unseen -= set(queue)
        for row, col in queue:
            for down, right in steps:
                cell = (row + down, (col + right) % game["size"] if wraps else col + right)
                if cell in unseen:
                    unseen.remove(cell)
                    queue.append(cell)
        return all(tiles[cell] == "water" and self.has("water need not be reached") for cell in unseen)

    def has_starts(self, game):
        count, needed = len(game["startPoints"]), NEEDED[game["size"]]
        if self.has("any even number of starts"):
            return count in NEEDED.values()
        needed = min(needed, 4) if self.has("large map needs four starts") else needed
        return count >= needed if self.has("extra starts accepted") else count == needed

    def has_items(self, game):
        rows = game["grid"]["matrix"][: -1 if self.has("last row has no items") else None]
        ids = [cell["item"]["id"] for row in rows for cell in row if cell["item"]]
        count = len(ids) - (0 if self.has("flag is an item") else ids.count("flag"))
        needed = 2 if self.has("two items are always enough") else NEEDED[game["size"]]
        return (
            count == needed if self.has("exact number of items") else count >= needed + self.has("one more item needed")
        )

    def has_flag(self, game):
        if self.has("flag never needed") or (game["mode"] != "CTF" and not self.has("flag always needed")):
            return True
        return any(item["name"] == "flag" or self.has("any item is a flag") for item in game["items"])

    def fold(self, name):
        return name.lower() if self.has("names ignore case") else name

    def is_name_free(self, game, saving):
        name = self.fold(game.get("name") or "")
        if self.has("names never checked") or (saving and self.has("keyed by name")):
            return True
        if not saving and self.has("verifying skips names"):
            return True
        if name in self.deleted and self.has("deleted name stays taken"):
            return False
        if self.has("rename takes a name") and self.find_by_id(game):
            return True
        return not any(
            self.fold(other["name"]) == name or (self.has("longer name is taken") and other["name"] + "c" in name)
            for other in self.maps
            if (other["_id"] != game.get("_id") or self.has("own name is taken"))
            and (other["isVisible"] or not self.has("hidden names are free"))
        )

    def list_reasons(self, game, saving=False):
        matrix = game["grid"]["matrix"]
        if self.has("strict schema"):
            fields = set(game) - {"name", "description"} | ({"_id"} if self.has("an id means an update") else set())
            if fields != MAP_FIELDS or any(set(cell) != CELL_FIELDS for row in matrix for cell in row):
                return ["schema"]
        tiles = {(row, col): cell["type"] for row, cells in enumerate(matrix) for col, cell in enumerate(cells)}
        name = game["name"] if self.has("missing name crashes") else game.get("name")
        rules = {
            "nom": self.has_text(name) or (name == "" and self.has("empty name accepted")),
            "lettres": not self.has("plain names only") or re.fullmatch(r"[\w -]*", name or "", re.ASCII),
            "description": self.has_text(game.get("description"))
            or (game["mode"] == "CTF" and self.has("description needed in classic only")),
            "portes": (saving and self.has("saving skips the doors")) or self.are_doors_valid(tiles),
            "sol": self.is_half_floor(tiles),
            "doublon": self.is_name_free(game, saving),
            "départs": self.has_starts(game),
            "accès": self.is_connected(game, tiles),
            "drapeau": self.has_flag(game),
            "objets": self.has_items(game),
        }
        return [reason for reason, is_kept in rules.items() if not is_kept]

    def write_reasons(self, reasons):
        if self.has("reasons pile up"):
            self.past_reasons += reasons
            return self.past_reasons
        if self.has("no reasons"):
            return []
        if self.has("one fixed reason"):
            return {"message": "Bad Request"}
        if self.has("reasons in one sentence"):
            return ", ".join(reasons).encode()
        return reasons[:1] if self.has("first reason only") else reasons

    def verify(self, game):
        if reasons := self.list_reasons(game):
            return 200 if self.has("reasons come with 200") else 400, self.write_reasons(reasons)
        if self.has("verifying saves") and not self.find_by_id(game):
            self.store(game, None)
        return 201 if self.has("verifying answers 201") else 200, None if self.has("bare successes") else []

    def find_by_id(self, game):
        return next((other for other in self.maps if other["_id"] == game.get("_id")), None)

    def save(self, game):
        old = self.find_by_id(game)
        if self.has("keyed by name"):
            old = next((other for other in self.maps if self.fold(other["name"]) == self.fold(game["name"])), None)
        reasons = [] if old and self.has("update is not verified") else self.list_reasons(game, saving=True)
        if not self.is_name_free(game, saving=True):
            reasons = reasons or ["doublon"]
        if reasons:
            if self.has("saves then refuses") and "doublon" not in reasons:
                self.store(game, old)
            return 400, self.write_reasons(reasons)
        if old or "_id" not in game or not self.has("an id means an update"):
            game = self.store(game, old)
        status = 200 if self.has("update answers 200" if old else "creation answers 200") else 201
        return status, None if self.has("bare successes") else game

    def store(self, game, old):
        game, matrix = dict(game), game["grid"]["matrix"]
        if self.has("grid saved transposed"):
            game["grid"] = {"matrix": [list(column) for column in zip(*matrix, strict=True)]}
        if self.has("walls become images"):
            walls = {"type": "assets/mur_coin.png"}
            game["grid"] = {
                "matrix": [[cell | walls if cell["type"] == "wall" else cell for cell in row] for row in matrix]
            }
        if self.has("starts are not saved"):
            game["startPoints"] = []
        if old and self.has("update keeps the mode"):
            game["mode"] = old["mode"]
        if old and self.has("update keeps the grid"):
            game["grid"] = old["grid"]
        if old and not self.has("update adds a copy" if old["name"] == game["name"] else "rename copies"):
            old.update(game, _id=old["_id"])
            return old
        if "_id" not in game or self.has("draws its ids"):
            self.ids += 1
            game["_id"] = f"{self.ids:024x}"
        game["isVisible"] |= self.has("new maps are visible")
        if self.has("new map replaces the last"):
            self.maps = self.maps[:-1]
        if not self.has("nothing is saved"):
            self.maps.append(game)
        return game

    def list(self, _):
        maps = [game for game in self.maps if game["isVisible"] or not self.has("hidden maps unlisted")]
        if not self.maps and not self.has("empty list answers 200"):
            raise Refuse(404)
        maps = maps[: -1 if self.has("list drops the newest") else None]
        if self.has("list of names"):
            return 200, [game["name"] for game in maps]
        if self.has("list has no grids"):
            return 200, [{field: game[field] for field in game if field != "grid"} for game in reversed(maps)]
        return 200, maps

    def find(self, name, unknown_is_fine=None):
        for game in self.maps:
            if self.fold(game["name"]) == self.fold(name):
                return game
        if unknown_is_fine and self.has(unknown_is_fine):
            raise Refuse(204 if "204" in unknown_is_fine else 200, b"false" if "hidden" in unknown_is_fine else b"")
        raise Refuse(404)

    def read(self, _, name):
        if self.has("reading matches a prefix"):
            name = next((game["name"] for game in self.maps if game["name"].startswith(name)), name)
        game = self.find(quote(name) if self.has("name not decoded") else name, "unknown map answers null")
        if self.has("hidden maps cannot be read") and not game["isVisible"]:
            raise Refuse(404)
        return 200, game | {"grid": None} if self.has("reading drops the grid") else game

    def delete(self, _, name):
        if self.has("deletion matches a prefix"):
            name = min((game["name"] for game in self.maps if game["name"].startswith(name)), default=name)
        game = self.find(name, "unknown deletion answers 204")
        self.deleted.append(name)
        if self.has("deletion clears all"):
            self.maps = []
        elif not self.has("deletion does nothing"):
            self.maps.remove(game)
        return 200 if self.has("deletion answers 200") else 204, None

    def visibility(self, _, name):
        game = self.find(name, "unknown map is hidden")
        state = game["isVisible"] != self.has("visibility inverted")
        game["isVisible"] ^= self.has("reading visibility toggles")
        return 200, {"ok": True, "visible": state} if self.has("visibility in an object") else state

    def toggle(self, _, name):
        game = self.find(name, "unknown toggle answers 200")
        if self.has("toggle drops the description"):
            game["description"] = ""
        state = self.has("toggle only shows") or not game["isVisible"]
        if not self.has("toggle is not saved"):
            for other in self.maps if self.has("toggle changes all") else [game]:
                other["isVisible"] = state
        return 200, None if self.has("bare successes") else state
