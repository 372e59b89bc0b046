from django.db import models


class Row(models.Model):
    count = models.IntegerField(default=0)

    def __str__(self) -> str:
        return str(self.pk)


class Entry(models.Model):
    row = models.ForeignKey(Row, models.CASCADE)
    count = models.IntegerField()

    def __str__(self) -> str:
        return str(self.pk)
