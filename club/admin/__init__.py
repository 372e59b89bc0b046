"""The club's admin pages. Importing a module registers its pages."""

from club.admin import tables, teams

__all__ = ["tables", "teams"]
