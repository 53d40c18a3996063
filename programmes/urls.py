from django.urls import URLPattern

PROGRAMMES = "o/<slug:organisation>/programmes/"
PROGRAMME = f"{PROGRAMMES}<uuid:programme_id>/"

urlpatterns: list[URLPattern] = []
