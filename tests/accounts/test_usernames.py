# ruff: noqa: RUF001

import pytest
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.models import User
from games.fairplay.actions.judging import reverse
from games.fairplay.actions.naming import derive_name
from tests.accounts.steps import (
    api_sign_up,
    api_token,
    is_logged_in,
    page_log_in,
    page_sign_up,
)
from tests.fairplay.support import make_reviewer
from tests.fairplay.test_upgrade import logged
from tests.support import PASSWORD, error_of

pytestmark = pytest.mark.sqlite

ALI_REZA = "\u0639\u0644\u06cc\N{ZERO WIDTH NON-JOINER}\u0631\u0636\u0627"
SHRIYANI = "\u0dc1\u0dca\N{ZERO WIDTH JOINER}\u0dbb\u0dd2\u0dba\u0dcf\u0db1\u0dd2"
UNJOINED = ALI_REZA.replace("\N{ZERO WIDTH NON-JOINER}", "")

IMITATIONS = [
    ("alice", "ALICE"),
    ("José", "JOSÉ"),
    ("José", "Jose\N{COMBINING ACUTE ACCENT}"),
    ("Straße", "STRASSE"),
    ("alice", "\N{CYRILLIC SMALL LETTER A}lice"),
    ("coco", "\N{CYRILLIC SMALL LETTER ES}\N{CYRILLIC SMALL LETTER O}" * 2),
    ("ABBA", "\u0391\u0392\u0392\u0391"),
    ("mark", "mar\N{CYRILLIC SMALL LETTER KA}"),
    ("alice", "\N{FULLWIDTH LATIN SMALL LETTER A}lice"),
    ("alice", "\N{MATHEMATICAL SANS-SERIF SMALL A}lice"),
    ("alice", "al\N{LATIN SMALL LETTER DOTLESS I}ce"),
    ("alice", "ali\N{COMBINING DOT ABOVE}ce"),
    ("José", "José\N{COMBINING ACUTE ACCENT}"),
    ("alice", "ali\N{ZERO WIDTH SPACE}ce"),
    ("alice", "alice\N{ZERO WIDTH JOINER}"),
    ("alice", "alice\N{HANGUL FILLER}"),
    ("alice", "alice\N{VARIATION SELECTOR-16}"),
    ("alice", "ali\N{COMBINING GRAPHEME JOINER}ce"),
    ("alice", "\N{RIGHT-TO-LEFT OVERRIDE}ecila"),
    ("alice", "AIice"),
    ("alice", "a1ice"),
    ("Ian", "lan"),
    ("Bob", "B0B"),
    ("sam", "sarn"),
    ("ipek", "İpek"),
    ("Işık", "ışık"),
    (UNJOINED, ALI_REZA),
    (ALI_REZA, UNJOINED.replace("\N{ARABIC LETTER FARSI YEH}", "\N{ARABIC LETTER YEH}")),
    ("力", "\N{KATAKANA LETTER KA}"),
]


@pytest.mark.parametrize(("original", "imitation"), IMITATIONS)
def test_a_name_cannot_be_imitated(original, imitation):
    assert api_sign_up(original).status_code == 201

    assert error_of(api_sign_up(imitation)) == (400, "invalid")
    assert "username" in page_sign_up(imitation).context["form"].errors
    assert User.objects.get().username == original


def test_ordinary_names_live_side_by_side(settings):
    settings.SPIDER_RATE_LIMITS = False
    names = [f"player{number}" for number in range(1, 101)]
    names += ["user_01", "user_10", "user.01", "user-01", "u_0a1f", "u_1a0f", "bill", "Bili"]
    names += ["José", "Jose", "田中", "田中たろう", "サトー", "민준", "Иван", "Ivan_Иван"]
    names += ["Νίκος", "प्रिया", "محمد", "שרה", "น้ำ", "Nguyễn", "Łukasz", "x", "a" * 40]
    names += [ALI_REZA, SHRIYANI, "محمد\u200cرضا", "র\u200d্যাব", "രാമന്\u200d"]

    assert [name for name in names if api_sign_up(name).status_code != 201] == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("<script>alert(1)</script>", "“<”"),
        ("ada lovelace", "space"),
        ("ada\nbob", "u+000a"),
        ("ada@example.org", "“@”"),
        ("..", "at least one letter"),
        ("a" * 41, "40 characters"),
        ("\N{LATIN SMALL LIGATURE FFI}" * 14, "40 characters"),
        ("z\u0300\u0301\u0302\u0303", "accent"),
        ("\u0301ada", "accent"),
        ("ad\u200ca", "non-joiner"),
        (f"\u200c{UNJOINED}", "non-joiner"),
        (f"{UNJOINED}\u200c", "non-joiner"),
        (ALI_REZA.replace("\u200c", "\u200c" * 2), "non-joiner"),
        ("Admin", "reserved"),
        ("ADMİN", "reserved"),
        ("ADM1N", "reserved"),
    ],
)
def test_a_refused_name_is_told_why(name, reason):
    response = api_sign_up(name)

    assert error_of(response) == (400, "invalid")
    assert reason in response.json()["fields"]["username"][0]


def test_a_refused_name_is_shown_back_as_text():
    page = page_sign_up('"><img src=x>').text

    assert "&lt;img src=x&gt;" in page
    assert "<img src=x>" not in page


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Ada", "aDA"),
        ("José", "JOSÉ"),
        ("Иван", "иван"),
        ("İpek", "ipek"),
        ("ilker", "İLKER"),
        ("Işık", "ışık"),
        (ALI_REZA, UNJOINED),
        (UNJOINED, ALI_REZA),
        ("שרה", "\u2068שרה\u2069"),  # as it is copied from a mail
    ],
)
def test_log_in_ignores_case(make_user, name, typed):
    make_user(name)
    client = Client()
    page_log_in(typed, client=client)

    assert is_logged_in(client)
    assert api_token(typed).status_code == 200
    assert client.get(f"/api/v1/players/{typed}/").json()["username"] == name


def logs_in(typed):
    client = Client()
    page_log_in(typed, client=client)
    return is_logged_in(client) and User.objects.get(pk=client.session["_auth_user_id"]).username


def test_older_accounts_whose_names_now_clash_keep_them(transactional_db, make_api):
    before = ("accounts", "0006_mail_as_jobs")
    executor = MigrationExecutor(connection)
    users = executor.migrate([before]).apps.get_model("accounts", "User").objects
    for name in ("İpek", "ipek", "Işık", "ışık", "İlker"):
        user = users.create(username=name, password=make_password(PASSWORD))
    user.former_names.create(username="Çağrı")
    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())

    meant = {"İpek": "İpek", "İPEK": "İpek", "ipek": "ipek", "IPEK": "ipek", "ilker": "İlker"}
    meant |= {"Işık": "Işık", "işık": "Işık", "ışık": "ışık", "ıŞıK": "ışık"}
    for typed, name in meant.items():
        assert logs_in(typed) == name
        assert Client().get(f"/api/v1/players/{typed}/").json()["username"] == name
    assert logs_in("ÇAĞRI") == "İlker"
    assert not logs_in("IŞIK")  # It could be either.

    ipek = User.objects.get(username="ipek")
    renaming = logged(ipek, "rename", old_name="ipek")
    derive_name(ipek)
    assert (logs_in("ipek"), logs_in("İpek")) == (ipek.username, "İpek")
    reverse(renaming, make_reviewer(make_api).user, "Harmless.")
    assert logs_in("ipek") == "ipek"


@pytest.mark.parametrize("rival", ["ÉLISE", "ÉIise"])
def test_the_database_refuses_what_skips_the_forms(make_user, rival):
    renamed = make_user("ada")
    renamed.username = "élise"
    renamed.save(update_fields=["username"])

    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.bulk_create([User(username=rival)])
