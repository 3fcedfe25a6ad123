"""A described article as bytes, so that a worker can send it and a run folder can keep it."""

from dataclasses import fields, replace

import msgspec
import numpy as np

from corefer.corpus import Mention
from corefer.resolvers.version1.articles.description import Article, Described

_Packed = tuple[list[Mention], list[tuple[str, tuple[int, ...], bytes]]]
_DECODER: "msgspec.msgpack.Decoder[_Packed | None]" = msgspec.msgpack.Decoder(_Packed | None)


def pack(article: Article | None) -> bytes:
    if article is None:
        return msgspec.msgpack.encode(None)
    mentions, *own = (getattr(article.described, field.name) for field in fields(Described))
    arrays = [(a.dtype.str, a.shape, a.tobytes()) for a in (*own, *article[1:])]
    return msgspec.msgpack.encode(([replace(m, document="") for m in mentions], arrays))


def unpack(packed: bytes) -> Article | None:
    if (stored := _DECODER.decode(packed)) is None:
        return None
    arrays = [np.frombuffer(raw, kind).reshape(shape) for kind, shape, raw in stored[1]]
    return Article(Described(stored[0], *arrays[:-2]), *arrays[-2:])
