"""Accounts: who is asking, what they may reach, and making new ones."""

from core.deprecation import keep_old_names

keep_old_names(__name__, add_users="core.accounts.users:add_users")
