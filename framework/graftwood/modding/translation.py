"""The player's language, and the gettext files that mods keep in `locale/`.

All mods' files for a language make one table, so that any mod can translate any other.
"""

import gettext
import io
import re
from collections.abc import Callable, Iterator
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from graftwood.base.files import decode_text
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.assets import Assets
from graftwood.scene.input import SOURCE_LANGUAGE, Input
from graftwood.scene.names import mod_of
from graftwood.scene.tree import SceneTree

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog as Messages

FOLDER = "locale/"
SET_LANGUAGE = "set_language"

_CODE = re.compile(r"([a-z]{2,3})(?:[_-]([a-z]{4}))?(?:[_-]([a-z]{2}|\d{3}))?", re.IGNORECASE)
_BRACES = re.compile(r"\{\{|\}\}|(\{[^{}]*\}|[{}])")
_PERCENTS = re.compile(r"%%|(%(?:\(\w+\))?[-+0#]*\d*(?:\.\d+)?[sdifrx])")


class Phrase(NamedTuple):
    forms: tuple[str, ...]
    choose: Callable[[int], int]
    """Which form a number takes."""


Phrases = dict[tuple[str, str], Phrase]
"""By context and source text."""


def language_code(text: object) -> str:
    """The usual spelling of a language's code: "pt-br" is "pt_BR". Raises for what is none."""
    found = _CODE.fullmatch(text) if isinstance(text, str) else None
    if found is None:
        raise GraftwoodError(f'{text!r:.40} is no language. Give a code such as "fr" or "pt_BR".')
    language, script, region = found.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), region.upper())))


def locale_files(assets: Assets, *endings: str) -> Iterator[str]:
    """In load order, with the game's own last."""
    for mod, files in sorted(assets._sources_.items(), key=lambda source: source[0] is None):
        for path in files:
            if (folded := path.casefold()).endswith(endings) and folded.startswith(FOLDER):
                yield f"{mod}:{path}" if mod else path


def read_messages(data: bytes, file: str, language: str, mod: str | None = None) -> "Messages":
    """Raises unless it is a whole .po file."""
    from babel.messages.pofile import PoFileError, read_po

    text, line = decode_text(data, file, mod), None
    # It is text by now, and an editor that changed the encoding seldom changes the header.
    text = re.sub(r"(?m)^(\"Content-Type: .*charset=)[\w-]+", r"\1utf-8", text)
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        if row and not re.fullmatch(r'#.*|(msg\w+(\[\d+\])?\s*)?"([^"\\]|\\.)*"', row):
            line = number  # Babel would drop a character here, and say nothing
            break
    else:
        try:
            messages = read_po(io.StringIO(text), language, abort_invalid=True)
            messages.locale = messages.locale or language
            gettext.c2py(messages.plural_expr)(1)
            return messages
        except PoFileError as error:
            message = f"{error}. Give each text one msgid, and a msgstr for each plural form."
            raise GraftwoodError(message, mod=mod, file=file, line=error.lineno + 1) from None
        except (ValueError, ArithmeticError, LookupError) as error:
            message = f"its header cannot be read ({error}). Check Plural-Forms and the dates."
            raise GraftwoodError(message, mod=mod, file=file, line=1) from None
    message = 'this is no line of a .po file. Write msgstr "text", with \\" for a quote inside it.'
    raise GraftwoodError(message, mod=mod, file=file, line=line)


def _read_phrases(
    data: bytes, file: str, language: str, mod: str | None
) -> tuple[Phrases, list[Problem]]:
    try:
        messages = read_messages(data, file, language, mod)
    except GraftwoodError as error:
        raise GraftwoodError(
            _warning(error.problem.message, mod, file, error.problem.line)
        ) from None
    phrases, problems, choose = Phrases(), [], gettext.c2py(messages.plural_expr)
    for entry in messages:
        sources, forms = _texts(entry.id), _texts(entry.string)
        if not sources[0] or entry.fuzzy or not any(forms):
            continue
        if wrong := next(filter(None, (_misfit(form, sources) for form in forms if form)), ""):
            message = (
                f"this translation has {wrong}, unlike {sources[0]!r:.60}, so it is not used. "
                "Copy each placeholder exactly."
            )
            problems.append(_warning(message, mod, file, entry.lineno))
        else:
            phrases[str(entry.context or ""), sources[0]] = Phrase(forms, choose)
    return phrases, problems


def _texts(value: object) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (str(value or ""),)


def _misfit(form: str, sources: tuple[str, ...]) -> str:
    """What would make formatting fail, in a mod that did nothing wrong."""
    if known := {field for source in sources for field in _BRACES.findall(source) if field}:
        found = [field for field in _BRACES.findall(form) if field]
        if found.count("{}") > max(source.count("{}") for source in sources):
            return 'one "{}" too many'
        if strange := [field for field in found if field not in known]:
            return f'"{strange[0]}"'
    wanted, found = ([*filter(None, _PERCENTS.findall(text))] for text in (sources[-1], form))
    by_name = wanted and all("(" in field for field in wanted)
    fits = set(found) <= set(wanted) if by_name else found == wanted or not wanted
    return "" if fits else f'"{" ".join(found)}"' if found else f'no "{wanted[0]}"'


def _warning(message: str, mod: str | None, file: str, line: int | None = None) -> Problem:
    return Problem(message, mod, file, line, code="bad-translation", warning=True)


class Locale:
    """`game.locale`: which language the game shows, and which it could."""

    def __init__(
        self, tree: SceneTree, assets: Assets, source: Input, request: Callable[..., None]
    ) -> None:
        self._tree, self._assets, self._input, self._request = tree, assets, source, request
        self._known: tuple[object, Phrases] = (None, {})
        self._on_change_: Callable[[str], None] = lambda code: None

    @property
    def language(self) -> str:
        """A code such as "fr" or "pt_BR"; at first "en". A recording holds it; a save does not.

        Setting it lays out and draws everything again, at the end of the frame. Where no mod has
        the language, text stays as it was written.
        """
        return self._input._language_

    @language.setter
    def language(self, language: str) -> None:
        code = language_code(language)
        if code != self.language:
            self._input._language_ = code
            self._on_change_(code)
            self._request(self._tree.restored, SET_LANGUAGE, code)

    @property
    def languages(self) -> dict[str, str]:
        """English and each that a mod has, by code, with its name in itself: "Français"."""
        import babel

        names = {}
        for code in [SOURCE_LANGUAGE, *sorted(set(self._files().values()))]:
            try:
                name = babel.Locale.parse(code).get_display_name() or code
            except (babel.UnknownLocaleError, ValueError):
                name = code
            names[code] = name[0].upper() + name[1:]
        return names

    def _translate_(self, text: str, context: str = "") -> str:
        phrase = self._phrases().get((context, text))
        return (phrase and phrase.forms[0]) or text

    def _count_(self, singular: str, plural: str, n: int, context: str = "") -> str:
        if not isinstance(n, Integral):
            raise GraftwoodError(f"tr_n() counts with a whole number, not {n!r:.40}.")
        phrase = self._phrases().get((context, singular))
        form = phrase.choose(abs(int(n))) if phrase else 0
        # French has a form for millions before its usual plural, so many files leave out the last.
        forms = phrase.forms[min(form, 1) : form + 1] if phrase else ()
        found = next(filter(None, reversed(forms)), "")
        return found or (singular if abs(n) == 1 else plural)

    def _check_(self) -> None:
        """Read the files of every language, so that what is wrong with any is reported."""
        self._read(self._files())

    def _files(self) -> dict[str, str]:
        """The language of each file: `locale/fr.po`, or any in `locale/fr/`."""
        found, problems = {}, []
        for name in locale_files(self._assets, ".po"):
            try:
                found[name] = language_code(name.split("/")[1].casefold().removesuffix(".po"))
            except GraftwoodError:
                message = 'its name is no language, so it is not used. Name it like "locale/fr.po".'
                problems.append(_warning(message, mod_of(name), self._assets.path(name)))
        self._tree.problems.find((Locale, "names"), problems)
        return found

    def _phrases(self) -> Phrases:
        language = self.language
        if self._known[0] != (self._assets.version, language):
            fitting = [f for f in self._files().items() if f"{language}_".startswith(f"{f[1]}_")]
            phrases = self._read(dict(sorted(fitting, key=lambda file: len(file[1]))))
            self._known = (self._assets.version, language), phrases
        return self._known[1]

    def _read(self, files: dict[str, str]) -> Phrases:
        phrases, problems = Phrases(), []
        for name, code in files.items():
            place = self._assets.path(name), code, mod_of(name)
            if read := self._assets.load(name, _read_phrases, *place):
                phrases |= read[0]
                problems += read[1]
        self._tree.problems.find(Locale, problems)
        return phrases
