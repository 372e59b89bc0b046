"""The club's admin pages. Importing a module registers its pages."""

from club.admin import competition, tables, teams

__all__ = ["competition", "tables", "teams"]
