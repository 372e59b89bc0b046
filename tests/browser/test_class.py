"""A teacher imports a class and hands out links, and a student gets in."""

import csv

import pytest

from tests.browser.checks import assert_sound, expect
from tests.browser.mishaps import NETWORK_ERRORS, log_in, lose_next_answer


@pytest.fixture
def teacher(visit, server):
    def open_class(**options):
        page = visit("/class/", **options)
        log_in(page, "admin", server.admin_password)
        expect(page.get_by_role("heading", name="Class and teams")).to_be_visible()
        return page

    return open_class


def test_an_import_survives_a_lost_answer_and_its_slips_open_the_accounts(teacher, visit, server):
    page = teacher(width=360, expected=NETWORK_ERRORS)
    page.get_by_role("link", name="Import a roster").click()
    roster = "Nom;Équipe\nZoé O'Neil;Les Bleus\n".encode("cp1252")
    page.get_by_label("A CSV file").set_input_files({"name": "4b.csv", "mimeType": "text/csv", "buffer": roster})
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("cell", name="zoe.oneil")).to_be_visible()
    assert_sound(page)
    lose_next_answer(page, "**/confirm/")
    page.get_by_role("button", name="Import this roster").click()
    expect(page.locator("#preview .refusal")).not_to_be_empty()
    page.get_by_role("button", name="Import this roster").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    _, (_, login, password, token, _, address) = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert_sound(page)
    page.emulate_media(media="print")
    expect(page.get_by_text(password)).to_be_visible()
    expect(page.get_by_role("banner")).to_be_hidden()

    student = visit("/account/", width=360)
    log_in(student, login, password)
    expect(student.get_by_label("Base URL")).to_have_value(address)
    expect(student.get_by_label("Your token")).to_have_value(token)
    assert_sound(student)
    student.get_by_role("button", name="Replace the token").click()
    student.get_by_role("dialog").get_by_role("button", name="Replace the token").click()
    expect(student.get_by_text("You have a new API token.")).to_be_visible()
    expect(student.get_by_label("Your token")).not_to_have_value(token)


def test_links_let_a_student_in_and_stay_out_of_the_log(teacher, visit, server):
    page = teacher()
    page.get_by_label("Name of the team").fill("Red")
    page.get_by_role("button", name="Add the team").click()
    page.get_by_label("Team to join").select_option("red")
    page.get_by_role("button", name="Make a sign-up link").click()
    sign_up = page.get_by_role("textbox", name="Red").input_value()
    assert_sound(page)

    student = visit(sign_up, locale="fr", width=360)
    expect(student.get_by_text("Vous rejoindrez l’équipe")).to_be_visible()
    assert_sound(student)
    for name, text in {"username": "max", "password1": "seven camels", "password2": "seven camels"}.items():
        student.locator(f"main [name={name}]").fill(text)
    student.get_by_role("button", name="Créer votre compte").click()
    expect(student.get_by_text("Votre compte est prêt")).to_be_visible()

    page.reload()
    page.locator("#team-red").get_by_role("link", name="max").click()
    page.get_by_role("button", name="Make a password link").click()
    reset = page.get_by_role("textbox", name="Link to give").input_value()
    assert_sound(page)
    student.goto(reset)
    assert_sound(student)
    assert [link for link in (sign_up, reset) if link[-30:] in server.log] == []
    assert "GET /sign-up/ 200" in server.log
