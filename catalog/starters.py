"""Gives a new install something to review."""

from itertools import chain, zip_longest

import generator
from catalog import intake, media
from catalog.models import Milestone

QUEUED = "starters queued"


def queue_once() -> int:
    """Returns how many pictures were queued. One that an editor deletes does not come back."""
    if Milestone.last(QUEUED):
        return 0
    themes = [
        [(pack, picture) for picture in theme.pictures]
        for theme in generator.starter_packs()
        for pack in [intake.pack_named(theme.name)]
    ]
    queued = 0
    # One from each theme in turn, so that the first to be ready are varied.
    for pack, picture in filter(None, chain.from_iterable(zip_longest(*themes))):
        queued += intake.add_picture(
            picture.path.read_bytes(),
            pack=pack,
            title=picture.title,
            licence=picture.licence,
            creator=picture.creator,
            origin=picture.origin,
            file_name=picture.path.name,
            bulk=True,
        )[1]
    Milestone.reach(QUEUED)
    return queued


def digests() -> list[str]:
    themes = generator.starter_packs()
    return [media.digest_of(each.path.read_bytes()) for theme in themes for each in theme.pictures]
