"""Who has done what in this game, for the host to bring up. It is part of the state, so that UNDO forgets it too."""

from host.games.three_man.rules.state import Dice


def add(state: Dice, feat: str, player_id: int, amount: int = 1) -> None:
    counts = state.feats.setdefault(feat, {})
    counts[player_id] = counts.get(player_id, 0) + amount


def record(state: Dice, feat: str, player_id: int, amount: int) -> None:
    """Keeps each player's highest."""
    counts = state.feats.setdefault(feat, {})
    counts[player_id] = max(counts.get(player_id, 0), amount)
