"""Work that nobody asked for just now. An app's own rows say what is due, so nothing is lost with a process."""
