"""The asynchronous front of `serve`. It does all the waiting, so that a thread gets only work that it can finish."""
