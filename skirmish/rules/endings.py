"""When a game is over, and who has won it."""

from skirmish.rules.positions import Ending, Position


def settle_win(position: Position) -> Position:
    """End the game if the player to move has won it."""
    mover = position.mover
    if mover.has_flag and mover.cell == mover.start:
        return _end(position, Ending.FLAG, {mover.team})
    if not position.has_teams and mover.knockouts >= position.ruleset.knockouts_to_win:
        return _end(position, Ending.KNOCKOUTS, {mover.team})
    return position


def settle_leaving(position: Position, reason: Ending) -> Position:
    """End the game if only one side is left."""
    teams = {player.team for player in position.players if not player.left}
    return _end(position, reason, teams) if len(teams) == 1 else position


def settle_limit(position: Position) -> Position:
    """The side that carries the flag wins, else the most knock-outs, then the most damage. Those still level share."""
    counts = {}
    for team in {player.team for player in position.players if not player.left}:
        members = [player for player in position.players if player.team == team]
        counts[team] = [sum(getattr(each, name) for each in members) for name in ("has_flag", "knockouts", "damage")]
    return _end(position, Ending.LIMIT, {team for team, count in counts.items() if count == max(counts.values())})


def _end(position: Position, ending: Ending, teams: set[int]) -> Position:
    winners = tuple(seat for seat, player in enumerate(position.players) if player.team in teams and not player.left)
    return position._replace(ending=ending, winners=winners, movement=0, walks=0)
