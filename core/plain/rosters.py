"""What the grader's roster and the roster of accounts have in common."""

import unicodedata

MAX_STUDENTS = 1000
NAME_TITLES = (
    *("name", "nom", "full name", "nom complet", "student name", "nom de l’étudiant", "student", "étudiant"),
    *("étudiante", "élève", "last name", "surname", "nom de famille"),
)
FIRST_NAME_TITLES = ("first name", "prénom", "given name")


def join_name(*parts: str) -> str:
    return unicodedata.normalize("NFC", " ".join(" ".join(parts).split()))
