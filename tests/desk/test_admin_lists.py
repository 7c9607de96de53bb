import re
from html import unescape

import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.models import Invite
from games.fairplay.actions import judging
from tests.desk.support import play_out, settle, strong_case

pytestmark = pytest.mark.sqlite


def test_every_filter_link_of_every_list_leads_to_a_list(make_api, dailies, clock):
    boss = make_api("boss", is_staff=True, is_superuser=True)
    # Django draws a filter only where there is a choice, so the rows differ.
    results = [play_out(daily, f"player{daily.suits}", ["deal", "undo"]) for daily in dailies]
    judging.judge(strong_case(results[0]), boss.user, "bar", "A bot.")
    Invite.objects.create()
    settle(clock)

    answers = {}
    for model in admin.site._registry:
        page = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        # Those with o= only sort.
        links = re.findall(r'href="(\?(?!o=)[^"]*)"', boss.get(page).text)
        answers |= {page + link: boss.get(page + link) for link in {"", *map(unescape, links)}}

    assert [link for link, answer in answers.items() if answer.status_code != 200] == []
    assert answers["/admin/challenges/challenge/?suits=2"].context["cl"].result_count == 1
