"""Accounts: who is asking, what they may reach, and making new ones."""
