"""Fit the weights of a Jaipur bot by self-play, from nothing."""

import argparse
from pathlib import Path

from rich.progress import track

from jaipur.bots.network import WEIGHTS, write_weights
from jaipur.training.recipes import RECIPES
from jaipur.training.self_play import train_stage


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m jaipur.training", description=__doc__)
    parser.add_argument("level", choices=RECIPES)
    parser.add_argument("--generations", type=int, help="batches of rounds in each stage (default: the recipe's)")
    parser.add_argument("--output", type=Path, help="a .npz file (default: the bot's own)")
    options = parser.parse_args(arguments)
    output = options.output or WEIGHTS / f"{options.level}.npz"
    if options.generations is not None and options.generations < 1:
        parser.error("--generations must be 1 or more")
    if not output.parent.is_dir() or output.is_dir():
        parser.error(f"--output must name a file in a folder that exists, not {output}")
    weights = None
    for number, stage in enumerate(RECIPES[options.level], 1):
        stage = stage._replace(generations=options.generations or stage.generations)
        *_, weights = track(train_stage(stage, weights), f"Training {options.level}, stage {number}", stage.generations)
    # The file is written only now, so that a run that is interrupted leaves the bot as it was.
    assert weights
    write_weights(weights, output)


if __name__ == "__main__":
    main()
