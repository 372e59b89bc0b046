"""The pages under /mastermind/. A template gets `selectors.view`, never a `Game`: it cannot show a hidden code."""
