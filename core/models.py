"""What the games' tables have in common, and the stored answers behind `Idempotency-Key`."""

import json
from collections.abc import Collection
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.db import rows
from core.db.stored_texts import StoredTextField
from core.live.changes import announce, get_topic
from core.live.tags import ETag
from core.plain.versions import ANY_VERSION, Versions, make_etag, require_version


class Owned(models.Model):
    """Something that an account made. It outlives the account, and then belongs to staff."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("creator")
    )
    created = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        abstract = True


class Versioned(models.Model):
    """Something that is read with an `ETag`. Saving or deleting it wakes the requests that wait for it."""

    version = models.PositiveIntegerField(_("version"), default=1)
    modified = models.DateTimeField(_("modified"), default=timezone.now)

    class Meta:
        abstract = True

    @property
    def etag(self) -> ETag:
        return ETag(make_etag(self.pk, self.version, self.modified), [get_topic(type(self), self.pk)])

    def list_topics(self) -> list[str]:
        """Return what a change of this row announces."""
        return [get_topic(type(self), self.pk), get_topic(type(self))]

    def require_version(self, expected: Versions = ANY_VERSION) -> None:
        require_version(self.etag, expected)

    def save_changes(self, *fields: str) -> None:
        """Save these fields as a new version. The caller holds the row's lock."""
        self.version += 1
        self.modified = timezone.now()
        rows.update(self, *fields, "version", "modified")
        announce(*self.list_topics())


def announce_row(instance: Versioned, **details: object) -> None:
    """Receive the signals of every `Versioned` model, which a queryset's `delete` and a cascade send too."""
    announce(*instance.list_topics())


class StoredText(models.Model):
    """The text behind any number of `StoredTextField`s."""

    digest = models.CharField(max_length=64, primary_key=True)
    text = models.TextField()

    def __str__(self) -> str:
        return self.digest


class StoredAnswer(models.Model):
    # In the table, this stands where `body` has the picture. The rest of a body is ASCII.
    PICTURE_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"

    key = models.CharField(max_length=64, primary_key=True, help_text="A hash of the account, the seat and the key.")
    request = models.CharField(max_length=64, help_text="A hash of the method, the path and the body.")
    status = models.PositiveSmallIntegerField(default=0)
    body = models.TextField(blank=True)
    etag = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)
    picture = StoredTextField(null=True)

    class Meta:
        indexes = [models.Index(fields=["picture"], name="core_answer_by_picture")]

    def __str__(self) -> str:
        return self.key

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        answer = super().from_db(db, field_names, values)
        if cls.PICTURE_MARK in vars(answer).get("body", ""):
            answer.body = answer.body.replace(cls.PICTURE_MARK, json.dumps(answer.picture))
        return answer
