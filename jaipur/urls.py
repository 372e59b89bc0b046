from django.urls import URLPattern

app_name = "jaipur"
urlpatterns: list[URLPattern] = []
