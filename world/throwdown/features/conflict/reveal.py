"""Building an outcome: its beats, its winners and what it does to sheets."""

from collections.abc import Iterable
from fractions import Fraction

import attrs

from throwdown.engine import Turn, strong
from throwdown.features.conflict.beats_file import worded
from throwdown.features.conflict.records import (
    Beat,
    Conflict,
    Ending,
    Move,
    Outcome,
    RulesLine,
    SheetEffect,
    answer_key,
)
from throwdown.features.conflict.states import Step
from throwdown.features.sheets import rulebook, sheet_of
from throwdown.rules import book as data
from throwdown.rules.combat import Hit, roll_hit
from throwdown.rules.dice import LIKELY
from throwdown.rules.fingers import Hands, server_throw
from throwdown.rules.health import hp, hurt, max_hp, wound_band
from throwdown.rules.rolls import Pool, Roll, roll

_EFFECT_WORDS = {
    data.Effect.NO_GEAR_BONUS: "no gear bonus",
    data.Effect.LOSE_CHALLENGE: "loses the challenge",
    data.Effect.DROP_CLEARANCE: "drops a clearance",
}
# When every move ended early, the weightiest of their endings names the conflict's own.
_WEIGHT = (Step.RULE, Step.AGREE, Step.CONCEDE, Step.LAPSE, Step.DECLINE, Step.WITHDRAW)


class Reveal:
    """What a rule system writes its result into. Nothing here is told or applied until its beat."""

    def __init__(self, turn: Turn, conflict: Conflict) -> None:
        self.turn, self.conflict, self.book = turn, conflict, rulebook(turn)
        # Only a fight holds its parties' sheets still while it waits.
        self.before = (
            conflict.sheets if conflict.fight else {who: sheet_of(turn, who) for who in conflict.sheets}
        )
        self.after = dict(self.before)
        endings = {move.ending.step for move in conflict.moves if move.ending}
        self.step = Step.RESOLVE if conflict.live else min(endings, key=_WEIGHT.index)
        self._beats = [Beat()]
        self._winners: dict[int, int] = {}
        self._hands: dict[int, Hands] = {}

    def next_beat(self) -> None:
        """Pause before whatever is said next."""
        if self._beats[-1].lines:
            self._beats.append(Beat())

    def say(self, line: str | RulesLine) -> None:
        self._beats[-1].lines.append(RulesLine(line) if isinstance(line, str) else line)

    def word(self, name: str, aggressor: int, defender: int | None = None, /, **values: object) -> None:
        """Say a line of beats.toml."""
        self.say(worded(self.turn, self.conflict, name, aggressor, defender, **values))

    def show(self, move: Move, **facts: object) -> None:
        """Add to the move's JSON record, from this beat on."""
        self._beats[-1].facts.setdefault(move.number, {}).update(facts)

    def hands(self, move: Move) -> Hands:
        """What was thrown for a move. Against nobody, the server lends a hand."""
        if move.number not in self._hands:
            answers = self.conflict.answers
            second = (
                answers[answer_key(move.target, move.actor)] if move.target else server_throw(self.turn.dice)
            )
            self._hands[move.number] = Hands(answers[answer_key(move.actor, move.target)], second)
        return self._hands[move.number]

    def show_hands(self) -> None:
        """Two beats: the hands come out, and then the fingers of every live move are shown."""
        self.word("hands", *self.conflict.live[0].ends)
        self.next_beat()
        told = set()
        for move in self.conflict.live:
            hands = self.hands(move)
            self.show(move, throws=[hands.first, hands.second])
            if move.ends[::-1] not in told:
                name = "fingers" if move.target else "server_fingers"
                self.word(name, *move.ends, first=hands.first, second=hands.second)
            told.add(move.ends)

    def roll(self, who: int, purpose: str, pool: Pool) -> Roll:
        return self._recorded(who, purpose, roll(pool, self.turn.dice))

    def decide(self, move: Move, winner: int | None, wording: str = "") -> None:
        """Name the winner, if there is one, and repeat the stakes: as won or lost, or in another wording."""
        if winner is not None:
            self._winners[move.number] = winner
            self.show(move, winner=self.conflict.names[winner])
        if move.stakes:
            name = wording or ("stakes_won" if winner == move.actor else "stakes_lost")
            line = worded(self.turn, self.conflict, name, move.actor, move.target, stakes=move.stakes)
            self.say(attrs.evolve(line, author=move.actor))

    def land(self, move: Move) -> None:
        """Roll the move's damage, and take it off its target."""
        hit = roll_hit(
            self.book, self.before[move.actor], move.slot, self.before[move.opponent], self.turn.dice
        )
        self.hurt(move.opponent, hit.hp_lost)
        self.tell_hit(move, hit)

    def tell_hit(self, move: Move, hit: Hit) -> None:
        damage = shown(self._recorded(move.actor, "damage", hit.damage))
        resistance = shown(self._recorded(move.opponent, "resist", hit.resistance))
        had = hp(self.book, self.before[move.opponent])
        name = "overkill" if hit.hp_lost > had else "damage" if hit.hp_lost else "no_damage"
        self.word(
            name, move.actor, move.target, damage=damage, resistance=resistance, hp=hit.hp_lost, had=had
        )
        self.show(move, hp_lost=min(hit.hp_lost, had))

    def hurt(self, who: int, loss: int) -> None:
        self.after[who] = hurt(self.book, self.after[who], loss)

    def harm_early(self, move: Move, ending: Ending) -> None:
        """Do the harm of a move that ended early: a conceded hit, or the HP that were agreed or ruled."""
        if ending.step is Step.CONCEDE and move.hits and ending.winner == move.actor:
            self.land(move)
        elif ending.hp_lost and ending.winner and (loser := move.other(ending.winner)):
            self.hurt(loser, ending.hp_lost)
            self.show(move, hp_lost=min(ending.hp_lost, hp(self.book, self.before[loser])))

    def outcome(self) -> Outcome:
        """Add everyone's wounds, and close."""
        changed = [who for who, sheet in self.after.items() if sheet != self.before[who]]
        for who in changed:
            self._tell_wound(who)
        beats = [beat for beat in self._beats if beat.lines or beat.facts] or [Beat()]
        effects = tuple(SheetEffect(who, self.before[who], self.after[who]) for who in changed)
        return Outcome(self.step, tuple(beats), effects, self._winners)

    def _tell_wound(self, who: int) -> None:
        book, sheet = self.book, self.after[who]
        left, band = hp(book, sheet), wound_band(book, sheet)
        if left == (was := hp(book, self.before[who])):
            return
        penalty = f" (-{band.penalty}D)" if band.penalty else ""
        name = "healed" if left > was else "wound" if left else "knockout"
        self.word(name, who, hp=left, full=max_hp(book, sheet), band=band.name, penalty=penalty)

    def _recorded(self, who: int, purpose: str, rolled: Roll) -> Roll:
        self._beats[-1].rolls.append(
            {
                "who": self.conflict.names[who],
                "for": purpose,
                "dice": list(rolled.faces),
                "total": rolled.total,
                "pool": str(rolled.pool),
            }
        )
        return rolled


def shown(rolled: Roll) -> str:
    """`Blaster 5D, wounds -1D = 4D [3 4 2 6] 15`"""
    if not rolled.faces:
        return f"{rolled.pool}, so {strong(str(rolled.total))}"
    return f"{rolled.pool} [{' '.join(map(str, rolled.faces))}] {strong(str(rolled.total))}"


def sum_of(hands: Hands) -> str:
    return f"{hands.parity}, and a tie" if hands.tie else hands.parity.value


def percent(chance: Fraction) -> str:
    """Rounding never makes a chance look impossible, certain, or within reach."""
    if 0 < chance < LIKELY:
        hundredths = int(chance * 10_000)
        return f"{hundredths / 100}%" if hundredths else "under 0.01%"
    rounded = f"{float(chance):.1%}".replace(".0%", "%")
    return "over 99.9%" if rounded == "100%" and chance < 1 else rounded


def effects_of(results: Iterable[data.Result], *, broke: bool = False) -> str:
    """What a tab or an ability did, after a space and in brackets; empty if it was only text."""
    done = []
    for result in results:
        done += [_EFFECT_WORDS[effect] for effect in result.effects if effect in _EFFECT_WORDS]
        done += [f"{result.lose_hp} damage"] if result.lose_hp else []
    done += ["it breaks"] if broke else []
    return f" ({', '.join(done)})" if done else ""
