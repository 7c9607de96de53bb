import pytest

from games.play.models import Game
from tests.support import error_of, fetch, play, start_practice
from tests.vectors import WIN_LINE, WIN_SEED


def upload(api, content, query=""):
    return api.generic("POST", f"/api/v1/records/{query}", content, "application/octet-stream")


def test_a_downloaded_record_uploads_as_the_same_game(ada, guest):
    game = play(ada, start_practice(ada, seed=WIN_SEED), WIN_LINE)
    file = fetch(ada, game, "record/").content

    copy, fresh = upload(guest, file).json(), upload(guest, file, "?actions=false").json()

    assert (copy["status"], copy["score"], copy["ranked"]) == ("won", 1193, False)
    assert fetch(guest, copy, "record/").content == file
    assert (fresh["seq"], fresh["seed"]) == (0, WIN_SEED)
    assert guest.get("/api/v1/statistics/").json()["results"] == []


def test_a_file_is_read_as_people_save_it(guest):
    text = '{\r\n "Suits": "1",\r\n "seed": "SPIDER-WIN-1",\r\n "actions": ["D1C", "Deal"]\r\n}\r\n'

    assert upload(guest, text.encode("utf-16")).json()["seq"] == 2


def test_one_of_several_records_can_be_chosen(guest):
    file = '{"suits": 1, "seed": "a"}\n{"suits": 2, "seed": "b"}'

    assert upload(guest, file, "?number=2").json()["seed"] == "b"
    assert "holds 2 records" in upload(guest, file).json()["detail"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Cannot read"),
        (b"\x89PNG\r\n\x00", "Cannot read"),
        (b'{"suits": 3, "seed": "a"}', "suits"),
        (b'{"suits": 1, "seed": "a", "actions": "deal a9b"}', "Action 2, 'a9b'"),
    ],
)
def test_a_bad_file_names_its_fault_and_stores_nothing(guest, content, cause):
    response = upload(guest, content)

    assert error_of(response) == (400, "malformed_record")
    assert cause in response.json()["detail"]
    assert not Game.objects.exists()


def test_a_list_with_no_record_says_so(ada):
    response = ada.post("/api/v1/records/?number=1", b"[]", content_type="application/json")
    assert response.json()["detail"] == "That file holds an empty list, and no record."
