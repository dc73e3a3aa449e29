"""The one table of states, which challenges, tests, combat rounds and agreements all follow."""

from enum import StrEnum


class State(StrEnum):
    WAITING = "waiting"
    REVEALING = "revealing"
    RESOLVED = "resolved"
    AGREED = "agreed"
    CONCEDED = "conceded"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    RULED = "ruled"
    MERGED = "merged"  # into a conflict with a lower number

    @property
    def is_open(self) -> bool:
        return self in (State.WAITING, State.REVEALING)


class Step(StrEnum):
    CHANGE = "change"  # a declaration, an answer or a bonus
    REVEAL = "reveal"  # a beat that is not the last
    RESOLVE = "resolve"
    AGREE = "agree"
    CONCEDE = "concede"
    WITHDRAW = "withdraw"
    DECLINE = "decline"
    LAPSE = "lapse"
    RULE = "rule"
    MERGE = "merge"


# Only beats lead out of REVEALING, so nothing can stop a result once it is decided.
TABLE: dict[tuple[State, Step], State] = {
    (State.WAITING, Step.CHANGE): State.WAITING,
    (State.WAITING, Step.REVEAL): State.REVEALING,
    (State.WAITING, Step.RESOLVE): State.RESOLVED,
    (State.WAITING, Step.AGREE): State.AGREED,
    (State.WAITING, Step.CONCEDE): State.CONCEDED,
    (State.WAITING, Step.WITHDRAW): State.WITHDRAWN,
    (State.WAITING, Step.DECLINE): State.WITHDRAWN,
    (State.WAITING, Step.LAPSE): State.LAPSED,
    (State.WAITING, Step.RULE): State.RULED,
    (State.WAITING, Step.MERGE): State.MERGED,
    (State.REVEALING, Step.REVEAL): State.REVEALING,
    (State.REVEALING, Step.RESOLVE): State.RESOLVED,
    **{(state, Step.RULE): State.RULED for state in State if not state.is_open},
}
