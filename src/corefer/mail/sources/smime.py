"""S/MIME's wrappers: what is only signed or compressed can be read without a key."""

import zlib

from corefer.text.limits import Limits, RefusedError


class EncryptedError(RefusedError):
    """An email's text can't be read without its recipient's key."""

    def __init__(self, scheme: str) -> None:
        super().__init__(f"it is encrypted with {scheme}; save a decrypted copy from a mail client")


def unwrap_smime(data: bytes, smime_type: str, limits: Limits) -> bytes:
    """The MIME entity in a PKCS #7 structure, or nothing if that holds only certificates."""
    from asn1crypto.cms import ContentInfo

    if "enveloped" in smime_type.lower():
        raise EncryptedError("S/MIME")
    try:
        wrapper = ContentInfo.load(data)
        kind = wrapper["content_type"].native
        if kind not in ("signed_data", "compressed_data"):
            raise EncryptedError("S/MIME")
        entity = bytes(wrapper["content"]["encap_content_info"]["content"].native or b"")
        if kind == "compressed_data":
            entity = zlib.decompressobj().decompress(entity, limits.allowance(len(data)) + 1)
            if len(entity) > limits.allowance(len(data)):
                raise limits.too_packed()
    except (ValueError, TypeError, KeyError, zlib.error):
        raise RefusedError("its S/MIME part is damaged or encrypted; get a new copy") from None
    return entity
