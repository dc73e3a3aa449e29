"""Simple tests: odds or evens, with a partner or the server's hand."""

from collections.abc import Callable, Mapping

import attrs

from throwdown.engine import Turn, choose_word, command, playing
from throwdown.features.conflict.arguments import Opponent, Stakes, require_marks
from throwdown.features.conflict.declarations import conflict_for, declare
from throwdown.features.conflict.eligibility import challenges_on
from throwdown.features.conflict.records import Ask, Conflict, Facts, Move, RulesLine
from throwdown.features.conflict.reveal import Reveal, sum_of
from throwdown.features.conflict.system import Prompt, System
from throwdown.features.sheets import BeforeSheetChange
from throwdown.hands import Hands, Parity

_CALLS = {parity.as_call: parity for parity in Parity}


@attrs.frozen
class SimpleTestTerms:
    call: Parity | None
    ability: str = ""


@attrs.frozen
class TestSubject:
    slot: int  # of the gear that has it
    call: Parity | None
    can_harm: bool


@attrs.frozen
class TestSubjects:
    """A ruleset offers one to let +test name the abilities of gear."""

    usable: Callable[[Turn], Mapping[str, TestSubject]]
    use: Callable[[Reveal, Move, str, Hands], None]


class SimpleTest(System):
    name = noun = "test"
    fight = False

    def declaration(self, conflict: Conflict, move: Move) -> list[RulesLine]:
        terms = move.read(SimpleTestTerms)
        does = [f"tests {terms.ability}"] if terms.ability else []
        does += [f"calls {terms.call.as_call}"] if terms.call else []
        partner = conflict.names[move.target] if move.target else "the server's hand"
        return [move.announced(f"{conflict.names[move.actor]} {' and '.join(does)}, against {partner}")]

    def prompt(self, turn: Turn, conflict: Conflict, ask: Ask) -> Prompt:
        return Prompt(
            "Your fingers will be added to the other hand's.", (f"+decline {conflict.id}",) * ask.defending
        )

    def changes_sheets(self, conflict: Conflict) -> bool:
        return conflict.moves[0].slot is not None

    def resolve(self, reveal: Reveal) -> None:
        (move,) = reveal.conflict.live
        terms, hands = move.read(SimpleTestTerms), reveal.hands(move)
        reveal.show_hands()
        reveal.next_beat()
        won = hands.wins(terms.call) if terms.call else None
        name = {True: "test_won", False: "test_lost", None: "test_uncalled"}[won]
        call = terms.call.as_call if terms.call else ""
        reveal.word(name, *move.ends, total=hands.first + hands.second, sum=sum_of(hands), call=call)
        reveal.show(move, parity=hands.parity.value, tie=hands.tie, won=won)
        reveal.decide(move, None if won is None else move.actor if won else move.target, "test_for")
        for source in reveal.turn.offered(TestSubjects) if terms.ability else ():
            source.use(reveal, move, terms.ability, hands)

    def odds(self, turn: Turn, conflict: Conflict, move: Move) -> str:
        return "Odd and even each come up in 18 of the 36 pairs of throws. 6 of the even ones are ties."

    def facts(self, conflict: Conflict, move: Move) -> Facts:
        terms = move.read(SimpleTestTerms)
        call = terms.call.as_call if terms.call else None
        return {"call": call, "ability": terms.ability or None, "parity": None, "tie": None, "won": None}

    def arranged(self, moves: list[Facts]) -> Facts:
        return {"test": moves[0]}


TEST = SimpleTest()


@command("+test [<who>=]<call:odds|evens|ability>[/<what_for:what for>]", needs=(playing, challenges_on))
def simple_test(turn: Turn, call: str, who: Opponent | None = None, what_for: Stakes = "") -> None:
    """Leave something to luck. Call odds or evens, or name an ability of your gear, and then `+throw`.

    Your partner throws too, or the server if you name nobody. See `help tests`.
    """
    me, conflict = turn.me, conflict_for(turn, TEST, [who] if who else [])
    subjects = {
        name: each for source in turn.offered(TestSubjects) for name, each in source.usable(turn).items()
    }
    require_marks(call, [*_CALLS, *subjects], simple_test)
    chosen = choose_word(call, [*_CALLS, *subjects], "call or ability of yours")
    subject = subjects.get(chosen)
    terms = SimpleTestTerms(subject.call, chosen) if subject else SimpleTestTerms(_CALLS[chosen])
    if subject and subject.can_harm:
        turn.emit_event(BeforeSheetChange(me.id))
    slot = subject.slot if subject else None
    move = Move(me.id, who.id if who else None, what_for, slot=slot, declinable=True, terms=terms)
    declare(turn, conflict, move)
