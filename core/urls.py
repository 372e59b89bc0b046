from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.i18n import set_language

from core.api.docs import DocsView, SchemaView
from core.api.health import HealthViewSet
from core.api.routes import allow_team_keys, route
from core.pages import accounts, catalogs, home
from core.quotas.middleware import never_limited

urlpatterns = [
    *allow_team_keys([route("health", never_limited(HealthViewSet.as_view({"get": "retrieve"})), "health")]),
    route("api/schema", SchemaView.as_view(), "schema"),
    route("api/docs", DocsView.as_view(), "api-docs"),
    path("", home.page, name="home"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("logout/", never_limited(login_not_required(accounts.LogoutView.as_view())), name="logout"),
    path("session/", accounts.check_session, name="session"),
    path("account/", accounts.AccountView.as_view(), name="account"),
    path("account/token/", accounts.replace_token, name="replace-token"),
    path("language/", login_not_required(set_language), name="set-language"),
    path(
        "language/<str:language>.js", never_limited(login_not_required(catalogs.script_catalog)), name="script-catalog"
    ),
]
