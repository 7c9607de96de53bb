from django.urls import path

from games.ladder import views

urlpatterns = [
    path("ladder/", views.LadderView.as_view()),
    path("games/<str:game_id>/ladder/", views.BoutView.as_view()),
    path("games/<str:game_id>/house/<str:level>/", views.BoutHouseView.as_view()),
]
