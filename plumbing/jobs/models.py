from django.db import models


class Job(models.Model):
    """Some work on one row of another table. It is deleted once it is done."""

    queue = models.CharField(max_length=20)
    key = models.BigIntegerField(help_text="Of the row to work on.")
    queued_at = models.DateTimeField(help_text="Its place in the queue.")
    due_at = models.DateTimeField(help_text="Any worker may claim it from then on.")
    attempts = models.PositiveIntegerField(default=0)
    claim = models.UUIDField(null=True, help_text="Known to the worker that has it in hand.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["queue", "key"], name="one_job")]
        indexes = [models.Index(fields=["queue", "attempts", "queued_at"], name="job_order")]

    def __str__(self) -> str:
        return f"the {self.queue} job for row {self.key}"
