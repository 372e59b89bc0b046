from django.urls import path

from club.api.me import MeViewSet
from club.api.tables import MyTablesViewSet
from club.pages import classroom, links, people, rosters
from core.api.routes import route

app_name = "club"
urlpatterns = [
    route("api/me", MeViewSet.as_view({"get": "retrieve"})),
    route("api/me/tables", MyTablesViewSet.as_view({"get": "index"})),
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
