"""+roll and +odds for the stats of a game's own rules, and +heal."""

import attrs

from throwdown.engine import Character, Nearby, Refused, Turn, command, playing
from throwdown.expressions import Expression, Literal, Name
from throwdown.features.conflict import (
    Move,
    Reveal,
    declare,
    new_conflict,
    require_allowed,
    round_of,
)
from throwdown.features.custom_rules.combat import COMBAT, OtherAction
from throwdown.features.custom_rules.model import as_dice, book_of, formula_dice, roll_of, throw, throw_for
from throwdown.features.dice import (
    DiceRules,
    Goal,
    RollRequest,
    RollTerms,
    StatDice,
    Treatment,
    admit_patient,
    note_success,
    require_free_to_fight,
    tell_roll,
)
from throwdown.features.help import InUse
from throwdown.features.sheets import companion_of, find_stats, ruleset, sheet_of
from throwdown.ruleset import HP
from throwdown.rulesets.custom.rolls import defences
from throwdown.rulesets.custom.sheet import worked_out


def _stats_and_modifier(turn: Turn, typed: Expression) -> tuple[str, int] | None:
    """`Strength+Brawl-1` as its stats and its number. None for anything else, such as `1d20+Strength`."""
    names = [term.name for sign, term in typed.terms if sign > 0 and isinstance(term, Name)]
    numbers = [sign * int(term.value) for sign, term in typed.terms if isinstance(term, Literal)]
    if not names or len(names) + len(numbers) < len(typed.terms):
        return None
    return find_stats(turn, "+".join(names)), sum(numbers)


class CustomDice(DiceRules):
    def dice(self, turn: Turn, who: Character, typed: Expression) -> StatDice:
        if (found := _stats_and_modifier(turn, typed)) is None:
            # With no `stat`, nobody is rolled against with such dice unless they accept.
            return attrs.evolve(super().dice(turn, who, typed), stat="")
        return as_dice(roll_of(turn, who.id, found[0]).plus("", found[1]))

    def difficulties(self, turn: Turn, dice: StatDice) -> dict[str, int]:
        return roll_of(turn, turn.me.id, dice.stat).difficulties

    def opposing(self, turn: Turn, rival: Character, dice: StatDice) -> list[str]:
        book = book_of(turn)
        stats = book.stats_in(dice.stat)
        return [each.name for each in defences(book, sheet_of(turn, rival.id), stats)] if stats else []

    def intercept(self, turn: Turn, request: RollRequest, *, private: bool) -> bool:
        me, found = turn.me.id, _stats_and_modifier(turn, request.typed)
        if found is None:
            return False
        stats, modifier = found
        if ruleset(turn).is_fighting(stats):
            require_free_to_fight(turn, request.rival)
        if (conflict := round_of(turn, me)) is None:
            return False
        if private or request.rival:
            raise Refused(
                "In a round a roll is an action, so it is public. To roll against someone, +challenge them."
            )
        move = Move(me, None, request.reason, stats, terms=OtherAction(modifier, request.goal))
        require_allowed(turn, COMBAT, [])
        COMBAT.require_affordable(turn, conflict, [move])
        declare(turn, conflict, move)
        return True


class CustomTreatment(Treatment):
    def resolve(self, reveal: Reveal) -> None:
        turn, (move,) = reveal.turn, reveal.conflict.live
        terms = move.read(RollTerms)
        assert terms.goal
        if tell_roll(reveal, move, terms):
            margin = terms.own.result - terms.goal.target
            dice = formula_dice(turn, move.actor, "healing", book_of(turn).heal.amount, Margin=margin)
            reveal.change(move.opponent, HP, max(throw_for(reveal, move.actor, "healing", dice).total, 1))
            note_success(turn, move.opponent)


TREATMENT = CustomTreatment()
healing_on = InUse(
    lambda turn: bool(book_of(turn).heal.roll), "This game has no +heal. Only rest mends wounds."
)


@command("+heal [<who>]", needs=(playing, healing_on))
def heal(turn: Turn, who: Nearby | None = None) -> None:
    """Treat someone here, or yourself. Success gives back some of their health.

    Each player gets one try a day on a patient, and a patient one success. Healing does not let someone who
    was knocked out fight again any sooner.
    """
    me, patient, book = turn.me, who or turn.me, book_of(turn)
    admit_patient(turn, patient)
    rolled = roll_of(turn, me.id, book.heal.roll)
    target = worked_out(book, sheet_of(turn, patient.id), book.heal.difficulty)
    if not rolled.scores().chance(target):
        raise Refused(f"That wound needs {target}, which {rolled.label} cannot give. Find a better healer.")
    terms = RollTerms(throw(turn, me.id, as_dice(rolled)), Goal(str(target), target))
    conflict = new_conflict(turn, TREATMENT, private=companion_of(turn, patient) is not None)
    declare(turn, conflict, Move(me.id, patient.id, terms=terms))
