"""Backups: one zip file that holds every table, in a form that either database can take back."""

from core.backups.restoring import restore
from core.backups.saving import save

__all__ = ["restore", "save"]
