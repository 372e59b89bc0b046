"""What one account, team or guest may ask and store, under protected access."""
