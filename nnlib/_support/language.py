"""The language of messages, figure labels and controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ja")
_current = "en"


def use_language(language: str) -> None:
    """Speak `language` from now on."""
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}.")
    _current = language


def current_language() -> str:
    return _current


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Speak `language` for a while."""
    before = _current
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


@cache
def _catalogue(language: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with (Path(__file__).parent / "locale" / f"{language}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file)}


def _(text: str, /, **values: object) -> str:
    """Translate `text` and fill in its {placeholders}."""
    if _current != "en":
        text = _catalogue(_current).get(text) or text
    return text.format(**values) if values else text


def N_(text: str) -> str:
    """Mark `text` for the catalogue; `_` translates it when it is shown."""
    return text
