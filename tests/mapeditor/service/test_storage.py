"""A picture is stored once, for as long as anything uses it; and a long history is erased in steps."""

import base64
import json
import threading
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.db.models.functions import Length

from core.accounts.callers import OPERATOR
from core.db import stored_texts
from core.db.transactions import write_transaction
from core.http.stored_answers import delete_expired_answers
from core.models import StoredAnswer, StoredText
from core.work.tasks import Job
from mapeditor import services
from mapeditor.models import Map, Revision
from tests.hosting.crowd import at_once
from tests.mapeditor.builders import map_body
from tests.work import do_due_work, record_topics

PICTURE = "data:image/png;base64,\r\n" + "A" * 50_000
OTHER = "DATA:image/webp;base64,BBBB"


def count_copies():
    with connection.cursor() as cursor:
        rows = [
            cursor.execute(f"SELECT * FROM {model._meta.db_table}").fetchall()
            for model in (Map, Revision, StoredAnswer, StoredText)
        ]
    return str(rows).count("A" * 50_000)


def list_texts():
    return sorted(StoredText.objects.values_list("text", flat=True))


def save_with_key(api, key, **fields):
    return api.request("PUT", "/game-manager", map_body(**fields), {"Idempotency-Key": key}).content


def test_revisions_copies_and_stored_answers_share_one_picture(api, save):
    key = save(imageUrl=PICTURE)["_id"]
    answers = [save_with_key(api, name, _id=key, imageUrl=PICTURE) for name in "ab"]
    services.duplicate(caller=OPERATOR, key=key)
    api.call(201, "POST", f"/api/maps/{key}/revisions/1/restore", headers={"Idempotency-Key": "c"})
    assert (count_copies(), Revision.objects.count()) == (1, 5)
    assert [save_with_key(api, name, _id=key, imageUrl=PICTURE) for name in "ab"] == answers
    assert [json.loads(answer.body)["imageUrl"] for answer in StoredAnswer.objects.all()] == [PICTURE] * 3


def test_the_field_is_still_a_text_to_every_kind_of_query(save):
    key = save(imageUrl=PICTURE)["_id"]
    save(name="Bare")
    assert list(Map.objects.order_by("id").values_list("picture", Length("picture"))) == [(PICTURE, 50_024), ("", 0)]
    assert Map.objects.get(picture=PICTURE).key == Map.objects.get(revisions__picture__startswith="data:").key == key
    assert Map.objects.defer("picture").get(key=key).picture == PICTURE
    assert Revision.objects.select_related("map").get(map__key=key).map.picture == PICTURE
    Map.objects.filter(name="Bare").update(picture=OTHER)
    stored = Map.objects.get(name="Bare")
    assert stored.picture == OTHER
    stored.picture = PICTURE
    stored.save()
    assert (Map.objects.filter(picture=PICTURE).count(), count_copies()) == (2, 1)
    assert services.delete_by_key(caller=OPERATOR, key=key).picture == PICTURE


def test_a_picture_goes_away_with_its_last_use(transactional_db, api, save):
    key = save(imageUrl=OTHER)["_id"]
    save(_id=key, imageUrl=PICTURE)
    answer = save_with_key(api, "a", name="Twin", imageUrl=PICTURE)
    assert list_texts() == [OTHER, PICTURE]
    api.call(204, "DELETE", "/game-manager/Keep")
    api.call(204, "DELETE", "/game-manager/Twin")
    assert list_texts() == [PICTURE]
    assert save_with_key(api, "a", name="Twin", imageUrl=PICTURE) == answer
    StoredAnswer.objects.update(created=F("created") - timedelta(days=1))
    api.call(200, "POST", "/turn", headers={"Idempotency-Key": "b"})
    assert list_texts() == []


def test_a_request_does_not_take_on_a_backlog_of_unused_pictures(api, save, django_capture_on_commit_callbacks):
    save()
    StoredText.objects.bulk_create(StoredText(str(number), OTHER) for number in range(50))
    with django_capture_on_commit_callbacks(execute=True):
        api.call(204, "DELETE", "/game-manager/Keep")
    assert StoredText.objects.count() == 38
    call_command("prune", "--older-than", "1")
    assert list_texts() == []


def in_thread(work):
    def run():
        try:
            work()
        finally:
            connection.close()

    return run


@pytest.mark.parametrize("commits_first", [True, False])
def test_a_picture_that_a_save_takes_up_while_it_is_being_cleared_stays(transactional_db, monkeypatch, commits_first):
    services.save(caller=OPERATOR, body=map_body(imageUrl=PICTURE))
    Map.objects.all().delete()
    is_chosen, is_saved, is_cleared = threading.Event(), threading.Event(), threading.Event()

    def begin_after_the_save():
        is_chosen.set()
        assert is_saved.wait(30)
        return write_transaction()

    def save():
        assert is_chosen.wait(30)
        with write_transaction():
            services.save(caller=OPERATOR, body=map_body(imageUrl=PICTURE))
            if not commits_first:
                is_saved.set()
                assert connection.vendor == "sqlite" or is_cleared.wait(30)
        is_saved.set()

    def clear():
        delete_expired_answers()
        is_cleared.set()

    monkeypatch.setattr(stored_texts, "write_transaction", begin_after_the_save)
    at_once([in_thread(save), in_thread(clear)])
    assert Map.objects.get().picture == PICTURE


def test_a_long_history_is_gone_at_once_for_everyone_and_erased_in_steps(api, save, admin_client):
    key = save()["_id"]
    for number in range(24):
        save(_id=key, imageUrl=f"{OTHER}{number}")
    save(name="Other", imageUrl=f"{OTHER}0")
    stored = Map.objects.get(key=key)
    with record_topics() as topics:
        api.call(204, "DELETE", "/game-manager/Keep")
    assert topics == {*stored.list_topics(), "work"}
    api.refused(404, "MAP_NOT_FOUND", "GET", f"/api/maps/{key}/revisions/1")
    assert [each["name"] for each in api.call(200, "GET", "/game-manager")] == ["Other"]
    assert admin_client.get("/admin/mapeditor/revision/").context["cl"].result_count == 1
    save(_id=key)
    left = [(Revision.objects.count(), StoredText.objects.count())]
    for _ in range(5):
        services.erase_deleted_map(Job(stored.pk, stored.saved))
        left.append((Revision.objects.count(), StoredText.objects.count()))
    assert left == [(27, 24), (17, 24), (7, 24), (2, 24), (2, 20), (2, 16)]
    do_due_work()
    assert (Map._base_manager.count(), list_texts()) == (2, [f"{OTHER}0"])


def test_released_pictures_and_answers_are_migrated(transactional_db, api, save):
    key = save(imageUrl=OTHER)["_id"]
    answer = save_with_key(api, "a", _id=key, imageUrl=PICTURE)
    save(name="Bare")
    try:
        call_command("migrate", "core", "0002", verbosity=0)
        with connection.cursor() as cursor:
            cursor.execute("SELECT picture FROM mapeditor_revision ORDER BY id")
            assert cursor.fetchall() == [(OTHER,), (PICTURE,), ("",)]
            assert json.loads(cursor.execute("SELECT body FROM core_storedanswer").fetchone()[0]) == json.loads(answer)
    finally:
        call_command("migrate", verbosity=0)
    assert list(Revision.objects.order_by("id").values_list("picture", flat=True)) == [OTHER, PICTURE, ""]
    assert (count_copies(), save_with_key(api, "a", _id=key, imageUrl=PICTURE)) == (1, answer)


def test_many_pictures_that_no_index_could_hold_are_migrated(transactional_db, save):
    """The revisions fill their pages, so that PostgreSQL cannot update them in place."""
    picture = "data:image/png;base64," + base64.b64encode(Random(0).randbytes(15_000)).decode()
    key = save(imageUrl=picture)["_id"]
    for _ in range(30):
        save(_id=key, imageUrl=picture)
    try:
        call_command("migrate", "mapeditor", "0002", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert list(Revision.objects.values_list("picture", flat=True)) == [picture] * 31
