"""The routes that an editor calls on a map that need not be stored."""

from rest_framework.request import Request
from rest_framework.response import Response

from core.api.parsers import read_json_object
from core.api.schema import operation
from core.api.views import ApiViewSet
from mapeditor import rules, selectors
from mapeditor.api import examples
from mapeditor.shapes import Import, Painted, Report, SentMap, Stroke

MALFORMED = {400: ["MALFORMED"]}


class ToolViewSet(ApiViewSet):
    @operation(
        "Report on a map", body=SentMap, answers={200: Report}, body_example=examples.SENT_MAP, example=examples.REPORT
    )
    def report(self, request: Request) -> Response:
        """The report gives each broken rule with its cells, and how fair the map is. Nothing is stored."""
        return Response(selectors.build_report(read_json_object(request)))

    @operation(
        "Paint cells of a grid",
        body=Stroke,
        answers={200: Painted},
        errors=MALFORMED,
        body_example=examples.STROKE,
        example=examples.PAINTED,
    )
    def paint(self, request: Request) -> Response:
        """The answer has the painted cells, and the neighbours whose image changed. Nothing is stored."""
        body = read_json_object(request)
        grid, _ = rules.read_grid(body.get("grid"))
        changes = rules.read_changes(body.get("changes"), grid)
        return Response({"cells": rules.write_painted(*rules.paint(grid, changes))})

    @operation("Read a map from a file", body=bytes, answers={200: Import}, errors=MALFORMED, example=examples.IMPORT)
    def read_file(self, request: Request) -> Response:
        """The body is our JSON, a Tiled map in TMX or TMJ, or a zip that holds one. Nothing is stored."""
        return Response(selectors.read_import(request.body))
