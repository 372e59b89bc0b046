"""What API routes and pages share: the checks on every request, and the responses to errors."""
