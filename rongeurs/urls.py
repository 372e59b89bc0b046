from django.urls import URLPattern

app_name = "rongeurs"
urlpatterns: list[URLPattern] = []
