from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from core.api.views import ApiViewSet
from rongeurs import access
from rongeurs.services import worlds


class WorldRoutesViewSet(ApiViewSet):
    team_id: int | None = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # The URLconf gives None as the slug of a bare route, such as `/turn`.
        if kwargs.get("slug", "") is None:
            self.kwargs["slug"] = getattr(request._request, "key_team_slug", None) or self.choose_bare_world()
        if "slug" in self.kwargs:
            self.team_id = access.require_access(self.caller, self.kwargs["slug"])

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        access.note_write(request, response, self.team_id)
        return super().finalize_response(request, response, *args, **kwargs)

    def choose_bare_world(self) -> str:
        return worlds.prepare_served_world()
