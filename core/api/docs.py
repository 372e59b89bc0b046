"""The schema, and the page to browse it."""

from typing import Any

from django.http import Http404
from drf_spectacular import views
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request


class _JsonUnlessAsked(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except (Http404, NotAcceptable):
            return renderers[0], renderers[0].media_type


class SchemaView(views.SpectacularAPIView):
    """The schema is JSON, or YAML with `?format=yaml`."""

    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]
    content_negotiation_class = _JsonUnlessAsked


class DocsView(views.SpectacularSwaggerSplitView):
    template_name = "core/api_docs.html"
    url_name = "schema"
