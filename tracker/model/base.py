"""The bases and field types of everything that is read from a file or written to one."""

import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    NonNegativeInt,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from tracker.model import names
from tracker.model.errors import Misspelt
from tracker.model.limits import LONGEST_NAME, LONGEST_TEXT
from tracker.model.rulebook import Rulebook
from tracker.model.visibility import Names

T = TypeVar("T")
DIRECTION_OVERRIDE = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""Embeddings, overrides and isolates, which reorder the text that follows them on a screen."""
# While a class has this hook, Python 3.11 takes its slow way to every field and method, which costs
# an eighth of a simulation. Only extra fields and private attributes need it, and we read neither.
delattr(BaseModel, "__getattr__")
_new = object.__new__
_put_fields, _put_given, _put_extra, _put_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


class Frozen(BaseModel):
    """A model that cannot be changed, and refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, defer_build=True)

    @classmethod
    def shared(cls, /, **fields: Hashable) -> Self:
        """Make one, or give the one that was made of the same values. Checking them is slow."""
        made: Self = _made(cls, **fields)
        return made

    @classmethod
    def unchecked(cls, /, **fields: object) -> Self:
        """Make one of values that the rules worked out, such as dice as they fell."""
        made: Self = _blank(cls).replace(**fields)
        return made

    def replace(self, /, **changes: object) -> Self:
        """Make a copy with these changes, sharing all the rest."""
        # As `model_copy`, which is thrice as slow, and on the path of every event.
        copy, given = _new(type(self)), self.__pydantic_fields_set__
        _put_fields(copy, self.__dict__ | changes)
        _put_given(copy, given if given.issuperset(changes) else given.union(changes))
        _put_extra(copy, None)
        _put_private(copy, self.__pydantic_private__)
        return copy


@lru_cache(maxsize=4096, typed=True)
def _made(model: type[Frozen], /, **fields: Hashable) -> Any:
    return model(**fields)


@cache
def _blank(model: type[Frozen]) -> Any:
    required = {name: None for name, field in model.model_fields.items() if field.is_required()}
    return model.model_construct({*model.model_fields}, **required)


class Entry(Frozen):
    """A table in a scenario. People type these, so keys may come in any case or spacing."""

    SYNONYMS: ClassVar[dict[str, str]] = {"armor": "armour"}
    EXTRA_KEYS: ClassVar[tuple[str, ...]] = ()
    """Keys that are dealt with before the model sees the table."""
    INTERNAL: ClassVar[tuple[str, ...]] = ()
    """The fields that the rules keep for themselves, which a picker does not offer to correct."""

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, raw: Any, info: Any) -> Any:
        table = cls.from_word(str(raw)) if type(raw) in (str, int) else raw
        if not isinstance(table, dict):
            return table
        # What the tracker stored is read without a context, and is taken as it stands.
        if info.context is None:
            return table
        return cls.fill_in(cls.respelled(table), info.context)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        # Pydantic builds a generic base at each subscript, which slows the start for nothing.
        return None if Generic in cls.__bases__ else super().model_rebuild(**options)

    @classmethod
    def from_word(cls, word: str) -> object:
        """Give the table that a bare string stands for, if there is one."""
        return word

    @classmethod
    def fill_in(cls, table: dict[str, Any], context: dict[str, Any]) -> dict[str, Any]:
        """Complete a typed table, from a catalogue for example."""
        return table

    @classmethod
    @cache
    def spellings(cls) -> dict[str, str]:
        """Map each way of spelling a key, folded and in either number, to the scenario's own."""
        exact = {
            names.fold(spelling): field.alias or name
            for name, field in cls.model_fields.items()
            for spelling in (name, field.alias or name)
        }
        other_number = {k[:-1] if k.endswith("s") else f"{k}s": key for k, key in exact.items()}
        synonyms = {other: key for other, key in cls.SYNONYMS.items() if key in exact}
        return other_number | synonyms | exact

    @classmethod
    def respelled(cls, table: dict[str, Any]) -> dict[str, Any]:
        known = cls.spellings()
        found = unique(
            (known.get(key) or known.get(names.fold(key), key), value)
            for key, value in table.items()
        )
        # Pydantic would read true as 1, wherever a number is wanted.
        return found | {
            key: str(value).lower()
            for key, value in found.items()
            if value is True or value is False
        }

    @classmethod
    def item_model(cls, field: str) -> Any:
        """Give the model of a list's entries."""
        return get_args(cls.model_fields[field].annotation)[0]

    @classmethod
    def from_options(cls, options: Mapping[str, str]) -> dict[str, Any]:
        """Make the table for `key=value` words, in which commas make a list and none empties."""
        table = cls.respelled(dict(options))
        for key, value in table.items():
            if field := cls.model_fields.get(key):
                if value.lower() in ("", "none") and not field.is_required():
                    table[key] = field.default
                elif _is_list(field.annotation):
                    table[key] = value.split(",")
        return table

    def changes_from(self, options: Mapping[str, str]) -> dict[str, Any]:
        """Give the keys that a command's `key=value` words change."""
        return self.from_options(options)

    def unused_keys(self) -> Iterator[tuple[str, str]]:
        """List each key that the others leave without effect, with the reason and the fix."""
        return iter(())


def _is_list(kind: Any) -> bool:
    return get_origin(kind) is tuple or any(map(_is_list, get_args(kind)))


def unique(items: Iterable[tuple[str, T]]) -> dict[str, T]:
    table: dict[str, T] = {}
    for key, value in items:
        if key in table:
            raise ValueError(f'"{key}" is given twice. Keep one.')
        table[key] = value
    return table


def direction_fault(text: str) -> str | None:
    if found := DIRECTION_OVERRIDE.search(text):
        return f"{found[0]!a} is a control character that changes the text's direction. Remove it."
    return None


def check_text(text: str) -> str:
    """Check and tidy text that is being typed."""
    if fault := direction_fault(text):
        raise ValueError(fault)
    return _storable_text(text)


def check_name(text: str) -> str:
    """Check and tidy a name that is being typed."""
    return _storable_name(check_text(text))


# The fields allow direction overrides, because a fight that 0.1.0 stored may hold them.
@lru_cache(maxsize=1024)
def _storable_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"the text is over {LONGEST_TEXT} characters long. Shorten it.")
    for char in () if text.isprintable() else text:
        if unicodedata.category(char) in ("Cc", "Cs") and char not in "\t\n\r":
            raise ValueError(f"{char!a} is a control character or a stray byte. Remove it.")
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def _storable_name(text: str) -> str:
    if not 0 < len(text) <= LONGEST_NAME:
        raise ValueError(f"a name needs 1 to {LONGEST_NAME} characters.")
    return unicodedata.normalize("NFC", text)


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


class _Then:
    """An `AfterValidator` that spares the start a look at its signature for each of many fields."""

    def __init__(self, check: Callable[[str], str]) -> None:
        self._check = check

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._check, handler(kind))


class _OneOrMore:
    """A `BeforeValidator` that takes a lone value for a list, and spares the start likewise."""

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(_as_list, handler(kind))


class _Listed(BeforeValidator):
    """A validator that allows only listed words, which therefore name nobody."""

    names = Names.NOBODY


def _spelt(value: object, known: Collection[str], what: str) -> str:
    if isinstance(value, str) and value in known:
        return value
    if found := names.find(str(value), known):
        return found
    message = f'there is no {what} "{value}". {names.hint(str(value), known)}'
    raise Misspelt(message, names.nearest(str(value), known))


def one_of(options: Iterable[str], what: str) -> BeforeValidator:
    """Accept any of `options`, however it is cased or spaced."""
    known = tuple(options)
    return _Listed(lambda value: _spelt(value, known, what))


def in_rulebook(options: Callable[[Rulebook], Collection[str]], what: str) -> BeforeValidator:
    """Accept any word that the fight's own tables list."""

    def spell(value: object, info: ValidationInfo) -> object:
        if info.context is None:
            return value
        return _spelt(value, options(info.context["rulebook"]), what)

    return _Listed(spell)


Text = Annotated[str, _Then(_storable_text)]
Name = Annotated[Text, _Then(_storable_name)]
Word = Annotated[Text, _Then(str.lower), _Then(_storable_name), Names.NOBODY]
FighterName = Annotated[Name, Names.FIGHTER]
GroupName = Annotated[Name, Names.GROUP]
ZoneName = Annotated[Name, Names.ZONE]
SquareName = Annotated[str, Names.SQUARE]
ThingName = Annotated[Name, Names.NOBODY]
Term = Annotated[str, Names.NOBODY]
"""A word of the rules, or other text that never holds a fighter's name."""
Many = Annotated[tuple[T, ...], _OneOrMore()]
Small = Annotated[int, Field(ge=0, le=20)]
Count = NonNegativeInt
"""A figure that play adds to. With an upper bound, a fight could fail to load."""
