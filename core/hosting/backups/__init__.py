"""Backups: one zip file that holds every table, in a form that either database can take back."""

from core.hosting.backups.restoring import restore
from core.hosting.backups.saving import save

__all__ = ["restore", "save"]
