"""The pages under /mastermind/. Templates get a `GameView`, never a `Game`, so they cannot show a hidden code."""
