from django.db import models

from sessions.models import Workshop


class StoredResults(models.Model):
    """Written only by `reports.results`. `reports.figures.record` has the record's type."""

    workshop = models.OneToOneField(Workshop, models.CASCADE, primary_key=True, related_name="results")
    format = models.PositiveSmallIntegerField()
    revision = models.PositiveIntegerField()  # it grows whenever the record changes
    is_outdated = models.BooleanField(default=False)
    directory_digest = models.CharField(max_length=64)  # of the directory that it was counted with
    has_private_answers = models.BooleanField()  # even if all their counts are withheld
    record = models.JSONField()
    scores = models.JSONField(null=True)  # the record without its wording: `reports.figures.scores`

    def __str__(self) -> str:
        return f"results of {self.pk}, revision {self.revision}"
