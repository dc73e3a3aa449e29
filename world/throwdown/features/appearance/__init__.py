"""How characters look, besides their description: outfits, and a short description for `+glance`."""

from throwdown.engine import Character, Registry, Turn
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.appearance import glance, outfits
from throwdown.features.leaving import Writings
from throwdown.features.moderation import PublicTexts, profile_texts
from throwdown.features.rooms import CharacterSeen


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    turn.delete(turn.find(glance.ShortDescription, event.character.id))
    turn.delete(turn.find(outfits.Wardrobe, event.character.id))


def _for_export(turn: Turn, who: Character) -> list[str]:
    """An admin who exports for someone gets only the outfits that anyone can see."""
    wardrobe = outfits.wardrobe_of(turn, who)
    names = wardrobe.outfits if who.account == turn.me.account else wardrobe.worn
    short = [one.text for one in glance.short_texts(turn, who)]
    return short + [wardrobe.outfits[name] for name in names]


def install(registry: Registry) -> None:
    registry.settings(outfits.OutfitLimits)
    registry.table("core.short_description", glance.ShortDescription)
    registry.table("core.wardrobe", outfits.Wardrobe)
    registry.on(CharacterSeen, outfits.show_worn)
    registry.on(CharacterDeleted, _forget)
    registry.offer(PublicTexts, profile_texts(glance.short_texts))
    registry.offer(PublicTexts, profile_texts(outfits.worn_texts))
    registry.offer(Writings, Writings("Short description and outfits", current=_for_export))
    registry.commands(
        "Appearance",
        glance.glance,
        glance.set_short,
        glance.clear_short,
        outfits.show_outfits,
        outfits.set_outfit,
        outfits.wear,
        outfits.take_off,
        outfits.delete_outfit,
    )
