"""Blocks and reports, for the portal's account page."""

from throwdown.engine import Turn
from throwdown.features.safety.block import BLOCKS_BY_BLOCKER


def blocks(turn: Turn) -> dict[str, list[str]]:
    return {"names": [one.name for one in turn.where(BLOCKS_BY_BLOCKER, turn.me.account)]}
