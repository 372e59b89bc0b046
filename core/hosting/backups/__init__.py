"""Backups: one zip file that holds every table, in a form that either database can take back."""

from core.hosting.backups.restoring import restore
from core.hosting.backups.saving import save
from core.hosting.backups.tables import list_foreign_tables

__all__ = ["list_foreign_tables", "restore", "save"]
