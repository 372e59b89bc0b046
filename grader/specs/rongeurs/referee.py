"""Plays a scenario on the server and on one reference game for each reading of the rules.

A reading is dropped when an answer contradicts it. The scenario fails when none is left.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from core.plain.phrases import Phrase
from grader.engine import Answer, Route, Session
from grader.specs.rongeurs import api, notes
from grader.specs.rongeurs.api import Field
from grader.specs.rongeurs.steps import CustomBody, Invalid, Look, Reset, Step, Turn
from rongeurs.rules.reference import ClassicGame, Reading, Topic, View
from rongeurs.rules.requests import Addition, ContactRequest, Proposal, Request

STRANGER = "Nobody"  # No scenario adds a character of this name.
RESET_STORIES = {
    api.CHARACTER: "reset-characters",
    api.HAMSTAGRAM: "reset-hamstagram",
    api.RATTEDIN: "reset-rattedin",
    api.MOVIES: "reset-career",
    api.LAWSUITS: "reset-career",
}


@dataclass(frozen=True)
class Ruleset:
    """The rules by which a specification judges a server."""

    game: type[ClassicGame]
    readings: Sequence[Reading]  # Ludotheque's own reading comes first, and a failure shows what it expects.
    fields: Sequence[Field]
    # A field may name stories that this specification does not have. The referee counts them as passed.
    absent_stories: Collection[str] = ()
    # The classic specification promises not to check a repeated contact request, nor the reuse of a name.
    may_refuse_repeats: bool = False


@dataclass(frozen=True)
class Watch:
    """This says what a scenario reads after a turn, and which story and rule a wrong answer is charged to.

    The referee always checks `fields`. It checks another field of their routes, or of `extra_routes`, only if the
    stories about that field have passed.
    """

    story: str
    rule: Phrase
    fields: Sequence[Field]
    extra_routes: Sequence[Route] = ()
    names: Collection[str] = ()  # If any names are given, the referee reads only these characters.
    # These disputed topics excuse nothing here, since every reading of them gives the same answers in this scenario.
    judged_topics: Collection[Topic] = ()


class Difference(NamedTuple):
    field: Field
    subject: str
    expected: Any
    got: Any


@dataclass
class Candidate:
    """A reading that fits every answer so far, with the disputed topics that had to be excused for it to fit."""

    game: ClassicGame
    excused: list[Topic] = field(default_factory=list)


def play(ruleset: Ruleset, watch: Watch, session: Session, steps: Sequence[Step]) -> None:
    Referee(ruleset, watch, session).play(steps)


class Referee:
    def __init__(self, ruleset: Ruleset, watch: Watch, session: Session) -> None:
        self.ruleset = ruleset
        self.watch = watch
        self.session = session
        self.routes = {each.route for each in watch.fields} | set(watch.extra_routes)
        self.fields = [
            each
            for each in ruleset.fields
            if each in watch.fields or (each.route in self.routes and self._is_established(each))
        ]
        self.candidates: list[Candidate] = []
        self.types: dict[str, set[str]] = {}  # This holds each name that was used, with the types that it was given.
        self.turn_numbers: dict[int, object] = {}  # A server that miscounts turns may date its lawsuits likewise.

    def play(self, steps: Sequence[Step]) -> None:
        self.candidates = [Candidate(self.ruleset.game(reading=reading)) for reading in self._list_readings(steps)]
        self.session.send(api.RESET).expect_status()
        for step in steps:
            if isinstance(step, Turn):
                self._play_turn()
                if step.look:
                    self._look()
            elif isinstance(step, Look):
                if step.name:
                    self.types.setdefault(step.name, set())
                self._look()
            elif isinstance(step, Reset):
                self.session.send(api.RESET).expect_status()
                self.candidates = [Candidate(self.ruleset.game(reading=each.game.reading)) for each in self.candidates]
            elif isinstance(step, Invalid):
                self._send_invalid(step)
            elif isinstance(step, CustomBody):
                self._post(step.request, dict(step.body))
            else:
                self._post(step)
        self._add_notes()

    def _list_readings(self, steps: Sequence[Step]) -> Sequence[Reading]:
        if any(isinstance(step, Proposal) for step in steps):
            return self.ruleset.readings
        # Readings that differ only about movies give the same answers here, so one of them is enough.
        return list(dict.fromkeys(reading.without_movies() for reading in self.ruleset.readings))

    def _add_notes(self) -> None:
        closest = self._get_closest()
        for note in notes.describe_reading(closest.game.reading):
            self.session.note(note)
        for topic in closest.excused:
            self.session.note(notes.ALLOWANCES[topic].note)

    def _is_established(self, checked: Field) -> bool:
        absent = self.ruleset.absent_stories
        return all(self.session.has_passed(story) or story in absent for story in checked.stories)

    def _get_closest(self) -> Candidate:
        return min(self.candidates, key=lambda candidate: len(candidate.excused))

    def _post(self, request: Request, body: View | None = None) -> None:
        games = [candidate.game for candidate in self.candidates]
        # The specification promises that contact requests name only characters who are already on RattedIn.
        if isinstance(request, ContactRequest) and not all(
            api.get_profile(game, api.RATTEDIN, name) for game in games for name in request
        ):
            return
        route, arguments, usual_body = api.build_call(request)
        answer = self.session.send(route, *arguments, body=body or usual_body)
        if 400 <= answer.status < 500 and self.ruleset.may_refuse_repeats and self._is_repeat(request):
            self.session.note(notes.REFUSED_REPEAT)
            return
        why = Phrase("This request is valid, so it is answered 200, even if the next turn ignores it.")
        # Only the route's own story requires 200 exactly. The other stories accept any success.
        answer.expect_status(*([200] if route.story == self.watch.story else []), why=why)
        if isinstance(request, Addition):
            self.types.setdefault(request.name, set()).add(request.type)
        for game in games:
            game.post(request)

    def _is_repeat(self, request: Request) -> bool:
        """Tell whether the request asks again for a contact, or gives the name of an eliminated character."""
        game = self._get_closest().game
        if isinstance(request, ContactRequest):
            profile = api.get_profile(game, api.RATTEDIN, request.receiver) or {}
            return request in game.queue or request.sender in profile["contacts"]
        return isinstance(request, Addition) and request.name in game.eliminated_names

    def _send_invalid(self, step: Invalid) -> None:
        answer = self.session.send(step.route, body=step.body)
        error = {"error": step.error, "description": step.description}
        if step.is_specified:
            check_error(answer, 400, error, self.watch.rule)
            if isinstance(name := step.body.get("name"), str):
                self.types.setdefault(name, set())
        elif answer.status != 400:
            note = Phrase("Ludotheque answers 400 {error} when that field is left out.", error=step.error)
            self.session.note(note)

    def _play_turn(self) -> None:
        answer = self.session.send(api.PLAY_TURN).expect_status()
        for candidate in self.candidates:
            candidate.game.play_turn()
        turn = self.candidates[0].game.turn
        self.turn_numbers[turn] = answer.data.get("turnNumber", turn) if isinstance(answer.data, dict) else turn
        for actor in dict.fromkeys(name for each in self.candidates for name in each.game.open_choices):
            self._follow_choice(actor)

    def _follow_choice(self, actor: str) -> None:
        """Read which of several equal offers this actor took on the server, and make the same choice in every game."""
        profile = self.session.send(api.HAMSTAGRAM, actor, shown=False).data
        game = self._get_closest().game
        character = game.get_character(actor)
        ours = character.agent if character else None
        for candidate in self.candidates:
            candidate.game.choose_agent(actor, profile.get("representedBy") if isinstance(profile, dict) else None)
        if ours and character and character.agent and character.agent.reputation < ours.reputation:
            self.session.note(notes.EQUAL_DISTANCE)

    def _look(self) -> None:
        for route in (*api.PROFILE_ROUTES, *api.LIST_ROUTES):
            fields = [each for each in self.fields if each.route == route]
            if not fields:
                continue
            if route in api.LIST_ROUTES:
                answer = self.session.send(route, shown=False).expect_status(200)
                self._judge(answer, [list(self._compare_list(each.game, answer, fields)) for each in self.candidates])
                continue
            for name in self._list_names(route):
                answer = self.session.send(route, name, shown=False)
                faults = [list(self._compare_profile(each.game, answer, name, fields)) for each in self.candidates]
                self._judge(answer, faults)

    def _list_names(self, route: Route) -> list[str]:
        """Return the names to read. Only a network's own story looks for those who cannot be on it."""
        outsiders = {api.HAMSTAGRAM: {"rat"}, api.RATTEDIN: {"hamster"}}.get(route)
        return [
            name
            for name, types in self.types.items()
            if (types != outsiders or route.story == self.watch.story) and name in (self.watch.names or self.types)
        ]

    def _compare_profile(
        self, game: ClassicGame, answer: Answer, name: str, fields: Sequence[Field]
    ) -> Iterator[Difference]:
        route = answer.call.route
        expected = api.get_profile(game, route, name)
        existence = next(each for each in self.ruleset.fields if each.route == route and each.name is None)
        if expected is None:
            if existence in fields and not self._says_absent(answer, is_in_play=bool(game.get_character(name))):
                yield Difference(existence, name, 404, answer.status)
        elif answer.status != 200 or answer.data == {}:
            yield Difference(existence, name, 200, answer.status)
        else:
            yield from self._compare_fields(expected, answer.json(dict), name, fields)

    def _says_absent(self, answer: Answer, *, is_in_play: bool) -> bool:
        if answer.status == 404 or (is_in_play and 400 <= answer.status < 500):
            return True
        # A server that answers wrongly for every unknown name fails the story about that, and no other.
        if answer.ok and answer.data:
            return False
        return self.session.send(answer.call.route, STRANGER, shown=False).status == answer.status

    def _compare_list(self, game: ClassicGame, answer: Answer, fields: Sequence[Field]) -> Iterator[Difference]:
        route = answer.call.route
        keys, expected = api.LIST_KEYS[route], api.get_list(game, route)
        for item in expected:
            if "turnNumber" in item:
                item["turnNumber"] = self.turn_numbers[item["turnNumber"]]
        items = [item if isinstance(item, dict) else {} for item in answer.json(list)]
        listed = [[{key: item.get(key) for key in keys} for item in side] for side in (expected, items)]
        if fields[0].name is None and listed[0] != listed[1]:
            yield Difference(fields[0], "", *listed)
            return
        for item in expected:
            matches = [other for other in items if other.get(keys[0]) == item[keys[0]]]
            for other in matches or [{}]:
                yield from self._compare_fields(item, other, item[keys[0]], fields)

    def _compare_fields(self, expected: View, got: View, subject: str, fields: Sequence[Field]) -> Iterator[Difference]:
        for each in fields:
            if each.name is None:
                continue
            # A server may leave a null out.
            value = got.get(each.name, None if expected[each.name] is None else api.MISSING)
            if each == api.AGENT and value is None and not expected[each.name] and "hamster" in self.types[subject]:
                self.session.note(notes.NULL_AGENT)
            elif not api.is_same(expected[each.name], value):
                yield Difference(each, subject, expected[each.name], value)

    def _judge(self, answer: Answer, differences: Sequence[Sequence[Difference]]) -> None:
        """Keep the readings that this answer fits. `differences` holds one list for each candidate."""
        kept, faults = [], []
        for candidate, mismatches in zip(self.candidates, differences, strict=True):
            excuses = [self._find_excuse(candidate.game, difference) for difference in mismatches]
            if None in excuses:
                faults.append(mismatches[excuses.index(None)])
            else:
                candidate.excused += filter(None, excuses)
                kept.append(candidate)
        if not kept:
            self._fail(answer, faults[0])
        if kept[0] is not self.candidates[0]:
            answer.call.shown = True  # This answer ruled a reading out, so a later failure must show it.
        self.candidates = kept

    def _find_excuse(self, game: ClassicGame, difference: Difference) -> Topic | None:
        for topic, turn, names in game.disputes:
            if topic in self.watch.judged_topics:
                continue
            if turn < game.turn:
                return topic
            if topic == Topic.RECASTING and _keeps_unavailable_actor(game, difference):
                continue
            if difference.field in notes.ALLOWANCES[topic].fields and (not names or difference.subject in names):
                return topic
        return None

    def _fail(self, answer: Answer, difference: Difference) -> NoReturn:
        self._check_reset(answer)
        wrong, subject, expected, got = difference
        rule, turn = self.watch.rule, self.candidates[0].game.turn
        moment = Phrase("After turn {turn}", turn=turn) if turn else Phrase("Before the first turn")
        if wrong.name:
            why = Phrase(
                "{moment}, “{field}” is wrong for {subject}. The rule: {rule}.",
                moment=moment,
                field=wrong.name,
                subject=subject,
                rule=rule,
            )
            answer.fail(why, {wrong.name: expected}, answer.summary if got == api.MISSING else {wrong.name: got})
        if wrong.route in api.LIST_ROUTES:
            why = Phrase("{moment}, this list is wrong. The rule: {rule}.", moment=moment, rule=rule)
            answer.fail(why, expected, got)
        if expected == 200:
            why = Phrase(
                "{moment}, {name} must be found here. The rule: {rule}.", moment=moment, name=subject, rule=rule
            )
            answer.expect_status(200, why=why).fail(why, Phrase("the profile of {name}", name=subject))
        why = Phrase(
            "{moment}, {name} must not be found here. The rule: {rule}.", moment=moment, name=subject, rule=rule
        )
        answer.fail(why, Phrase("status {status}", status=404))

    def _check_reset(self, answer: Answer) -> None:
        """Fail the reset's story instead if a reset does not erase this answer, since it may be an old scenario's."""
        route, story = answer.call.route, RESET_STORIES[answer.call.route]
        if not (answer.ok and answer.data) or self.session.has_passed(story):
            return
        self.session.send(api.RESET)
        if route in api.PROFILE_ROUTES and self.session.send(route, STRANGER, shown=False).ok:
            return
        again = self.session.send(route, *answer.call.arguments, shown=False)
        if again.ok and again.data:
            expected: object = [] if route in api.LIST_ROUTES else Phrase("status {status}", status=404)
            with self.session.blame(story):
                again.fail(Phrase("A reset erases the whole game, and this is still there."), expected)


def _keeps_unavailable_actor(game: ClassicGame, difference: Difference) -> bool:
    """Tell whether a movie lists or pays an actor who had to leave it, which no way of recasting explains."""
    actors = map(
        game.get_character, map(str, difference.got) if isinstance(difference.got, list) else [difference.subject]
    )
    return not all(actor and game.is_available(actor) for actor in actors)


def check_error(answer: Answer, status: int, error: dict[str, str], rule: Phrase) -> None:
    why = Phrase("This request must be refused with this very error. The rule: {rule}.", rule=rule)
    answer.expect_status(status, why=why)
    body = answer.json(dict)
    answer.expect({key: body.get(key) for key in error}, error, why)
