from django.db import models
from django.utils import timezone


class SolverJob(models.Model):
    """A question too slow for a web request, and the queue's answer. Kept for a day."""

    key = models.CharField(max_length=64, primary_key=True)  # a hash of the question
    question = models.JSONField()
    answer = models.JSONField(null=True, blank=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
