"""Takes pictures in and queues them. Nothing is decoded here: that is the converter's risk."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

import generator
from catalog import media
from catalog.errors import Refusal
from catalog.models import Pack, SourceImage
from catalog.queue import enqueue

CONVERT = "catalog.tasks.convert_image"


def add_picture(
    data: bytes,
    *,
    pack: Pack,
    title: str,
    licence: str,
    creator: str = "",
    origin: str = "",
    file_name: str = "",
    sizes: Sequence[int] = (),
    bulk: bool = False,
) -> tuple[SourceImage, bool]:
    """Returns the picture, and whether it is new. `bulk` work waits behind everything else."""
    if not data:
        raise Refusal(_("The file is empty."))
    check_size(len(data))
    digest = media.digest_of(data)
    if known := _with_digest(digest):
        return known, False
    source = SourceImage(
        pack=pack,
        title=one_line(title),
        licence=one_line(licence),
        creator=one_line(creator),
        origin=origin.strip(),
        file_name=one_line(file_name)[-255:],
        digest=digest,
        sizes=_checked_sizes(sizes),
    )
    try:
        source.clean_fields(exclude=["pack"])
    except ValidationError as error:
        faults = (f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items())
        raise Refusal(" ".join(faults)) from None
    source.file = media.store("sources", data)
    try:
        with transaction.atomic():
            source.save()
            enqueue(CONVERT, source.pk, bulk=bulk)
    except IntegrityError:
        if known := _with_digest(digest):  # someone else added it meanwhile
            return known, False
        raise
    return source, True


def regenerate(
    source: SourceImage,
    *,
    sizes: Sequence[int] = (),
    crop: Sequence[float] | None = None,
    force: bool = False,
) -> None:
    """Convert again. Candidates that someone has reviewed or edited are kept."""
    if not source.file:
        raise Refusal(_("This entry has no picture to convert."))
    if crop and not (
        len(crop) == 4 and 0 <= crop[0] < crop[2] <= 1 and 0 <= crop[1] < crop[3] <= 1
    ):
        raise Refusal(_("The crop must be a box inside the picture."))
    with transaction.atomic():
        SourceImage.objects.filter(pk=source.pk).update(
            sizes=_checked_sizes(sizes),
            crop=list(crop or ()),
            force=force,
            state=SourceImage.State.QUEUED,
            attempts=0,
            error="",
        )
        enqueue(CONVERT, source.pk)
    source.refresh_from_db()


def pack_named(name: str) -> Pack:
    name = one_line(name)[:80]
    slug = slugify(name, allow_unicode=True)[:80]
    if not slug:
        raise Refusal(_("A pack's name needs a letter or a digit."))
    named = Pack.objects.filter(name=name).first()
    return named or Pack.objects.get_or_create(slug=slug, defaults={"name": name})[0]


def title_from(file_name: str) -> str:
    words = one_line(re.sub(r"[-_]", " ", PurePosixPath(file_name).stem))[:100]
    return words[:1].upper() + words[1:] or _("Untitled")


def one_line(text: str) -> str:
    """Without control characters, or the stand-ins for undecodable bytes in a file's name."""
    kept = (" " if unicodedata.category(letter) in {"Cc", "Cs"} else letter for letter in text)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def check_size(size: int) -> None:
    if size > generator.MAX_BYTES:
        limit = round(generator.MAX_BYTES / 2**20)
        raise Refusal(_("The file is larger than the limit of %d MB.") % limit)


def _checked_sizes(sizes: Sequence[int]) -> list[int]:
    if not all(generator.MIN_SIZE <= size <= generator.MAX_SIZE for size in sizes):
        limits = {"least": generator.MIN_SIZE, "most": generator.MAX_SIZE}
        raise Refusal(_("A size must be from %(least)d to %(most)d.") % limits)
    return sorted(set(sizes))


def _with_digest(digest: str) -> SourceImage | None:
    # The exclusion lets the database use the partial unique index.
    return SourceImage.objects.exclude(digest="").filter(digest=digest).first()
