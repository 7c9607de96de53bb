from django.urls import path

from games.fairplay import views

urlpatterns = [
    path("challenges/<str:challenge_id>/play/", views.PlayView.as_view()),
    path("games/<str:game_id>/report/", views.ReportView.as_view()),
    path("leagues/<str:league_id>/report/", views.LeagueReportView.as_view()),
    path("me/decisions/", views.DecisionsView.as_view()),
    path("me/decisions/<str:decision_id>/appeal/", views.AppealView.as_view()),
]
