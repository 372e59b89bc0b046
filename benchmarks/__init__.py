"""Benchmarks. Each module with a `measure()` that yields figures is run by `python -m benchmarks [NAME...]`."""
