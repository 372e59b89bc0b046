"""The club's admin pages. Importing a module registers its pages."""

from club.admin import teams

__all__ = ["teams"]
