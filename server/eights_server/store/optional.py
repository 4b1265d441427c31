"""Loading the Redis store, whose library is an optional extra."""

from typing import TYPE_CHECKING

from eights_server.store.base import StoreError

if TYPE_CHECKING:
    from eights_server.store.redis import RedisStore


def redis_store(url: str) -> "RedisStore":
    try:
        from eights_server.store.redis import RedisStore
    except ModuleNotFoundError:
        raise StoreError("--redis needs the `redis` extra: pip install '.[redis]'") from None
    return RedisStore(url)
