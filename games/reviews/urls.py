from django.urls import path

from games.reviews import views

urlpatterns = [
    path("games/<str:game_id>/coaching/", views.CoachingView.as_view()),
    path("games/<str:game_id>/review/", views.ReviewView.as_view()),
    path("games/<str:game_id>/review/positions/", views.ReviewLineView.as_view()),
]
