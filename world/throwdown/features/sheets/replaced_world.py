"""Telling an owner who has only tried a game out, and then brought another world, how to start afresh."""

from throwdown.engine import Account, Problems, Turn, counted, fold
from throwdown.features.rooms import ROOMS_BY_NAME, Map

_MOST_ACCOUNTS_TRYING = 10
_FEW_MISFITS = 3

START_OVER = (
    "To begin a new game from these files, stop this one and run: throwdown start-over"
    " (with your --game, if you use one). It sets the old game aside, and deletes nothing."
)


def is_another_world(turn: Turn) -> bool:
    """The game is small enough to be a trial, and has none of the rooms in rooms.toml."""
    names = (fold(room.title or room.name) for room in turn.data(Map).rooms)
    return _is_trial(turn) and not any(turn.ids(ROOMS_BY_NAME, name) for name in names)


def _is_trial(turn: Turn) -> bool:
    return len(turn.all(Account)) <= _MOST_ACCOUNTS_TRYING


def with_advice(turn: Turn, misfits: Problems) -> Problems:
    """For world files that are sound in themselves, but do not fit the saved game."""
    if is_another_world(turn):
        return Problems(
            f"The world folder is not the world that this game was started with. {START_OVER}"
            " To carry on with the old game, put its world folder back."
        )
    if _is_trial(turn) and len(misfits.lines) > _FEW_MISFITS:
        found = counted(len(misfits.lines), "way")
        return Problems(
            *misfits.lines, f"The files differ from the saved game in those {found}. {START_OVER}"
        )
    return misfits
