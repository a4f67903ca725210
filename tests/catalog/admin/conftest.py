from datetime import UTC, datetime

import pytest
import time_machine

from tests.catalog.admin.helpers import lift_budgets, sign_in, spend_budgets
from tests.factories import make_editor


@pytest.fixture
def desk(client, db):
    return sign_in(client, make_editor())


@pytest.fixture(autouse=True)
def sunday_noon():
    with time_machine.travel(datetime(2031, 3, 2, 12, tzinfo=UTC)) as clock:
        yield clock


@pytest.fixture(autouse=True)
def budgets_for_a_busy_machine(monkeypatch):
    lift_budgets(monkeypatch)


@pytest.fixture
def no_time_in_requests(monkeypatch, budgets_for_a_busy_machine):
    spend_budgets(monkeypatch)
