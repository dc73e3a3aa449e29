"""Backups for a running game. Each is a `throwdown backup` of its own, so that no command waits for it."""

import logging
import subprocess
import sys

from throwdown.features.backups import BackupJob, BackupResult, Rotation, StoredBackup
from throwdown_server.backups.catalogue import backups_of
from throwdown_server.backups.disk import size_of
from throwdown_server.folder import GameFolder

log = logging.getLogger("throwdown")

COMMAND = [sys.executable, "-P", "-m", "throwdown_server", "backup"]


class ProcessBackupService:
    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder
        self._process: subprocess.Popen[str] | None = None
        self._job: BackupJob | None = None

    def work(self, job: BackupJob, rotation: Rotation | None) -> BackupResult | None:
        if self._process is None or job != self._job:
            self._job, self._process = job, None
            return self._start(rotation)
        if self._process.poll() is None:
            return None
        process, self._process = self._process, None
        said = process.communicate()[0].strip() or f"Its process ended with status {process.returncode}."
        return _logged(BackupResult(process.returncode == 0, said))

    def stored(self) -> list[StoredBackup]:
        return [
            StoredBackup(one.path.name, size_of(one.path.stat().st_size)) for one in backups_of(self._folder)
        ]

    def _start(self, rotation: Rotation | None) -> BackupResult | None:
        automatic = ["--automatic", *map(str, rotation)] if rotation else []
        try:
            self._process = subprocess.Popen(
                [*COMMAND, "--game", self._folder.path, *automatic],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
        except OSError as error:
            return _logged(BackupResult(False, f"Its process could not be started: {error.strerror}."))
        return None


def _logged(outcome: BackupResult) -> BackupResult:
    if outcome.whole:
        log.info("%s", outcome.text)
    else:
        log.error("The backup failed. %s", outcome.text)
    return outcome
