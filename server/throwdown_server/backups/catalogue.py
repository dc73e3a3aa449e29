"""The backups that a game has. A file gets a backup's name only once it is whole."""

import re
import shlex
from collections.abc import Callable, Hashable
from datetime import UTC, datetime
from pathlib import Path

import attrs

from throwdown_server.folder import GameFolder

AUTOMATIC, MANUAL = "automatic", "manual"

STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-([a-z0-9-]+)\.zip")


@attrs.frozen(order=True)
class Backup:
    taken: datetime
    occasion: str
    path: Path


def name_for(taken: datetime, occasion: str) -> str:
    return f"{taken:{STAMP}}-{occasion}.zip"


def backups_of(folder: GameFolder, occasion: str | None = None) -> list[Backup]:
    """The latest first."""
    found = filter(None, map(_backup_at, folder.backups.glob("*.zip")))
    return sorted((one for one in found if occasion in (None, one.occasion)), reverse=True)


def _backup_at(path: Path) -> Backup | None:
    if not (named := _NAME.fullmatch(path.name)):
        return None
    try:
        return Backup(datetime.strptime(named[1], STAMP).replace(tzinfo=UTC), named[2], path)
    except ValueError:
        return None


def rotate(folder: GameFolder, new: Backup, latest: int, days: int = 0, weeks: int = 0) -> None:
    """Delete the older backups that were taken for the same occasion as `new`.

    Only days and weeks that have a backup count, so neither a holiday nor a wrong clock deletes them all.
    """
    backups = backups_of(folder, new.occasion)

    def last_of_each(period: Callable[[datetime], Hashable], count: int) -> list[Backup]:
        last: dict[Hashable, Backup] = {}
        for backup in backups:
            last.setdefault(period(backup.taken), backup)
        return list(last.values())[:count]

    daily = last_of_each(datetime.date, days)
    weekly = last_of_each(lambda taken: taken.isocalendar()[:2], weeks)
    for backup in set(backups) - {new, *backups[:latest], *daily, *weekly}:
        backup.path.unlink(missing_ok=True)


def restore_advice(folder: GameFolder) -> str:
    """What to tell the owner of a game that is damaged."""
    game = shlex.quote(str(folder.path))
    if not (backups := backups_of(folder)):
        return (
            f"There is no backup in {folder.backups}. "
            f"If you have one elsewhere: throwdown restore --game {game} FILE"
        )
    latest = backups[0]
    return (
        f"The latest backup is from {latest.taken:%Y-%m-%d %H:%M} UTC. "
        f"To go back to it: throwdown restore --game {game} {latest.path.name}"
    )
