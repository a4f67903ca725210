"""Sorts what an editor uploads into pictures and puzzle files, loose or in a zip."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from time import monotonic
from typing import IO

from django.utils.translation import gettext as _

from catalog import intake, puzzle_files
from catalog.errors import Refusal
from catalog.importing import Outcome, import_entries
from catalog.importing.entries import Entry, is_zip, read_file, zip_entries
from catalog.models import Pack

SOLVING_SECONDS = 2.0  # for all the puzzle files of one request


@dataclass(frozen=True)
class Delivery:
    pack: Pack
    title: str  # empty, to name each after its file
    licence: str
    creator: str
    origin: str
    began: float = field(default_factory=monotonic)

    def take(self, file: IO[bytes], name: str) -> Iterator[Outcome]:
        name = intake.one_line(name)
        try:
            if is_zip(file):
                yield from self._take_zip(zip_entries(file))
            elif puzzle_files.is_puzzle_file(name, data := read_file(file)):
                yield from self._take_puzzles(data, name, self.title)
            else:
                yield self._take_picture(data, name)
        except Refusal as refusal:
            yield Outcome(name, error=str(refusal))

    def _take_picture(self, data: bytes, name: str) -> Outcome:
        source, created = intake.add_picture(
            data,
            pack=self.pack,
            title=self.title or intake.title_from(name),
            licence=self.licence,
            creator=self.creator,
            origin=self.origin,
            file_name=name,
        )
        return Outcome(name, source, created)

    def _take_zip(self, entries: list[Entry]) -> Iterator[Outcome]:
        if not entries:
            raise Refusal(_("The zip has no files in it."))
        puzzles = {entry for entry in entries if entry.name.lower().endswith(puzzle_files.SUFFIXES)}
        pictures = [entry for entry in entries if entry not in puzzles]
        yield from import_entries(
            pictures, pack=self.pack, licence=self.licence, creator=self.creator, origin=self.origin
        )
        for entry in sorted(puzzles, key=lambda entry: entry.name):
            try:
                yield from self._take_puzzles(entry.read(), intake.one_line(entry.name), "")
            except Refusal as refusal:
                yield Outcome(entry.name, error=str(refusal))

    def _take_puzzles(self, data: bytes, name: str, title: str) -> Iterator[Outcome]:
        return puzzle_files.import_puzzles(
            data,
            name,
            pack=self.pack,
            title=title,
            licence=self.licence,
            creator=self.creator,
            origin=self.origin,
            seconds=self.began + SOLVING_SECONDS - monotonic(),
        )
