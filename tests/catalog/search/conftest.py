from tests.catalog.admin.conftest import desk
from tests.catalog.search.services import services

__all__ = ["desk", "services"]
