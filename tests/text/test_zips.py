import io
import random
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_LZMA, BadZipFile, ZipFile

import pytest
from articles import read_articles
from mailboxes import stored

import corefer
from corefer.text.files import READ_ERRORS
from corefer.text.zips import open_member

pytestmark = pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])


def packed(content, method, **stated):
    with ZipFile(stream := io.BytesIO(), "w", method) as archive:
        archive.writestr("a.txt", content)
        for field, value in stated.items():
            setattr(archive.getinfo("a.txt"), field, value)
    return stream.getvalue()


def unpacked(data):
    with ZipFile(io.BytesIO(data)) as archive, open_member(archive, archive.filelist[0]) as stream:
        return stream.read()


@pytest.mark.parametrize("size", [0, 1, 100_001])
def test_a_member_comes_back_whole(method, size):
    content = random.Random(0).randbytes(size) * 3
    assert unpacked(packed(content, method)) == content


def test_damage_is_noticed(method):
    with pytest.raises(BadZipFile, match="CRC"):
        unpacked(packed(b"The ferry left.", method, CRC=1))
    for stated in ({"compress_size": 3}, {"compress_size": 12}, {"file_size": 99}):
        with pytest.raises(READ_ERRORS):
            unpacked(packed(b"The ferry left.", method, **stated))


def test_mail_is_read(method, save):
    assert corefer.threads(save("a.zip", packed(stored(), method))).threads_kept == 1


def test_a_false_size_costs_no_memory_in_any_reader(method, save):
    path = save("a.zip", packed(b"a" * 20_000_000, method, file_size=1000))
    for read in (corefer.read, corefer.threads, read_articles):
        tracemalloc.start()
        with pytest.raises(corefer.InputError, match="Bad CRC"):
            read(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 10_000_000
