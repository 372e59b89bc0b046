"""The admin site, and the base of each game's admin pages."""

from core.admin.actions import service_action
from core.admin.base import InspectAdmin

__all__ = ["InspectAdmin", "service_action"]
