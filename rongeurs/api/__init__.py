"""The routes of Rongeurs. Without a slug, they address the world `default`."""
