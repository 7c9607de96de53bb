from django.urls import path

from frontend.views import following, my_data, privacy, profile

urlpatterns = [
    path("players/<username>/", profile.profile, name="profile"),
    path("players/<username>/follow/", following.follow, name="follow"),
    path("players/<username>/unfollow/", following.unfollow, name="unfollow"),
    path("following/", following.following, name="following"),
    path("accounts/data/", my_data.my_data, name="my-data"),
    path("accounts/data/tokens/<token_id>/revoke/", my_data.revoke_token, name="revoke-token"),
    path("accounts/data/delete/", my_data.delete, name="delete-account"),
    path("privacy/", privacy.privacy, name="privacy"),
]
