"""What the players typed and saw. It shares no code with the game, and never looks at its files.

Each pose, page, mail, description and declaration carries a token that no other has. One that anybody saw
take effect must be in the game exactly once. One that a dropped link left unanswered may be
there once or not at all, but never in part. One that is there must have reached every player who stayed
connected, its author included.
"""

import re
import sys
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import count

import attrs

from storm import verdicts

TOKEN = re.compile(r"\b(?:pose|page|mail|desc|fight)_\d+\b")
_NEWS = re.compile(r"(?:\w+ (?:pages: )?|New mail from \w+: \")((?:pose|page|mail)_\d+)")


@attrs.frozen
class Fault:
    kind: str  # lost, untold, twice, in part, invented, out of order, refused, differs, stuck or logged
    detail: str


class Ledger:
    def __init__(self):
        self.counts = Counter()
        self.faults = []  # those that showed during play
        self.keys = {}  # by token: where it belongs
        self.seen = set()
        self.news = defaultdict(list)  # by player: what was shown to them as new, in order
        self.facts = set()
        self.descriptions = defaultdict(lambda: {None})  # by player: the tokens that it may now have
        self.throws = defaultdict(set)  # by conflict and player: the fingers that it may have sealed
        self.owed = defaultdict(set)  # by player: the tokens that they must have been shown, if those ran
        self._awaiting = {}  # by connected player: tokens that were answered while they were on this link
        self._sealed = set()
        self._numbers = count()

    def begin(self, kind, keys):
        token = sys.intern(f"{kind}_{next(self._numbers)}")
        self.keys[token] = keys
        return token

    def saw(self, player, line, *, catching_up):
        """A player who is logging in is shown again whatever a dead link may have swallowed."""
        self.seen.update(token for token in TOKEN.findall(line) if token in self.keys)
        if not catching_up and (news := _NEWS.match(line)):
            self.news[player].append(sys.intern(news[1]))
        self.facts.update(verdicts.told(line, player))

    def connected(self, player):
        self._awaiting[player] = []

    def left(self, player):
        self._awaiting.pop(player, None)

    def listeners(self, players):
        """A list for each of these players' present links. Add a token to each once its line is answered."""
        return [self._awaiting[player] for player in players if player in self._awaiting]

    @contextmanager
    def round_trip(self, player):
        """Whatever was sent to a player before they asked something has arrived when they have the answer."""
        awaiting = self._awaiting[player]
        count = len(awaiting)
        yield
        if player in self._awaiting:
            self.owed[player].update(awaiting[:count])
            del awaiting[:count]

    def answered(self, token, answer, in_doubt):
        if token.startswith("fight") and "There is nobody called" in answer:  # the foe's link is down
            del self.keys[token]
        elif token not in answer and in_doubt:
            self.keys[token] = ()  # its author was told that it did not run
        elif token not in answer:
            self.faults.append(Fault("refused", f"{token} was answered with: {answer[-300:]}"))

    def describing(self, player):
        token = f"desc_{next(self._numbers)}"
        self.descriptions[player].add(token)
        return token

    def described(self, player, token, answer, in_doubt):
        if re.search(r"Set\.$", answer, re.MULTILINE):
            self.descriptions[player] = {token}
            self.counts["descriptions set"] += 1
        elif not in_doubt:
            self.faults.append(Fault("refused", f"{token} was answered with: {answer[-300:]}"))

    def looked(self, player, answer, in_doubt):
        if not in_doubt:
            self.faults += self.check_description(player, answer)
            self.descriptions[player] = {_description_in(answer)}

    def check_description(self, player, answer):
        if (found := _description_in(answer)) not in self.descriptions[player]:
            yield Fault("lost", f"{player} is described as {found}, not {self.descriptions[player]}")

    def throwing(self, conflict, player, fingers):
        if (conflict, player) in self._sealed:
            self.faults.append(Fault("lost", f"{player} was asked again for a throw in #{conflict}"))
        self.throws[conflict, player].add(fingers)

    def threw(self, conflict, player, fingers):
        self._sealed.add((conflict, player))
        self.throws[conflict, player] = {fingers}


def _description_in(answer):
    return next(iter(re.findall(r"\bdesc_\d+", answer)), None)
