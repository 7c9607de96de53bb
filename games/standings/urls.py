from django.urls import path

from games.standings import views

urlpatterns = [
    path("standings/", views.StandingsView.as_view()),
    path("archive/", views.ArchiveView.as_view()),
]
