"""The rules, stated as plainly and slowly as they are written: one character at a time, everyone against everyone.

The tests hold the fast turn to this statement, and the grader holds students' servers to it. It shares nothing with the
fast turn but the drawing of lots.
"""

from rongeurs.rules.reference.career import CareerGame
from rongeurs.rules.reference.classic import Character, ClassicGame, View
from rongeurs.rules.reference.readings import Dispute, MoviesTime, OffersTime, Reading, Topic

__all__ = ["CareerGame", "Character", "ClassicGame", "Dispute", "MoviesTime", "OffersTime", "Reading", "Topic", "View"]
