from django.urls import path

from club.api.challenges import ChallengeViewSet
from club.api.me import MeViewSet
from club.api.ratings import RatingViewSet
from club.api.tables import MyTablesViewSet
from club.api.tournaments import TournamentViewSet
from club.pages import challenges, classroom, competition, ladders, links, people, rosters, tournaments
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
    path("club/", competition.entrance, name="entrance"),
    path("club/<str:game>/ladder/", ladders.ladder_page, name="ladder"),
    path("club/<str:game>/players/<int:id>/", ladders.record_page, name="record"),
    path("club/<str:game>/challenges/", challenges.page, name="challenges"),
    path("club/<str:game>/challenges/new/", challenges.create, name="challenge"),
    path("club/challenges/<int:id>/accept/", challenges.accept, name="accept-challenge"),
    path("club/challenges/<int:id>/decline/", challenges.decline, name="decline-challenge"),
    path("club/challenges/<int:id>/withdraw/", challenges.withdraw, name="withdraw-challenge"),
    path("club/<str:game>/tournaments/", tournaments.list_page, name="tournaments"),
    path("club/<str:game>/tournaments/new/", tournaments.create, name="create-tournament"),
    path("club/<str:game>/tournaments/<int:id>/delete/", tournaments.delete, name="delete-tournament"),
    path("tournaments/<int:id>/", tournaments.page, name="tournament"),
    path("tournaments/<int:id>/next/", tournaments.next_game, name="next-game"),
    path("tournaments/<int:id>/join/", tournaments.join, name="join-tournament"),
    path("tournaments/<int:id>/leave/", tournaments.leave, name="leave-tournament"),
    path("tournaments/<int:id>/start/", tournaments.start, name="start-tournament"),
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
