import pytest


@pytest.fixture(autouse=True)
def database(db):
    """Every page reads the database."""
