"""Many requests at once, against the real server with several workers."""

import re
import subprocess
from functools import partial

from tests.hosting.crowd import at_once, statuses
from tests.hosting.everything import a_map
from tests.mastermind.pegs import pegs

CROWD = 16
WRONG = {"guess": pegs("rrrr")}


def crowd(server, *request, **options):
    return at_once([partial(server.request, *request, **options)] * CROWD)


def rat(name):
    return {"name": name, "type": "rat", "salary": 1}


def test_of_many_identical_moves_exactly_one_is_played(server):
    for _ in range(5):
        game = f"/games/{server.call('POST', '/games', {'name': 'race'})['id']}"
        assert statuses(crowd(server, "POST", f"{game}/players/0/take-camels")) == {200: 1, 400: CROWD - 1}
        assert len(server.call("GET", f"{game}/history")) == 1


def test_an_eleventh_guess_never_lands(server):
    server.call("POST", "/api/games", {"id": "eleven", "code": pegs("rgby")})
    assert statuses(crowd(server, "POST", "/api/games/eleven/guess", WRONG)) == {201: 10, 400: CROWD - 10}
    assert len(server.call("GET", "/api/games/eleven")["guesses"]) == 10


def test_of_many_writes_with_one_tag_exactly_one_is_made(server):
    tag = server.request("POST", "/api/games", {"id": "tag", "code": pegs("rgby")}).headers["ETag"]
    assert statuses(crowd(server, "POST", "/api/games/tag/guess", WRONG, headers={"If-Match": tag})) == {
        201: 1,
        412: CROWD - 1,
    }
    saved = server.request("PUT", "/game-manager", a_map("tag"))
    answers = crowd(server, "PUT", "/game-manager", saved.json(), headers={"If-Match": saved.headers["ETag"]})
    assert statuses(answers) == {201: 1, 412: CROWD - 1}


def test_retries_at_once_have_one_effect_and_one_answer(server):
    server.call("POST", "/worlds", {"slug": "retry"})
    game = server.call("POST", "/games", {"name": "retry"})["id"]
    for path, body in [
        ("/worlds/retry/characters", rat("Once")),
        ("/worlds/retry/turn", None),
        ("/games", {"name": "once"}),
        (f"/games/{game}/players/0/take-camels", None),
        ("/api/games", None),
    ]:
        answers = crowd(server, "POST", path, body, headers={"Idempotency-Key": path})
        assert len({(answer.status_code, answer.text) for answer in answers}) == 1
        assert answers[0].ok
    assert server.call("GET", "/worlds/retry")["turnNumber"] == 1
    assert [game["name"] for game in server.call("GET", "/games")].count("once") == 1


def test_one_name_makes_one_map_one_game_and_one_world(server):
    assert statuses(crowd(server, "PUT", "/game-manager", a_map("twin"))) == {201: 1, 400: CROWD - 1}
    assert statuses(crowd(server, "POST", "/api/games", {"id": "twin"})) == {201: 1, 409: CROWD - 1}
    assert statuses(crowd(server, "POST", "/worlds", {"slug": "twin"})) == {201: 1, 409: CROWD - 1}


def test_turns_over_http_and_from_the_command_get_consecutive_numbers(server):
    server.call("POST", "/worlds", {"slug": "count"})
    command = server.spawn("advance_turn", "--world", "count", "--turns", 40, stdout=subprocess.PIPE)

    def play_until_the_command_ends():
        numbers = []
        while command.poll() is None:
            numbers.append(server.call("POST", "/worlds/count/turn")["turnNumber"])
        return numbers

    over_http = [number for numbers in at_once([play_until_the_command_ends] * 3) for number in numbers]
    from_command = [int(re.search(r"[Tt]urn (\d+)", line)[1]) for line in command.communicate()[0].splitlines()]
    assert len(from_command) == 40
    assert sorted(over_http + from_command) == list(range(1, len(over_http) + 41))


def test_a_request_queued_during_a_turn_is_in_that_turn_or_the_next(server):
    server.call("POST", "/worlds", {"slug": "queue"})
    world = "/worlds/queue"
    server.call("POST", f"{world}/characters", [rat(f"extra {number}") for number in range(3000)])
    names = set()
    for wave in range(4):
        new = [f"{wave}-{number}" for number in range(CROWD)]
        queueing = [partial(server.call, "POST", f"{world}/characters", rat(name)) for name in new]
        at_once([partial(server.call, "POST", f"{world}/turn"), *queueing])
        server.call("POST", f"{world}/turn")
        names.update(new)
        assert names <= {character["name"] for character in server.call("GET", f"{world}/characters")}
        assert server.call("GET", f"{world}/queue") == []


def test_a_read_during_a_turn_sees_the_state_before_it_or_after_it(server):
    server.call("POST", "/worlds", {"slug": "whole"})
    server.call("POST", "/worlds/whole/characters", [rat(f"rat {number}") for number in range(2000)])

    def read():
        lists = [server.call("GET", "/worlds/whole/characters") for _ in range(12)]
        return {(len(cast), len({(one["bankBalance"], one["reputationScore"]) for one in cast})) for cast in lists}

    _, *seen = at_once([lambda: [server.call("POST", "/worlds/whole/turn") for _ in range(11)], read, read])
    assert set().union(*seen) <= {(0, 0), (2000, 1)}


def test_deleting_or_resetting_during_a_move_never_fails(server):
    for attempt in range(6):
        name = f"doomed{attempt}"
        game = f"/games/{server.call('POST', '/games', {'name': name})['id']}"
        server.call("POST", "/api/games", {"id": name})
        server.call("POST", "/worlds", {"slug": name})
        server.call("POST", f"/worlds/{name}/characters", [rat(f"rat {number}") for number in range(50)])
        saved = server.call("PUT", "/game-manager", a_map(name))
        requests = [
            ("POST", f"{game}/players/0/take-camels"),
            ("GET", f"{game}/history"),
            ("DELETE", game),
            ("POST", f"/api/games/{name}/guess", WRONG),
            ("POST", f"/api/games/{name}/resign"),
            ("DELETE", f"/api/games/{name}"),
            ("POST", f"/worlds/{name}/turn"),
            ("POST", f"/worlds/{name}/characters", rat("late")),
            ("POST", f"/worlds/{name}/reset"),
            ("DELETE", f"/worlds/{name}"),
            ("PUT", "/game-manager", saved),
            ("PATCH", f"/game-manager/visibility/{name}"),
            ("POST", f"/api/maps/{saved['_id']}/revisions/1/restore"),
            ("DELETE", f"/game-manager/{name}"),
        ]
        answers = at_once([partial(server.request, *request) for request in requests * 2])
        assert [(answer.url, answer.text) for answer in answers if answer.status_code >= 500] == []
