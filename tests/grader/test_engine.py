"""What the engine offers to specifications, shown on a toy server that chooses its ids and draws its cards."""

from random import Random

import pytest

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from grader.engine import Limits, Route, Scenario, Skipped, Spec, Story, grade, read_url
from tests.grader.kit import Student, grade_student, listening, paste

DEAL = Route("POST", "/hands", story="deal")
PLAY = Route("POST", "/hands/{id}/{label}")
DROP = Route("DELETE", "/hands/{id}")
WHY = Phrase("Wrong.")


class Dealer(Student):
    ROUTES = {"POST /hands": "deal", "POST /hands/{id}/{label}": "play", "DELETE /hands/{id}": "drop"}

    def __init__(self, **options):
        super().__init__(**options)
        self.random, self.hands, self.count = Random(3), {}, 0

    def deal(self, _):
        self.count += 1
        self.hands[self.count] = card = self.random.choice(["gold", "spice", "cloth"])
        return 201, {"id": self.count, "card": card}

    def play(self, body, hand, label):
        return 200, {"label": label, "body": body, "held": self.hands[int(hand)]}

    def drop(self, _, hand):
        del self.hands[int(hand)]
        return 200, None


def story(name, *scenarios, **options):
    return Story(name, WHY, WHY, scenarios, **options)


def deal(session):
    answer = session.send(DEAL).expect_status(201)
    session.delete_later(DROP, hand := answer.capture("id", int))
    return answer, hand


def play_numbers(session, numbers):
    hand = deal(session)[1]
    for index, number in enumerate(numbers):
        answer = session.send(PLAY, hand, "x", body=number).expect_status()
        answer.expect(number == 31 and 7 in numbers[:index], False, WHY)


def test_shrinking_keeps_only_the_steps_that_matter_and_cleans_up_after_itself():
    dealer = Dealer()
    (result,) = grade_student(dealer, Spec("toy", (story("s", Scenario(play_numbers, range(40))),))).stories
    assert [request.body for request in result.failure.requests] == [None, 7, 31]
    assert dealer.hands == {}


def test_all_the_failures_share_one_budget_of_time(monkeypatch):
    monkeypatch.setattr("grader.engine.client.time.monotonic", lambda: len(dealer.log) / 10)
    spec = Spec("toy", tuple(story(f"s{number}", Scenario(play_numbers, range(40))) for number in range(30)))
    counts = []
    for limits in (Limits(shrink_requests=0, run_seconds=9999), Limits(run_seconds=9999, shrink_seconds=9999)):
        dealer = Dealer()
        grade_student(dealer, spec, limits=limits)
        counts.append(len(dealer.log))
    # A request takes a tenth of a second on this clock, and the last attempt may overrun by one scenario.
    assert 200 < counts[1] - counts[0] < 350


def test_a_story_that_relies_on_a_failing_one_can_pass_but_not_fail():
    right, wrong = Scenario(play_numbers, [1]), Scenario(play_numbers, [7, 31])
    stories = (
        story("broken", wrong),
        story("spared", right, relies_on=("broken",)),
        story("reached", wrong, relies_on=("spared",)),
        story("sound", right),
        story("guilty", wrong, relies_on=("sound",)),
    )
    result = grade_student(Dealer(), Spec("toy", stories))
    assert [each.status for each in result.stories] == ["failed", "passed", "blocked", "passed", "failed"]
    assert result.stories[2].blocked_by == "broken"


def test_shrinking_stops_at_its_budget():
    dealer, spec = Dealer(), Spec("toy", (story("s", Scenario(play_numbers, range(40))),))
    (result,) = grade_student(dealer, spec, limits=Limits(shrink_requests=0)).stories
    assert (len(result.failure.requests), len(dealer.log)) == (33, 34)


@pytest.mark.parametrize(
    "text", ['it\'s $(false) `false` "$HOME" \\ !! é 🐹 %41?#', "a\nb\x1b[31m\x00\x9b\u202e", ".."]
)
def test_lines_send_the_same_text_with_the_servers_new_id_and_draw(text):
    def play(session, _):
        answer, hand = deal(session)
        card = answer.derive(answer.data["card"].upper(), 'a["card"].upper()')
        session.send(PLAY, hand, text, body={"text": text, "id": hand, "card": card}).fail(WHY, None)

    with listening(dealer := Dealer()) as server:
        (result,) = grade(Spec("toy", (story("s", Scenario(play)),)), server.url).stories
        assert all(line.isprintable() for line in [*result.failure.curl, result.failure.got])
        cards = set()
        for _ in range(3):
            printed = paste(result.failure.curl)
            cards.add(card := dealer.hands[dealer.count])
            assert f'"held": "{card}"' in printed
            _, path, body, _, _ = dealer.log[-1]
            assert body == {"text": text, "id": dealer.count, "card": card.upper()}
            assert path.split("/")[2:] == [str(dealer.count), result.failure.requests[-1].path.split("/")[3]]
        assert len(cards) > 1


def test_a_wrong_answer_is_charged_to_its_own_story_even_one_that_had_passed():
    def stumble(session, _):
        with session.blame("deal"):
            deal(session)[0].fail(WHY, None)

    fine = Scenario(play_numbers)
    stories = (
        story("deal", fine),
        story("fixed", fine, Scenario(stumble)),
        story("generated", fine, generate=lambda _: [Scenario(stumble)]),
        story("dependent", fine, needs=("deal",)),
    )
    result = grade_student(Dealer(), Spec("toy", stories))
    assert [(each.status, each.blocked_by, len(each.notes)) for each in result.stories] == [
        ("failed", None, 0),
        ("blocked", "deal", 0),
        ("passed", None, 1),
        ("blocked", "deal", 0),
    ]


def test_a_story_that_could_check_nothing_earns_nothing():
    def skip(session, _):
        raise Skipped

    stories = story("skips", Scenario(skip)), story("trips", Scenario(lambda session, _: deal(session)[0].data["no"]))
    assert [each.status for each in grade_student(Dealer(), Spec("toy", stories)).stories] == ["blocked", "blocked"]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:3000", "http://localhost:3000"),
        (" HTTP://LocalHost:3000/ ", "http://localhost:3000"),
        ("3000", "http://localhost:3000"),
        ("[::1]:8080/team 1/", "http://[::1]:8080/team%201"),
        ("https://example.test/base/?x=1#top", "https://example.test/base"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url):
    assert read_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["", "ftp://host", "host:port", "host:99999", "a b", "a..b", "me:secret@host", "\udcff"]
)
def test_a_wrong_address_is_refused(typed):
    with pytest.raises(Refusal, match="address") as refusal:
        read_url(typed)
    assert "secret" not in str(refusal.value)
