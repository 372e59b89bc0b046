"""The parts that every API route is built from."""
