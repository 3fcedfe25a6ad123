import pytest
from mailboxes import mbox, outcomes, read_emails, stored, zipped


def places(path):
    return [(email.mailbox, "/".join(email.folders)) for email in read_emails(path)]


@pytest.mark.parametrize(
    ("user", "origin", "folders"),
    [
        ("lee-a", "LEE-A", ["deals", "deals/old"]),
        ("lee-a", "Lea-B", ["deals", "deals/old"]),
        ("lee-a", "", ["deals", "deals/old"]),
        ("ann", "Ann", ["deals", "deals/old"]),
        ("ann", "", ["deals", "inbox", "inbox/old"]),
    ],
)
def test_an_enron_tree_from_any_level(save, tmp_path, user, origin, folders):
    files = {f"maildir/{user}/{folder}/1.": stored(X_Origin=origin) for folder in folders}
    for name, content in files.items():
        save(name, content)
    expected = [(user, folder) for folder in folders]
    home = tmp_path / "maildir" / user
    assert places(home.parent) == places(home) == expected
    assert places(save("all.zip", zipped(files))) == expected
    assert places(home / folders[-2]) == expected[-2:]
    assert places(home / folders[-1]) == places(home / folders[-1] / "1.") == expected[-1:]


def test_users_without_standard_folders(save, tmp_path):
    save("root/ann/deals/1.", stored())
    save("root/bo/trips/2015/1.", stored())
    assert places(tmp_path / "root") == [("ann", "deals"), ("bo", "trips/2015")]


def test_a_folder_that_was_copied_away_from_its_user(save):
    assert places(save("deals.zip", zipped({"1.": stored(X_Origin="Lee-A")}))) == [
        ("lee-a", "deals")
    ]


MAILDIR = {
    "cur/1.host:2,S": stored(),
    "new/2.host": stored(),
    "tmp/3.host": b"From: half",
    ".Sent/cur/4.host": stored(),
    ".Sent/maildirfolder": b"",
    ".Work.Entw&APw-rfe/new/5.host": stored(),
    "dovecot.index.cache": b"\1\0\0",
    "dovecot-uidlist": b"3 V1 N2\n",
    "subscriptions": b"Sent\n",
    ".git/config": b"[core]\n",
    ".DS_Store": b"\0\0",
}


def test_maildir(save, tmp_path):
    for name, content in MAILDIR.items():
        save(f"home/ann/Maildir/{name}", content)
    folders = ["Sent", "Work/Entwürfe", "", ""]
    root = tmp_path / "home/ann/Maildir"
    assert places(root) == [("Maildir", folder) for folder in folders]
    assert places(tmp_path / "home") == [("ann", folder) for folder in folders]
    assert places(save("ann.zip", zipped(MAILDIR))) == [("ann", folder) for folder in folders]
    assert places(root / ".Sent") == places(root / ".Sent/cur") == [("Maildir", "Sent")]


@pytest.mark.parametrize(
    ("files", "named", "expected"),
    [
        (
            ["p/Local/Inbox", "p/Local/Inbox.msf", "p/Local/Inbox.sbd/2015"],
            "p",
            [("Local", "Inbox"), ("Local", "Inbox/2015")],
        ),
        (["ann/Trips.mbox/mbox"], "ann", [("ann", "Trips")]),
        (["list/2015-May.txt"], "list", [("list", "2015-May")]),
        (["ann/a.eml", "ann/old/b.eml"], "ann", [("ann", ""), ("ann", "old")]),
        (["ann/Sent"], "ann/Sent", [("ann", "Sent")]),
        (["x/team.mbox"], "x/team.mbox", [("team", "")]),
        (["x/note.eml"], "x/note.eml", [("note", "")]),
    ],
)
def test_other_layouts(save, tmp_path, files, named, expected):
    for name in files:
        save(name, mbox(stored()))
    assert places(tmp_path / named) == expected


def test_names_and_order_are_the_same_packed_and_unpacked(save, tmp_path, monkeypatch):
    names = ["z.eml", "a/2.", "a/10.", "a/b/1.", "c/1."]
    for name in names:
        save(f"box/{name}", stored())
    archive = save("box.zip", zipped(dict.fromkeys(reversed(names), stored())))
    monkeypatch.chdir(tmp_path / "box/a")
    for path, start in [(type(tmp_path)(".."), "box"), (archive, "box.zip")]:
        assert [email.source.file for email in read_emails(path)] == [f"{start}/{n}" for n in names]


@pytest.mark.parametrize(
    ("name", "is_read"),
    [
        ("V10/A/INBOX.mbox/B/Data/1/Attachments/7/2/note.eml", False),
        ("V10/MailData/Signatures/a.mailsignature", False),
        ("Local/Inbox.mozmsgs/a.wdseml", False),
        ("ann/Attachments/2019/a.eml", True),
        ("ann/subscriptions", True),
        ("ann/.Trash/a.eml", True),
        ("ann/tmp/1.eml", True),
    ],
)
def test_a_side_file_is_told_from_an_email_of_a_like_name(save, tmp_path, name, is_read):
    files = {name: stored(), "ann/cur/1.host": stored()}
    for path, content in files.items():
        save(f"box/{path}", content)
    for path in (tmp_path / "box", save("box.zip", zipped(files))):
        assert len(places(path)) == 1 + is_read


def test_a_readme_among_mail_is_no_email_unless_it_is_stored_as_one(save, tmp_path):
    save("box/README.txt", "These are Ann's emails from May.")
    save("box/LICENSE", "All rights reserved.")
    save("box/pasted.txt", "Bo, the mill is sold.")
    assert len(places(tmp_path / "box")) == 1
    save("box/readme.eml", stored())
    assert len(places(tmp_path / "box")) == 2


def test_a_thunderbird_profile_has_mail_only_in_its_mail_folders(save, tmp_path):
    for name in ("prefs.js", "crashes/log.txt", "Mail/Local/msgFilterRules.dat"):
        save(f"profile/{name}", "version=9")
    save("profile/Mail/Local/Inbox", mbox(stored()))
    assert places(tmp_path / "profile") == [("Local", "Inbox")]


def test_an_email_in_a_maildirs_tmp_is_reported(save, tmp_path):
    save("ann/cur/1.host", stored())
    save("ann/tmp/2.host", stored())
    assert outcomes(tmp_path / "ann") == [
        "Hello\n",
        "!its delivery never finished; move it from tmp to new",
    ]
