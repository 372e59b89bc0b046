"""The bounds of a world's timer, with times in seconds."""

LONGEST_INTERVAL = 7 * 24 * 3600
# A turn that is later than this was missed, and is not made up.
LONGEST_DELAY = 60
# After this many turns on an empty stage a timer rests, so that a forgotten one does not write reports for ever.
EMPTY_TURNS_BEFORE_REST = 1000
