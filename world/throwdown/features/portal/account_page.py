"""The page of an account's settings, characters and password. Other features add panels to it."""

import attrs

from throwdown.engine import Turn
from throwdown.features.preferences import zone_name


@attrs.frozen
class AccountPage:
    time_zone: str


def account(turn: Turn) -> AccountPage:
    return AccountPage(zone_name(turn.preferences))
