"""Rolls, hits and gear results, as parts of a reveal."""

from collections.abc import Iterable

from throwdown.engine import strong
from throwdown.features.conflict import Move, Reveal
from throwdown.features.published_rules.model import rulebook
from throwdown.ruleset import HP
from throwdown.rulesets.published import book as data
from throwdown.rulesets.published.combat import Hit, roll_hit
from throwdown.rulesets.published.rolls import Pool, Roll, roll

_EFFECT_WORDS = {
    data.Effect.NO_GEAR_BONUS: "no gear bonus",
    data.Effect.LOSE_CHALLENGE: "loses the challenge",
    data.Effect.DROP_CLEARANCE: "drops a clearance",
}


def shown(rolled: Roll) -> str:
    """`Blaster 5D, wounds -1D = 4D [3 4 2 6] 15`"""
    if not rolled.faces:
        return f"{rolled.pool}, so {strong(str(rolled.total))}"
    return f"{rolled.pool} [{' '.join(map(str, rolled.faces))}] {strong(str(rolled.total))}"


def effects_of(results: Iterable[data.Result], *, broke: bool = False) -> str:
    """What a tab or an ability did, after a space and in brackets; empty if it was only text."""
    done = []
    for result in results:
        done += [_EFFECT_WORDS[effect] for effect in result.effects if effect in _EFFECT_WORDS]
        done += [f"{result.lose_hp} damage"] if result.lose_hp else []
    done += ["it breaks"] if broke else []
    return f" ({', '.join(done)})" if done else ""


def roll_for(reveal: Reveal, who: int, purpose: str, pool: Pool) -> Roll:
    return _recorded(reveal, who, purpose, roll(pool, reveal.turn.dice))


def land(reveal: Reveal, move: Move) -> None:
    """Roll the move's damage, and take it off its target."""
    attacker, target = reveal.before[move.actor], reveal.before[move.opponent]
    hit = roll_hit(rulebook(reveal.turn), attacker, move.slot, target, reveal.turn.dice)
    reveal.change(move.opponent, HP, -hit.hp_lost)
    tell_hit(reveal, move, hit)


def tell_hit(reveal: Reveal, move: Move, hit: Hit) -> None:
    damage = shown(_recorded(reveal, move.actor, "damage", hit.damage))
    resistance = shown(_recorded(reveal, move.opponent, "resist", hit.resistance))
    had = reveal.rules.health(reveal.before[move.opponent]).hp
    name = "overkill" if hit.hp_lost > had else "damage" if hit.hp_lost else "no_damage"
    reveal.word(name, move.actor, move.target, damage=damage, resistance=resistance, hp=hit.hp_lost, had=had)
    reveal.show(move, hp_lost=min(hit.hp_lost, had))


def _recorded(reveal: Reveal, who: int, purpose: str, rolled: Roll) -> Roll:
    reveal.record_roll(who, purpose, rolled.faces, rolled.total, str(rolled.pool))
    return rolled
