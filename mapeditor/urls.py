from django.urls import URLPattern

app_name = "mapeditor"
urlpatterns: list[URLPattern] = []
