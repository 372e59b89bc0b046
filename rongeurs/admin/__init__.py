"""The operator's view of Rongeurs. Importing these modules registers their pages."""

from rongeurs.admin import careers, characters, reports, worlds

__all__ = ["careers", "characters", "reports", "worlds"]
