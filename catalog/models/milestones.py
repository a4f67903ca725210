from datetime import datetime

from django.db import models
from django.utils import timezone


class Milestone(models.Model):
    """When something last happened on this site, such as the queue's heartbeat."""

    name = models.CharField(max_length=50, primary_key=True)
    reached_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def reach(cls, name: str) -> None:
        Milestone.objects.bulk_create(
            [Milestone(name=name, reached_at=timezone.now())],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["reached_at"],
        )

    @classmethod
    def last(cls, name: str) -> datetime | None:
        return cls.objects.filter(name=name).values_list("reached_at", flat=True).first()
