"""How each bot is trained. A file of weights keeps a copy of its recipe."""

from typing import NamedTuple


class Stage(NamedTuple):
    hidden_layers: tuple[int, ...]
    """A later stage may widen the layers of the value network."""
    generations: int
    remembered_generations: int
    passes: int
    """A table is learnt from this many times, on average."""
    policy_layers: tuple[int, ...] = ()
    """With no hidden layers there is no policy, and every move is valued."""
    rounds: int = 256
    """A generation plays this many rounds."""
    batch: int = 512
    optimiser: str = "adam"
    first_rate: float = 2e-3
    last_rate: float = 5e-5
    td_lambda: float = 0.6
    noise: float = 0.006
    """Values are blurred by this much in self-play, so that close moves are all tried."""
    margin_share: float = 0.15
    deal_seed: str = "tuning"
    """The arena's deals are seeded with other words, so no bot is measured on a deal that it learnt from."""
    seed: int = 0


_WITH_POLICY = Stage(
    (192, 48),
    generations=400,
    remembered_generations=24,
    passes=2,
    policy_layers=(128, 96),
    rounds=512,
    batch=2048,
    optimiser="soap",
    first_rate=1e-3,
    last_rate=2e-5,
    td_lambda=0.5,
    margin_share=0.08,
    deal_seed="tuning 2",
    seed=1,
)
RECIPES = {
    "medium": (Stage((), generations=60, remembered_generations=8, passes=2),),
    "hard": (
        Stage((128, 32), generations=2000, remembered_generations=24, passes=4),
        _WITH_POLICY,
        _WITH_POLICY._replace(
            generations=1200, first_rate=7e-4, last_rate=1e-5, td_lambda=0.35, deal_seed="tuning 3", seed=2
        ),
    ),
}
