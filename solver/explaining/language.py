"""Hints are in English until a host, such as the site, lends its translations.

The two functions have gettext's names so that its tools collect their messages.
"""

from gettext import NullTranslations
from typing import Protocol


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_translations: Translations = NullTranslations()


def use(translations: Translations) -> None:
    global _translations
    _translations = translations


def gettext(message: str, /, **values: object) -> str:
    return _translations.gettext(message).format_map(values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    return _translations.ngettext(singular, plural, count).format(count=count, **values)
