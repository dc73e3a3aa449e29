"""Settings: the packaged defaults, then the game's config.ini, then --set."""

import configparser
from collections.abc import Iterable
from importlib.resources import files
from typing import Annotated, ClassVar, Protocol, TypeVar, get_type_hints

import attrs
import msgspec

from throwdown.problems import Problems, did_you_mean

Count = Annotated[int, msgspec.Meta(ge=1, le=2**40)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=2**40)]


class Section(attrs.AttrsInstance, Protocol):
    """An attrs class whose fields are keys of one [section]. Several classes may share a section."""

    SECTION: ClassVar[str]


S = TypeVar("S", bound=Section)


@attrs.frozen
class _Value:
    text: str
    source: str


def default_text() -> str:
    return files("throwdown").joinpath("config.ini").read_text(encoding="utf-8")


class Settings:
    """Every key's text and where it was set. `read` turns some of them into a typed section."""

    def __init__(self) -> None:
        self._values: dict[tuple[str, str], _Value] = {}
        self.add_file(default_text(), "the defaults")
        self._documented = set(self._values)

    def add_file(self, text: str, source: str) -> None:
        parser = configparser.ConfigParser(interpolation=None, default_section="")
        try:
            # To configparser an indented key would continue the value above it.
            parser.read_file((line.strip() for line in text.splitlines()), source)
        except configparser.Error as error:
            raise Problems(" ".join(str(error).split())) from error
        for section in parser.sections():
            for key, value in parser[section].items():
                self._values[section.strip().lower(), key] = _Value(value, source)

    def add_overrides(self, overrides: Iterable[str]) -> None:
        for override in overrides:
            name, equals, value = override.partition("=")
            section, dot, key = name.strip().lower().partition(".")
            if not (equals and dot):
                raise Problems(f"--set {override}: write it as section.key=value, such as game.name=Haven.")
            self._values[section, key] = _Value(value.strip(), "--set")

    def read(self, section: type[S]) -> S:
        types = get_type_hints(section, include_extras=True)
        fields, problems = {}, []
        for field in attrs.fields(section):
            if value := self._values.get((section.SECTION, field.name)):
                try:
                    fields[field.name] = _convert(value.text, types[field.name])
                except msgspec.ValidationError as error:
                    setting = f"[{section.SECTION}] {field.name} = {value.text}"
                    problems.append(f"{value.source}: {setting}: {error}.")
        if problems:
            raise Problems(*problems)
        return section(**fields)

    def check_keys(self, sections: Iterable[type[Section]]) -> None:
        """Refuse any key that is neither in the defaults nor a field of one of `sections`."""
        known = self._documented | {(s.SECTION, field.name) for s in sections for field in attrs.fields(s)}
        problems = [
            f"{value.source}: [{section}] {key} is not a setting.{_nearest(section, key, known)}"
            for (section, key), value in self._values.items()
            if (section, key) not in known
        ]
        if problems:
            raise Problems(*problems)


def _nearest(section: str, key: str, known: set[tuple[str, str]]) -> str:
    if homes := sorted(home for home, name in known if name == key):
        return f" It belongs under [{homes[0]}]."
    siblings = [name for home, name in known if home == section]
    return did_you_mean(key, siblings or [name for _, name in known]) or " Remove it."


def _convert(text: str, wanted: object) -> object:
    if wanted is bool:
        if text.lower() not in configparser.ConfigParser.BOOLEAN_STATES:
            raise msgspec.ValidationError("write on or off")
        return configparser.ConfigParser.BOOLEAN_STATES[text.lower()]
    if wanted == tuple[str, ...]:
        return tuple(text.replace(",", " ").split())
    return msgspec.convert(text, wanted, strict=False)
