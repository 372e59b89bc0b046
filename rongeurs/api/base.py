from typing import Any

from rest_framework.request import Request

from core.api.views import ApiViewSet
from rongeurs.services import worlds


class WorldRoutesViewSet(ApiViewSet):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # The URLconf gives None as the slug of a bare route, such as `/turn`.
        if kwargs.get("slug", "") is None:
            self.kwargs["slug"] = getattr(request._request, "key_team_slug", None) or self.choose_bare_world()

    def choose_bare_world(self) -> str:
        return worlds.prepare_served_world()
