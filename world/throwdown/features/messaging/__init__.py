from throwdown.engine import Registry


def install(registry: Registry) -> None:
    pass
