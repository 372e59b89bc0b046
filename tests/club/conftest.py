import pytest
from django.test import Client


@pytest.fixture
def account(db, django_user_model):
    return lambda name, **fields: django_user_model.objects.create_user(name, password="a test password", **fields)


@pytest.fixture
def client_of():
    def log_in(account):
        client = Client(headers={"HX-Request": "true"})
        client.force_login(account, "django.contrib.auth.backends.ModelBackend")
        return client

    return log_in
