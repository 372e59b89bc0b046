"""Transactions, the SQLite backend and migrating."""
