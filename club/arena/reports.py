"""A contest's results, as JSON and as text."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path
from textwrap import indent
from typing import Any

from club.arena.referee import Contest, Record
from club.arena.standings import compute_standing


def build_report(contest: Contest, records: Sequence[Record], files: dict[int, Path]) -> dict[str, Any]:
    """Sum up the records of whole deals. `files` has the games that were saved, by their number from 1."""
    indexes = range(len(contest.players))
    faults = Counter(record.loser for record in records if record.forfeit)

    def summarize(player: int, opponents: set[int]) -> dict[str, Any]:
        scores = [
            record.get_score(player)
            for record in records
            if player in record.pairing.seats and not opponents.isdisjoint(record.pairing.seats)
        ]
        return compute_standing(scores, 2 * len(opponents))._asdict()

    standings = [
        {"player": index, "name": contest.players[index].name}
        | summarize(index, set(indexes) - {index})
        | {"faults": faults[index]}
        for index in (indexes if records else ())
    ]
    return {
        "game": contest.game.label,
        "seed": contest.seed,
        "players": [player.name for player in contest.players],
        "standings": sorted(standings, key=lambda row: (-row["rate"], -row["margin"])),
        "pairs": [
            {"player": player, "opponent": opponent} | summarize(player, {opponent})
            for player, opponent in permutations(indexes if records else (), 2)
        ],
        "games": [
            {
                "number": number,
                "deal": record.pairing.deal + 1,
                "seats": record.pairing.seats,
                "winnerIndex": record.result.winner,
                "points": record.result.points,
                "fault": record.forfeit and record.forfeit._asdict(),
                "file": str(files[number]) if number in files else None,
            }
            for number, record in enumerate(records, 1)
        ],
    }


def format_report(report: dict[str, Any]) -> str:
    lines = _format_duel(report) if len(report["players"]) == 2 else _format_cross_table(report)
    causes: dict[int, Counter[str]] = {}
    for game in report["games"]:
        if game["fault"]:
            causes.setdefault(game["seats"][1 - game["winnerIndex"]], Counter())[game["fault"]["cause"]] += 1
    for player, counts in sorted(causes.items()):
        listed = ", ".join(f"{cause} {count:,}" for cause, count in counts.most_common())
        lines.append(f"{report['players'][player]} lost {counts.total():,} by fault: {listed}")
    return "\n".join(lines)


def format_forfeit(contest: Contest, number: int, record: Record) -> str:
    assert record.forfeit
    assert record.loser is not None
    text = f"Game {number:,}: {contest.players[record.loser].name} {record.forfeit.description}"
    if record.forfeit.stderr:
        text += f"\n  Its stderr ended with:\n{indent(record.forfeit.stderr, '    ')}"
    return text


def _format_duel(report: dict[str, Any]) -> list[str]:
    (first, second), row = report["players"], report["pairs"][0]
    return [
        f"{first} against {second}, {len(report['games']):,} games: "
        f"{row['wins']:,} won, {row['draws']:,} drawn, {row['losses']:,} lost",
        f"Win rate: {row['rate']:.1%} (95% interval: {row['low']:.1%} to {row['high']:.1%})",
        f"Average margin: {row['margin']:+.1f} points",
    ]


def _format_cross_table(report: dict[str, Any]) -> list[str]:
    """Rank the players. A numbered column has each one's win rate against the player of that rank."""
    standings = report["standings"]
    rates = {(pair["player"], pair["opponent"]): f"{pair['rate']:.0%}" for pair in report["pairs"]}
    ranks = [str(rank) for rank in range(1, len(standings) + 1)]
    rows = [["#", "Player", "Won", "Drawn", "Lost", "Win rate", "95% interval", "Margin", *ranks]]
    rows += (
        [
            rank,
            row["name"],
            *(f"{row[key]:,}" for key in ("wins", "draws", "losses")),
            f"{row['rate']:.1%}",
            f"{row['low']:.1%} to {row['high']:.1%}",
            f"{row['margin']:+.1f}",
            *(rates.get((row["player"], other["player"]), "-") for other in standings),
        ]
        for rank, row in zip(ranks, standings, strict=True)
    )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        f"{len(standings)} players, {len(report['games']):,} games",
        *(
            "  ".join(f"{cell:{'<' if place == 1 else '>'}{widths[place]}}" for place, cell in enumerate(row))
            for row in rows
        ),
    ]
