"""The characters that most career scenarios use, and the source that their stories cite."""

from core.plain.phrases import Phrase
from grader.specs.rongeurs import api
from grader.specs.rongeurs.referee import Ruleset
from grader.specs.rongeurs.steps import add_actor, add_agent, add_lawyer
from rongeurs.rules.reference import CareerGame, MoviesTime, Reading
from rongeurs.rules.requests import Proposal

CAREER = Ruleset(
    CareerGame,
    [Reading(movies=movies, pays_bonuses=pays) for pays in (True, False) for movies in MoviesTime],
    api.CAREER_FIELDS,
)
HUGO, IRIS, JADE = add_actor("Hugo", 300), add_actor("Iris", 450), add_actor("Jade", 700)
CARLA, ZOE = add_agent("Carla", 30), add_agent("Zoe", 7)
REMI, SAM, THEO, VIC = add_lawyer("Remi", 45), add_lawyer("Sam", 20), add_lawyer("Theo", 8), add_lawyer("Vic", 3)
SAWDUST, WHEEL = Proposal("Sawdust", "B"), Proposal("Wheel", "B")

TURN_RULES = Phrase("The career rules: “A turn”.")
MOVIE_RULES = Phrase("The career rules: “Movies”.")
ACTION_RULES = Phrase("The career rules: “Actions”.")
LAWSUIT_RULES = Phrase("The career rules: “Actions”, on lawsuits.")
API_RULES = Phrase("The career rules: “API”.")
