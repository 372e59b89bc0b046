"""The steps of a turn. Each reads current rows, asks the rules, and writes in a few statements a batch."""
