"""The abilities of gear, as subjects of +test."""

from throwdown.engine import Turn
from throwdown.features.conflict import Move, Reveal, TestSubject, sum_of
from throwdown.features.published_rules.beats import effects_of
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import sheet_of
from throwdown.hands import Hands
from throwdown.rulesets.published.fingers import result_of, suffer, usable_abilities


def usable(turn: Turn) -> dict[str, TestSubject]:
    book = rulebook(turn)
    return {
        name: TestSubject(slot, book.abilities[name].call, book.abilities[name].can_harm)
        for name, slot in usable_abilities(book, sheet_of(turn, turn.me.id)).items()
    }


def use(reveal: Reveal, move: Move, name: str, hands: Hands) -> None:
    book = rulebook(reveal.turn)
    ability = book.abilities.get(name)  # a change of rules may have taken it away
    if move.slot is None or ability is None or (result := result_of(hands, ability)) is None:
        return
    sheet = reveal.after[move.actor] = suffer(book, reveal.before[move.actor], move.slot, result)
    gear = sheet.gear[move.slot]
    effects = rulebook(reveal.turn).words.of(effects_of([result], broke=gear.broken))
    reveal.word(
        "ability",
        move.actor,
        gear=gear.kind,
        ability=name,
        sum=sum_of(hands),
        text=result.text,
        effects=effects,
    )
