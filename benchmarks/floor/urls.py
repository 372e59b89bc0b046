from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from benchmarks.floor.models import Entry, Row
from config.urls import urlpatterns as product
from core.api.routes import route


class RowView(APIView):
    def get(self, request: Request, id: int) -> Response:
        return Response({"id": id, "count": Row.objects.get(pk=id).count})

    def post(self, request: Request, id: int) -> Response:
        step = request.data["step"]
        with transaction.atomic():
            row = Row.objects.select_for_update().get(pk=id)
            row.count += step
            row.save()
            Entry.objects.create(row=row, count=row.count)
        return Response({"id": id, "count": row.count})


class ParseView(APIView):
    def post(self, request: Request) -> Response:
        return Response(len(request.data))


# First in the table, so that finding a route among the product's counts against the product.
urlpatterns = [route("floor/<int:id>", RowView.as_view()), route("floor/parse", ParseView.as_view()), *product]
