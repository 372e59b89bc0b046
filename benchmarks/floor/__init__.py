"""Bare DRF views, served beside the product's own by the same server, with the same settings."""
