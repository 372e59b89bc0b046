"""What a turn reports. An event holds names, not characters, so that it outlives them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    ENTERED = "entered"
    ADDITION_IGNORED = "additionIgnored"
    ELIMINATED = "eliminated"
    SIGNED = "signed"
    AGENT_LOST = "agentLost"
    CONTACT_MADE = "contactMade"
    CONTACT_REFUSED = "contactRefused"
    CONTACT_IGNORED = "contactIgnored"

    MOVIE_ENTERED = "movieEntered"
    MOVIE_IGNORED = "movieIgnored"
    AUDITIONS = "auditions"
    CAST = "cast"
    MOVIE_LEFT = "movieLeft"
    RELEASED = "released"
    PROMOTION_USED = "promotionUsed"
    BOX_OFFICE = "boxOffice"
    EARNED = "earned"
    NO_BONUS = "noBonus"
    FEE_PAID = "feePaid"
    ACTION_TAKEN = "actionTaken"
    ACTION_FAILED = "actionFailed"
    ACTION_IGNORED = "actionIgnored"
    SUED = "sued"
    LAWYER_HIRED = "lawyerHired"
    NO_LAWYER = "noLawyer"
    LAWYER_LOST = "lawyerLost"
    LAWSUIT_SETTLED = "lawsuitSettled"
    LAWYER_RELEASED = "lawyerReleased"


class Reason(StrEnum):
    NAME_TAKEN = "nameTaken"
    LOW_REPUTATION = "lowReputation"
    FEW_FOLLOWERS = "fewFollowers"
    NO_MONEY = "noMoney"
    ELIMINATED = "eliminated"

    ONLY_OFFER = "onlyOffer"
    NEAREST_INITIAL = "nearestInitial"
    BEST_REPUTATION = "bestReputation"
    DRAWN = "drawn"

    SAME_CHARACTER = "sameCharacter"
    NOT_IN_PLAY = "notInPlay"
    NOT_ON_RATTEDIN = "notOnRattedIn"
    ALREADY_CONTACTS = "alreadyContacts"

    TITLE_TAKEN = "titleTaken"
    ONE_MOVIE_A_TURN = "oneMovieATurn"
    TOO_FEW_CANDIDATES = "tooFewCandidates"
    BEST_VALUE = "bestValue"
    LOWEST_SALARY = "lowestSalary"
    SALARY = "salary"
    BONUS = "bonus"
    COMMISSION = "commission"
    AGENT_FEE = "agentFee"
    LAWYER_FEE = "lawyerFee"

    SAME_SENDER = "sameSender"
    SAME_TARGET = "sameTarget"
    NO_TARGET = "noTarget"
    NOT_ON_HAMSTAGRAM = "notOnHamstagram"
    SPREAD_RUMOUR = "spreadRumour"
    OUT_OF_WORK = "outOfWork"
    SUED = "sued"
    NO_AGENT = "noAgent"
    NONE_FREE = "noneFree"


class Event(NamedTuple):
    """`name` is the character or the movie that it is about, and `other` the second party, if there is one."""

    kind: Kind
    name: str
    other: str = ""
    reason: str = ""
    details: Mapping[str, object] = {}
