"""Adds each listed file to a pack, and carries on past a bad one."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from catalog import intake
from catalog.errors import Refusal
from catalog.importing import manifest
from catalog.importing.entries import Entry
from catalog.models import Pack, SourceImage

NO_LICENCE = "Licence not stated"
NOTES = ("readme", "licence", "license", "copying")
MOST_WATCHED = 50  # an editor waits for this many, so they go ahead of the starter packs


@dataclass(frozen=True)
class Outcome:
    name: str
    source: SourceImage | None = None
    created: bool = False
    error: str = ""


def import_entries(
    entries: Sequence[Entry], *, pack: Pack, licence: str, creator: str = "", origin: str = ""
) -> Iterator[Outcome]:
    """A manifest overrides the credit given here. A broken one is refused before any import."""
    listed = _listed_details(entries)
    credit = {"licence": licence or NO_LICENCE, "creator": creator, "origin": origin}
    for entry in entries:
        key = manifest.key_of(entry.name)
        if key not in listed and len(entries) > 1 and _is_paperwork(entry):
            continue
        details = {"title": intake.title_from(entry.name)} | credit | listed.pop(key, {})
        try:
            source, created = intake.add_picture(
                entry.read(),
                pack=pack,
                title=details["title"],
                licence=details["licence"],
                creator=details["creator"],
                origin=details["origin"],
                file_name=posixpath.basename(entry.name),
                bulk=len(entries) > MOST_WATCHED,
            )
        except Refusal as refusal:
            yield Outcome(entry.name, error=str(refusal))
        else:
            yield Outcome(entry.name, source, created)
    for key in listed:
        yield Outcome(key, error=_("The manifest lists it, but there is no such file."))


def _listed_details(entries: Sequence[Entry]) -> dict[str, dict[str, str]]:
    """A manifest names files from its own folder."""
    return {
        manifest.key_of(posixpath.join(posixpath.dirname(entry.name), key)): details
        for entry in entries
        if posixpath.basename(entry.name).lower() == manifest.NAME
        for key, details in manifest.read_manifest(entry.read()).items()
    }


def _is_paperwork(entry: Entry) -> bool:
    name = posixpath.basename(entry.name).lower()
    return name == manifest.NAME or name in NOTES or name.endswith((".txt", ".md"))
