"""The club's admin pages. Importing a module registers its pages."""
