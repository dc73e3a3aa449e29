"""Roles, moderation and the audit."""

from throwdown.engine import Registry
from throwdown.features.staff import roles


def install(registry: Registry) -> None:
    registry.index(roles.STAFF_BY_ROLE)
    registry.commands("Staff", roles.set_role)
