from django.urls import path

from games.challenges import views

urlpatterns = [
    path("daily/", views.TodayView.as_view()),
    path("daily/<str:day>/", views.DayView.as_view()),
    path("challenges/<str:challenge_id>/", views.ChallengeView.as_view()),
    path("challenges/<str:challenge_id>/field/", views.FieldView.as_view()),
    path("challenges/<str:challenge_id>/rematch/", views.RematchView.as_view()),
    path("challenges/<str:challenge_id>/withdraw/", views.WithdrawView.as_view()),
    path("challenges/<str:challenge_id>/positions/", views.SolutionView.as_view()),
    path("challenges/<str:challenge_id>/house/<str:level>/", views.HouseGameView.as_view()),
    path("challenges/<str:challenge_id>/retry/", views.RetryView.as_view()),
    path("challenges/", views.ChallengesView.as_view()),
]
