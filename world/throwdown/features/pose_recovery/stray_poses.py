"""A pose that lost its colon may start with a command's name: "Tell me, she says", or "Who knows?"."""

import re

from throwdown.engine import Refused, Turn
from throwdown.features.pose_recovery.kept import WORTH_A_NOTICE, PoseRecoverySettings

# A phone capitalises every line. These are meant to take prose, and they show it, so none is lost.
_FOR_TALKING = {"Say", "Pose", "Emote", "Semipose", "Emit", "Ooc", "P", "Page", "Pm", "Reply", "Bb"}
_PUNCTUATION = re.compile(r'[.,;!?…"“]')


def stop_stray_pose(turn: Turn, line: str) -> bool:
    """Refuse a command that looks like a pose, so that it does nothing and is kept."""
    word = line.split(None, 1)[0]
    if not (word.isalpha() and word.istitle()) or word in _FOR_TALKING or not _is_prose(turn, line):
        return False
    command_table = turn.commands
    if found := command_table.exact(line) or command_table.loose(line):
        raise Refused(
            f"That reads like a pose, so it was not run as {found[0].name}."
            f' If you meant the command, start with "{word.lower()}".'
        )
    return False


def _is_prose(turn: Turn, line: str) -> bool:
    if "=" in line or len(line) < turn.settings(PoseRecoverySettings).kept_from_characters:
        return False
    return len(line) >= WORTH_A_NOTICE or _PUNCTUATION.search(line) is not None
