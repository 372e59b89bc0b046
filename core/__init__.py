"""What the games share: errors, transactions, access, the page shell and the hosting commands."""
