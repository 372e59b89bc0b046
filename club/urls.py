from django.urls import path

from club.api.challenges import ChallengeViewSet
from club.api.me import MeViewSet
from club.api.ratings import RatingViewSet
from club.api.tables import MyTablesViewSet
from club.api.tournaments import TournamentViewSet
from club.pages import classroom, links, people, rosters
from core.api.routes import route

app_name = "club"
urlpatterns = [
    route("api/me", MeViewSet.as_view({"get": "retrieve"})),
    route("api/me/tables", MyTablesViewSet.as_view({"get": "index"})),
    route("api/ratings/<str:game>", RatingViewSet.as_view({"get": "index"})),
    route("api/ratings/<str:game>/<int:id>", RatingViewSet.as_view({"get": "retrieve"})),
    route("api/challenges", ChallengeViewSet.as_view({"get": "index", "post": "create"})),
    route("api/challenges/<int:id>", ChallengeViewSet.as_view({"delete": "destroy"})),
    route("api/challenges/<int:id>/accept", ChallengeViewSet.as_view({"post": "accept"})),
    route("api/challenges/<int:id>/decline", ChallengeViewSet.as_view({"post": "decline"})),
    route("api/tournaments", TournamentViewSet.as_view({"get": "index", "post": "create"})),
    route("api/tournaments/<int:id>", TournamentViewSet.as_view({"get": "retrieve", "delete": "destroy"})),
    route("api/tournaments/<int:id>/join", TournamentViewSet.as_view({"post": "join"})),
    route("api/tournaments/<int:id>/leave", TournamentViewSet.as_view({"post": "leave"})),
    route("api/tournaments/<int:id>/start", TournamentViewSet.as_view({"post": "start"})),
    path("class/", classroom.class_page, name="class"),
    path("class/teams/", classroom.create_team, name="create-team"),
    path("class/teams/<str:slug>/address/", classroom.replace_address, name="replace-address"),
    path("class/links/", classroom.create_link, name="create-link"),
    path("class/links/<int:link_id>/revoke/", classroom.revoke_link, name="revoke-link"),
    path("class/people/<int:account_id>/", people.person_page, name="person"),
    path("class/people/<int:account_id>/move/", people.move, name="move"),
    path("class/people/<int:account_id>/password-link/", people.make_password_link, name="password-link"),
    path("class/import/", rosters.import_page, name="import"),
    path("class/import/preview/", rosters.preview, name="preview"),
    path("class/import/confirm/", rosters.confirm, name="confirm"),
    path("sign-up/", links.sign_up, name="sign-up"),
    path("set-password/", links.set_password, name="set-password"),
]
