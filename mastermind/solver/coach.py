"""Advise on a position, and review a game. Neither function ever sees the code."""

from collections.abc import Sequence

from mastermind.rules import Row, Variant, read_guess
from mastermind.solver.answers import Advice, GuessReview, InconsistentFeedback, Review
from mastermind.solver.players import Player, get_player, is_exact
from mastermind.solver.space import Numbers, Space


def advise(variant: Variant, history: Sequence[Row], max_guesses: int | None = None) -> Advice:
    """Return the best next guess. After a win, that is the code itself, as the only candidate.

    While `max_guesses` leaves a guess to play, the best one finds the most codes in time, and then has the lowest mean.
    """
    player = get_player(variant)
    candidates = _list_candidates(player.space, history)[-1]
    if max_guesses is not None and max_guesses > len(history):
        guess, cost = player.choose_guess_within(candidates, max_guesses - len(history))
        mean = cost / len(candidates)
    else:
        guess = player.choose_guess(candidates)
        mean = _compute_mean(player, guess, candidates)
    return Advice(player.space.decode(guess), len(candidates), mean, is_exact(variant))


def review(variant: Variant, rows: Sequence[Row], max_guesses: int | None = None) -> Review:
    """Compare each guess with the one that `advise` gives for the same `max_guesses`.

    A guess that is as quick as that one loses nothing. A slower one is measured against the quickest of all.
    """
    player = get_player(variant)
    space = player.space
    positions = _list_candidates(space, rows)
    reviews = []
    for index, row in enumerate(rows):
        before, after = positions[index : index + 2]
        if index == 0 or len(before) < len(positions[index - 1]):
            quickest = player.choose_guess(before)
            quickest_expected = _compute_mean(player, quickest, before)
        advised, advised_expected = quickest, quickest_expected
        if max_guesses is not None and max_guesses > index:
            advised = player.choose_guess_within(before, max_guesses - index)[0]
            advised_expected = _compute_mean(player, advised, before)
        guess = space.encode(row.guess)
        expected = _compute_mean(player, guess, before)
        is_slower = expected > advised_expected
        is_bold = is_exact(variant) and expected < advised_expected
        won = row.pins == space.pins[space.win]
        reviews.append(
            GuessReview(
                guess=row.guess,
                candidates_before=len(before),
                candidates_after=len(after),
                expected_guesses=expected,
                expected_given_pins=1.0 if won else (len(after) + player.compute_cost(after)) / len(after),
                best_guess=space.decode(advised if is_slower else guess),
                best_expected_guesses=min(advised_expected, quickest_expected) if is_slower else expected,
                safe_guess=space.decode(advised) if is_bold else None,
            )
        )
    return Review(is_exact(variant), tuple(reviews))


def _list_candidates(space: Space, rows: Sequence[Row]) -> list[Numbers]:
    """Return the candidates at the start, then after each row."""
    positions = [space.codes]
    applied_rows = set()
    for number, row in enumerate(rows, start=1):
        guess = space.encode(read_guess(row.guess, space.variant))
        candidates = positions[-1]
        if (guess, row.pins) not in applied_rows:
            applied_rows.add((guess, row.pins))
            parts = {space.pins[outcome]: part for outcome, part in space.split(guess, candidates).items()}
            if row.pins not in parts:
                raise InconsistentFeedback(number)
            candidates = parts[row.pins]
        positions.append(candidates)
    return positions


def _compute_mean(player: Player, guess: int, candidates: Numbers) -> float:
    parts = player.space.split(guess, candidates)
    # The costs are sorted, so that estimates for guesses that split alike add up to the very same figure.
    costs = sorted(player.compute_cost(part) for outcome, part in parts.items() if outcome != player.space.win)
    return (len(candidates) + sum(costs)) / len(candidates)
