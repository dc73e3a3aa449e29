"""The published rules' pages of help, with examples from the game's own lists."""

from importlib.resources import files

from throwdown.engine import Turn, read_world
from throwdown.features.help import HelpSource
from throwdown.features.published_rules.model import rulebook
from throwdown.rulesets.published.combat import best_weapon
from throwdown.rulesets.published.sheet import newcomer_sheet


def _facts(turn: Turn) -> dict[str, object]:
    book = rulebook(turn)
    sheet = newcomer_sheet(book)
    slot = best_weapon(book, sheet)
    skill = max(book.skills.values(), key=lambda each: (bool(each.feats), each.power))
    return {
        "published": True,
        "weapon": "bare hands" if slot is None else sheet.gear[slot].kind,
        "tested": skill.name,
        "goal": next(iter(skill.feats or book.difficulties), "10"),
        "grade": list(book.clearances)[len(book.clearances) // 2],
        "health": book.basics.health,
        "strength": book.basics.strength,
        "wounds": "\n".join(
            f"| {band.name} | {f'{band.penalty}D' if band.penalty else 'none'} |" for band in book.wounds
        ),
    }


def help_source() -> HelpSource:
    return HelpSource(
        _facts,
        read_world(files(__package__).joinpath("pages")),
        lambda turn, text: rulebook(turn).words.of(text),
    )
