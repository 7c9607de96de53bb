from django.urls import path

from games.challenges import views

urlpatterns = [
    path("daily/", views.TodayView.as_view()),
    path("daily/<str:day>/", views.DayView.as_view()),
    path("challenges/<str:challenge_id>/", views.ChallengeView.as_view()),
    path("challenges/<str:challenge_id>/play/", views.PlayView.as_view()),
    path("challenges/<str:challenge_id>/leaderboard/", views.LeaderboardView.as_view()),
]
