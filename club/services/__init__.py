"""One function for each thing that a user can do, with one module for each subject."""
