"""The club's pages, and the form fields that the games' pages share."""
