"""The released name of `python -m jaipur.training`."""

from jaipur.training.__main__ import main

if __name__ == "__main__":
    main()
