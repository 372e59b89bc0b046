"""Playtests: bots play a map many times, and a report says how evenly it treats its start points.

    tally = play_games(game_map, seed, range(0, 50)) + play_games(game_map, seed, range(50, 200))
    report = write_report(tally)

A game depends only on the map, the seed and its number, so a playtest can be played in slices, anywhere.
"""

from skirmish.playtests.playing import play_games
from skirmish.playtests.reports import Rate, Report, write_report
from skirmish.playtests.tallies import Tally, dump_tally, load_tally

__all__ = ["Rate", "Report", "Tally", "dump_tally", "load_tally", "play_games", "write_report"]
