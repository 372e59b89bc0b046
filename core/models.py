"""What the games' tables have in common, and the stored answers behind `Idempotency-Key`."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.db import rows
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
    """Something that is read with an `ETag`."""

    version = models.PositiveIntegerField(_("version"), default=1)
    modified = models.DateTimeField(_("modified"), default=timezone.now)

    class Meta:
        abstract = True

    @property
    def etag(self) -> str:
        return make_etag(self.pk, self.version, self.modified)

    def require_version(self, expected: Versions = ANY_VERSION) -> None:
        require_version(self.etag, expected)

    def save_changes(self, *fields: str) -> None:
        """Save these fields as a new version. The caller holds the row's lock."""
        self.version += 1
        self.modified = timezone.now()
        rows.update(self, *fields, "version", "modified")


class StoredAnswer(models.Model):
    key = models.CharField(max_length=64, primary_key=True, help_text="A hash of the account, the seat and the key.")
    request = models.CharField(max_length=64, help_text="A hash of the method, the path and the body.")
    status = models.PositiveSmallIntegerField(default=0)
    body = models.TextField(blank=True)
    etag = models.CharField(max_length=100, blank=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
