"""The statements that are built once do what the ORM does, for every field of their models."""

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.models import Token, User
from games.fairplay.models import Signal
from games.play.models import Game, StoredMove
from plumbing.prepared_sql import Insert, Lookup, Update
from tests.desk.support import flag_copy, play_out

pytestmark = pytest.mark.sqlite


def fields_of(row):
    values = {f.name: getattr(row, f.attname) for f in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


@pytest.fixture(autouse=True)
def _rows(ada, daily):
    Token.objects.issue(ada.user, "a bot")
    # A signal is here for its JSON field, which needs a converter of its own.
    flag_copy(play_out(daily, ada.user, ["deal"]), play_out(daily, "bob"))


@pytest.mark.parametrize(
    ("model", "key", "related"),
    [(Game, "public_id", "deal"), (Token, "digest", "user"), (Signal, "id", "case")],
)
@pytest.mark.parametrize("lock", [False, True])
def test_a_lookup_loads_what_the_orm_loads(model, key, related, lock):
    expected = model.objects.select_related(related).first()

    with transaction.atomic():
        found = Lookup(model, key, related).find(getattr(expected, key), lock=lock)

    assert fields_of(found) == fields_of(expected)
    assert fields_of(getattr(found, related)) == fields_of(getattr(expected, related))
    assert Lookup(model, key, related).find("0") is None


@pytest.mark.parametrize(("model", "key"), [(User, "id"), (Session, "session_key")])
def test_a_lookup_needs_no_related_row(model, key):
    expected = model.objects.first()

    assert fields_of(Lookup(model, key).find(expected.pk)) == fields_of(expected)


@pytest.mark.parametrize("model", [StoredMove, Game, Signal])
def test_writes_store_what_the_orm_stores(model):
    rows = model._default_manager
    row = rows.first()
    stored = fields_of(row)
    names = [name for name in stored if name != "id"]

    Update(model, *names)(row)
    assert fields_of(rows.get(pk=row.pk)) == stored

    if model is Game:
        row.public_id = "another"
        stored = fields_of(row)
    else:
        rows.filter(pk=row.pk).delete()
    Insert(model)(row)
    assert fields_of(rows.latest("pk")) | {"id": None} == stored | {"id": None}


def test_an_update_changes_its_own_fields_of_its_own_row():
    game = Game.objects.earliest("pk")
    game.score, game.seq = 7, 7

    Update(Game, "score")(game)

    assert list(Game.objects.order_by("pk").values_list("score", "seq")) == [(7, 1), (500, 0)]
