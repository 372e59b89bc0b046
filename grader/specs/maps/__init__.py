"""Each rule of the map service's verification, and each of its routes, is worth one point."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from core.plain.phrases import Phrase
from grader.engine import Scenario, Spec, Story
from grader.specs.maps import cases, storage, verification, visibility
from grader.specs.maps.cases import Case
from grader.specs.maps.drafts import draw
from grader.specs.maps.script import build_scenario
from grader.specs.maps.service import DELETE, READ, TOGGLE, VISIBILITY
from mapeditor.rules import Mode

SAVED_MAPS = [
    cases.draw_furnished_map(10, Mode.CLASSIC),
    cases.draw_furnished_map(15, Mode.CTF),
    cases.draw_furnished_map(20, Mode.CLASSIC),
]


def _build_verdicts(story: str, maps: Iterable[Case]) -> Scenario[Case]:
    return build_scenario(partial(verification.check_verdicts, story), list(maps))


def _generate_verdicts(
    story: str, generate: Callable[[Random], Iterable[Case]], generator: Random
) -> list[Scenario[Any]]:
    return [_build_verdicts(story, generate(generator))]


def _cite_method(method: str) -> Phrase:
    return Phrase("GameVerifierService, {method}.", method=method)


def _cite_route(route: str) -> Phrase:
    return Phrase("GameManagerController, {route}.", route=route)


SPEC = Spec(
    "maps",
    (
        Story(
            "verify-only",
            Phrase("Verifying a map does not save it"),
            _cite_route("POST /verify"),
            [build_scenario(verification.check_nothing_stored)],
        ),
        Story(
            "verify",
            Phrase("Verification answers 200 for a valid map, and 400 for an invalid one"),
            _cite_route("POST /verify"),
            [_build_verdicts("verify", cases.list_plain_maps()), build_scenario(verification.check_refusal)],
        ),
        Story(
            "name",
            Phrase("A map's name is not empty"),
            _cite_method("isNamePresent"),
            [_build_verdicts("name", cases.list_empty_texts("name"))],
        ),
        Story(
            "description",
            Phrase("A map's description is not empty"),
            _cite_method("isDescPresent"),
            [_build_verdicts("description", cases.list_empty_texts("description"))],
        ),
        Story(
            "start-points",
            Phrase("A map has 2, 4 or 6 start points, by its size"),
            _cite_method("isStartpointsSet"),
            [_build_verdicts("start-points", cases.list_starts())],
        ),
        Story(
            "items",
            Phrase("A map has at least 2, 4 or 6 items, by its size"),
            _cite_method("hasRequiredItemCount"),
            [_build_verdicts("items", cases.list_items())],
        ),
        Story(
            "flag",
            Phrase("A CTF map has a flag"),
            _cite_method("isFlagPresent"),
            [_build_verdicts("flag", cases.list_flags())],
        ),
        Story(
            "doors",
            Phrase("Each door stands between two walls, with floor on its other sides"),
            _cite_method("isDoorValid, validateAllDoors"),
            [_build_verdicts("doors", cases.list_doors())],
            partial(_generate_verdicts, "doors", cases.generate_doors),
        ),
        Story(
            "floor",
            Phrase("At least half of a map is floor"),
            _cite_method("isHalfFloor"),
            [_build_verdicts("floor", cases.list_floors())],
        ),
        Story(
            "reachable",
            Phrase("Every tile that can be crossed can be reached"),
            _cite_method("isTilesAccessible"),
            [_build_verdicts("reachable", cases.list_regions()), build_scenario(verification.check_crossings, "wi")],
            partial(_generate_verdicts, "reachable", cases.generate_regions),
        ),
        Story(
            "reasons",
            Phrase("A refusal gives the reasons why the map is not valid"),
            _cite_method("isGameValid"),
            [build_scenario(verification.check_reasons)],
        ),
        # This story is the first to save a map, so that it can see the list of an empty server.
        Story(
            "list",
            Phrase("All maps are listed, and an empty list answers 404"),
            _cite_route("GET /"),
            [build_scenario(storage.check_empty_list), build_scenario(storage.check_list, [False, True, False])],
        ),
        Story(
            "create",
            Phrase("A valid map is saved"),
            _cite_route("PUT /"),
            [build_scenario(storage.check_creation, SAVED_MAPS)],
        ),
        Story(
            "read",
            Phrase("A map can be read by its name"),
            _cite_route("GET /:name"),
            [
                build_scenario(storage.check_reading, [SAVED_MAPS[0], replace(SAVED_MAPS[1], is_visible=True)]),
                build_scenario(partial(storage.check_unknown_name, READ)),
                build_scenario(storage.check_similar_names, ["ab", "a", "A", " été", " (2)"]),
            ],
        ),
        Story(
            "update",
            Phrase("Saving a map again updates it"),
            _cite_route("PUT /"),
            [build_scenario(storage.check_update, ["before", "after"]), build_scenario(storage.check_renaming)],
            needs=("create",),
        ),
        Story(
            "invalid-save",
            Phrase("An invalid map is refused, and not saved"),
            _cite_route("PUT /"),
            [
                build_scenario(storage.check_invalid_saves, cases.list_invalid_maps()),
                build_scenario(storage.check_invalid_update),
                # A map without a name could not be deleted, so only a server that refused the others gets one.
                build_scenario(storage.check_invalid_saves, [replace(draw(), name="")]),
            ],
        ),
        Story(
            "unique-name",
            Phrase("No two maps have the same name"),
            _cite_method("isNameValid"),
            [
                build_scenario(storage.check_taken_name, [False, True]),
                build_scenario(storage.check_renaming_to_taken_name),
                build_scenario(storage.check_free_names),
            ],
        ),
        Story(
            "visibility",
            Phrase("A map's visibility can be read"),
            _cite_route("GET /visibility/:name"),
            [
                build_scenario(visibility.check_visibility, [False, True]),
                build_scenario(partial(storage.check_unknown_name, VISIBILITY)),
            ],
        ),
        Story(
            "toggle",
            Phrase("A map's visibility can be toggled"),
            _cite_route("PATCH /visibility/:name"),
            [
                build_scenario(visibility.check_toggling, ["before", "after", "toggle", "toggle", "toggle"]),
                build_scenario(partial(storage.check_unknown_name, TOGGLE)),
            ],
        ),
        Story(
            "delete",
            Phrase("A map can be deleted by its name"),
            _cite_route("DELETE /:name"),
            [
                build_scenario(storage.check_deletion),
                build_scenario(storage.check_deletion, ["before", "after"]),
                build_scenario(partial(storage.check_unknown_name, DELETE)),
            ],
        ),
        # This story comes last, since bad input is what most often brings a server down.
        Story(
            "missing-text",
            Phrase("A map with no name or no description at all is refused"),
            _cite_method("isNamePresent, isDescPresent"),
            [_build_verdicts("missing-text", cases.list_missing_texts())],
            needs=("name", "description"),
        ),
    ),
)
