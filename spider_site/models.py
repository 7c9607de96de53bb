"""The rows by which the site knows that it is well."""

from django.db import models


class Heartbeat(models.Model):
    """When a worker of this name, on any machine, was last doing its work."""

    worker = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker


class ProbeWrite(models.Model):
    """The one row that a health check writes."""

    filler = models.BinaryField()

    def __str__(self) -> str:
        return "Probe write"
