"""The report as a reader uses it, in headless Chromium."""

import csv
import re
import warnings
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from hostile import ATTACKS, hostile_corpus
from office_mail import write_office_report
from playwright.sync_api import expect
from support import corpus_of, marked

import corefer
from corefer import Chain, Corpus, Document, Mention, Message, Participant
from corefer.api.reporting import write_chains_report
from corefer.report.html import pages


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


@pytest.fixture
def page_of(report, visit):
    def open_corpus(corpus, place="", **window):
        people = corefer.directory(corpus) if corpus.is_mail else None
        parts = {"documents": corpus.documents, "chains": corpus.chains, "directory": people}
        write_chains_report(report, name=corpus.name, **parts)
        return visit(report, place, **window)

    return open_corpus


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    write_office_report(path := tmp_path_factory.mktemp("office") / "report.html")
    return path


@pytest.fixture(scope="module")
def evaluation(tmp_path_factory):
    path = tmp_path_factory.mktemp("evaluation") / "report.html"
    with warnings.catch_warnings(action="ignore"):
        return corefer.evaluate(singletons="keep", kind="all", report=path), path


def found(page, queries, shown=".list .row-title"):
    """For each search, the texts of what is then `shown`."""
    return page.get_by_role("searchbox").evaluate(
        """(box, [queries, shown]) => Object.fromEntries(queries.map((query) => {
            box.value = query;
            box.dispatchEvent(new Event("input"));
            return [query, [...document.querySelectorAll(shown)].map((node) => node.textContent)];
        }))""",
        [list(queries), shown],
    )


def saved(page, button):
    """The rows of the CSV file that a button saves, which Excel knows for UTF-8 by its mark."""
    with page.expect_download() as download:
        button.click()
    data = download.value.path().read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(data.decode("utf-8-sig").splitlines(keepends=True), strict=True))


def title(page):
    return page.locator(".pane h2")


def counts(rows):
    names, numbers = (rows.locator(part).all_inner_texts() for part in (".words", ".count"))
    return dict(zip(names, map(int, numbers), strict=True))


def test_a_search_leads_to_a_chain_its_wordings_and_a_mention_in_its_article(page_of):
    page = page_of(corefer.read("example-news"))
    page.get_by_role("searchbox").fill("PENNY-pinching")
    expect(page.get_by_role("status")).to_have_text("1 of 61 chains")
    page.locator(".list .row").click()
    expect(title(page)).to_have_text("Nordvane Lines")
    assert counts(page.locator(".wide .wording")) == {
        "Nordvane Lines": 2,
        "Nordvane": 1,
        "penny-pinching operator": 1,
        "its": 1,
    }
    lantern = page.locator(".column", has_text="The Evening Lantern")
    assert counts(lantern.locator(".wording")) == {"Nordvane": 1, "penny-pinching operator": 1}
    page.get_by_role("combobox").select_option("document")
    expect(page.locator(".column h4").first).to_contain_text("ferries/skarne/2")
    page.locator(".wide .wording", has_text="penny").click()
    expect(page.locator(".context")).to_contain_text(["Nordvane, the penny-pinching operator, off"])
    page.locator(".context").click()
    expect(title(page)).to_have_text("Passengers tell of night on Gannet Reef")
    expect(page.locator(".target")).to_contain_text("penny-pinching operator")
    expect(page.locator(".target")).to_be_focused()
    expect(page.locator(".picked")).to_have_count(2)
    page.go_back()
    expect(title(page)).to_have_text("Nordvane Lines")
    expect(page.get_by_role("searchbox")).to_have_value("PENNY-pinching")


def test_the_keyboard_alone_gets_from_a_search_to_a_mention(page_of):
    page = page_of(corefer.read("example-news"))
    page.keyboard.press("/")
    page.keyboard.type("captain")
    for key in ("ArrowDown", "End", "Home", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(title(page)).to_contain_text("Dunstan Okoro")
    expect(title(page)).to_be_focused()
    for key in ("Tab", "Enter", "Tab", "Enter"):  # the first wording, then its first mention
        page.keyboard.press(key)
    expect(page.locator(".target")).to_contain_text("Captain Dunstan Okoro")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_focused()


def test_back_returns_to_a_chain_as_it_was_left(page_of):
    page = page_of(corpus_of("[Ann|a] met [Lee|a] .\n" * 100), "item=0")
    page.locator(".wide .wording", has_text="Lee").click()
    page.reload()
    page.locator(".context").nth(25).click()
    expect(page.locator(".target")).to_be_focused()
    page.go_back()
    expect(page.locator(".filter")).to_contain_text("Lee")
    expect(page.locator(".context").nth(25)).to_be_focused()
    expect(page.locator(".context").nth(25)).to_be_in_viewport()
    page.go_forward()
    page.locator(".target a").click()  # a link, unlike Back, leads to the top
    expect(title(page)).to_be_focused()
    expect(page.locator(".filter")).to_have_count(0)


def test_a_search_finds_what_a_corpus_cut_into_tokens_and_a_label_only_whole(page_of):
    page = page_of(corpus_of("[Ash - Holt|a] , [O ' Lea|b] , [bo . lea @ mill . example|3fade0]"))
    ash, lea, bo = "Ash - Holt", "O ' Lea", "bo . lea @ mill . example"
    wanted = {"ash-holt": [ash], "Ash - Holt": [ash], "o’lea": [lea], "bo.lea@mill.example": [bo]}
    wanted |= {"3fade0": [bo], "fade": [], "(": [], "\\": []}
    assert found(page, wanted, ".list .row-title") == wanted


def test_namesakes_say_where_they_are_and_pronouns_come_last(page_of):
    texts = {"x": "[it|a] [it|a] [US|a] [Iowa|a] [Iowa|a]", "y": "[IOWA|a]", "z": "[Iowa|b]"}
    parts = (marked(id, text, topic="2" if id == "z" else "1") for id, text in texts.items())
    page = page_of(corpus_of(*parts), "item=0")
    expect(page.locator(".row-line")).to_have_text(
        ["topic 1 · US, IOWA, it", "topic 2 · 1 document"]
    )
    expect(page.locator(".column").first.locator(".words")).to_have_text(["Iowa", "US", "it"])
    expect(page.locator(".wording:has(.own) .words")).to_have_text(["US", "it"])  # in any case


def test_nested_shared_crossing_and_broken_spans_keep_their_words(page_of):
    words = ["🙂", "Ann", "'s", "dog", "bit", "us", "hard", "and", "gave", "it", "up"]
    spans = {"a": [(1,), (5,)], "b": [(1, 2, 3), (5,)], "c": [(3, 4), (8, 10)]}
    chains = [Chain(name, [Mention("d", s) for s in own], name=name) for name, own in spans.items()]
    corpus = Corpus([Document.from_sentences("d", [words])], chains)
    page = page_of(corpus, "view=documents&item=0")
    drawn = page.locator(".text").evaluate(
        """(text) => {
            const write = (node) => node.nodeType === Node.TEXT_NODE ? node.data
                : node.matches(".tag") ? `|${node.title}`
                : `[${[...node.childNodes].map(write).join("")}]`;
            return write(text);
        }"""
    )
    assert drawn == "[🙂 [[Ann|a] 's [dog]|b][ bit|c] [us|a|b] hard and [gave] it [up|c]]"


def test_a_mailbox_opens_on_its_people_and_a_thread_shows_as_messages(page_of):
    page = page_of(corefer.read("example-mail"))
    expect(title(page)).to_have_text("Who is who")
    page.get_by_role("link", name="Joss Merriden", exact=True).click()
    expect(page.locator(".particulars")).to_contain_text("joss@tolvikfair.example")
    assert counts(page.locator(".wide .wording"))["Joss Merriden"] == 4
    page.locator(".links .row").click()
    expect(page.locator(".target")).to_be_in_viewport()
    expect(title(page)).to_have_text("Stand at the Tolvik Fair")
    expect(page.locator(".sender strong")).to_have_text(["Tomas Eklind", "Joss Merriden"] * 2)
    expect(page.locator(".date").first).to_have_text("15 May 2024, 16:15")


def test_a_name_is_found_as_a_header_writes_it(office, visit):
    wanted = {
        "Arnold, John": ["John Arnold"],
        "arnold, john D.": ["John Arnold"],
        '"Arnold, John" <John.Arnold@MILL.example>': ["John Arnold"],
        "Phillip Allen <pallen@mill.example>": ["Phillip K Allen"],
        "Phil <pallen@mill.example>;": ["Phillip K Allen"],
        "lay": ["Ken Lay", "Zoë Nicolay"],  # who is in more threads
        '"lay"': ["Ken Lay"],
        "zoe": ["Zoë Nicolay"],
    }
    assert found(visit(office), wanted) == wanted


def test_a_search_in_the_text_has_snippets_opens_at_the_word_and_steps_on(office, visit):
    page = visit(office, "view=documents")
    wanted = {
        "turbine": ["turbine", "Turbine", "turbine"],
        "“turbine deal”": ["Turbine\ndeal"],
        '"deal turbine"': [],
        '"turb"': [],
        "deal turbine": ["Turbine", "deal"],
        "cafe": ["café"],
        "inbox": [],  # in every message's path, and its folder
    }
    assert found(page, wanted, ".context mark") == wanted
    assert found(page, ["inbox", "box/inbox/5"]) == {"inbox": [], "box/inbox/5": ["Parking"]}
    page.get_by_role("searchbox").fill("turbine")
    expect(page).to_have_title("Search: turbine · Threads · office · corefer")
    expect(page.locator(".list .row-line").first).to_have_text("… signed the turbine order .")
    page.keyboard.press("Enter")
    expect(page.locator("mark.target")).to_be_in_viewport()  # below a long first message
    expect(page.locator(".stepper strong")).to_have_text("Hit 1 of 1")
    page.keyboard.press("n")
    expect(page.locator("mark.target")).to_have_text("Turbine")
    page.keyboard.press("p")
    page.get_by_role("link", name="Previous").click()
    expect(page.locator(".stepper span")).to_have_text("Hit 1 of 1 in thread 3 of 3")
    page.reload()
    expect(page.locator(".fold mark.target")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".context")).to_have_count(3)


def test_a_persons_page_says_who_said_what_of_them_and_when(office, visit):
    page = visit(office, "q=lay")
    page.get_by_role("searchbox").press("Enter")
    expect(page).to_have_title("Ken Lay · Directory · office · corefer")
    expect(page.locator(".pane h3").first).to_have_text("What others say")
    expect(page.locator(".statement .source > *")).to_have_text(
        [
            *("John Arnold", "31 Jan 2001, 23:30"),  # February in UTC
            *("Zoë Nicolay", "5 Mar 2001, 09:00"),
            *("Phillip K Allen", "9 Apr 2001, 09:00"),
        ]
    )
    expect(page.locator(".statement mark")).to_have_text(["Ken Lay", "he", "Lay", "Ken Lay"])
    expect(page.locator(".said .chip .count")).to_have_text(["3", "2", "1"])
    expect(page.locator(".threads :is(h4, .row-title)")).to_have_text(
        [
            *("Speak of them 3", "=1+1", "Budget", "Ken Lay on stage"),
            *("They wrote in 1", "Thanks"),
            *("Only received 1", "Parking"),
        ]
    )
    heading, first, *_ = saved(page, page.locator(".said .aside"))
    assert dict(zip(heading, first, strict=True)) == {
        "date": "2001-01-31 23:30",
        "author": "John Arnold",
        "address": "john.arnold@mill.example",
        "recipients": "Zoë Nicolay",
        "subject": "'=1+1",
        "wording": "Ken Lay; he",
        "passage": """'@Zoë , Ken Lay says " no " . Turbine deal is off , he adds .""",
        "document": "box/inbox/1",
    }
    landings = page.evaluate(
        """async (links) => {
            const texts = [];
            for (const link of [...document.querySelectorAll(links)].map((a) => a.hash)) {
                location.hash = link;
                await new Promise((done) => addEventListener("hashchange", done, {once: true}));
                const {top, bottom} = document.querySelector(".target").getBoundingClientRect();
                const words = document.activeElement.firstChild.data;
                texts.push(0 < top && bottom < innerHeight && words);
            }
            return texts;
        }""",
        ".statement .passage, .threads .row",
    )
    assert landings == ["Ken Lay", "Lay", "Ken Lay"] * 2 + ["Ken Lay", "Ken Lay"]


def test_the_search_and_filters_survive_back_and_a_sent_link(office, visit):
    page = visit(office, "q=lay&show=People")
    page.get_by_role("searchbox").press("Enter")
    page.get_by_role("button", name="Jan 2001: 1 passage").click()
    expect(page.locator(".statement .who")).to_have_text(["John Arnold"])
    page.get_by_label("To", exact=True).fill("2001-03-05")
    expect(page.locator(".threads h4")).to_have_text(["Speak of them 2"])
    page.get_by_label("Author").select_option("Zoë Nicolay")
    page = visit(office, page.url.partition("#")[2])
    assert [row[1] for row in saved(page, page.locator(".said .aside"))] == [
        "author",
        "Zoë Nicolay",
    ]
    page.locator(".statement .passage").click()
    page.locator(".target").click()  # a mention leads to the person, unfiltered
    expect(page.locator(".statement")).to_have_count(3)
    page.evaluate("history.go(-2)")
    expect(page.locator(".statement .who")).to_have_text(["Zoë Nicolay"])
    expect(page.get_by_label("From", exact=True)).to_have_value("2001-01-01")
    expect(page.get_by_role("searchbox")).to_have_value("lay")
    expect(page.locator(".side [aria-pressed=true]")).to_have_text("People")


def test_many_recipients_are_listed_once_and_their_span_is_abridged(office, visit):
    page = visit(office, "view=documents&q=parking")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".mention", has_text="you")).to_have_text(re.compile(r"^you\d\+5$"))
    page.get_by_role("button", name="+5").first.click()
    expect(page.locator(".others a")).to_have_count(5)
    page.get_by_role("button", name="and 2 more").click()
    expect(page.locator(".recipients")).to_have_text(
        "to Ken Lay, Zoë Nicolay, Phillip K Allen, Ada Moss, Bo Lund, Cy Hart"
    )
    page.locator(".recipients a").last.click()
    expect(title(page)).to_have_text("Cy Hart")
    page.go_back()
    page.locator(".sender a").click()  # whom this header gives no address
    expect(page.locator(".facts")).to_contain_text("john.arnold@mill.example")


def thread_of(*messages):
    """From each message's text, date, and whether it is known only as a quotation."""
    return Corpus(
        [
            Document(
                text,
                text,
                subtopic="thread",
                message=Message(body=(0, len(text)), date=date),
                metadata={"quoted": quoted},
            )
            for text, date, quoted in messages
        ],
        [],
    )


@pytest.mark.parametrize(
    ("question", "answer", "orders"),
    [
        # The answer came at 01:00 UTC, and the quoted date names no zone.
        (("May 14, 2024 9:30 AM", True), ("Tue, 14 May 2024 10:00:00 +0900", False), (1, -1)),
        (("May 14, 2024 9:30 AM", False), ("Tue, 14 May 2024 10:00:00 +0900", False), (-1,)),
        (("14 May 2024 09:30 +0900", False), ("14 May 2024 01:00 +0000", False), (1, -1)),
        (("May 14, 2024 9:30 AM", False), ("May 17, 2024 8:00 AM", False), (1, -1)),
    ],
)
def test_a_question_comes_before_its_answer_whatever_the_zones(page_of, question, answer, orders):
    for order in orders:
        thread = thread_of(*[("When?", *question), ("Now.", *answer)][::order])
        page = page_of(thread, "view=documents&item=0")
        expect(page.locator(".message .text")).to_have_text(["When?", "Now."])


def test_an_organisation_has_the_threads_of_its_domain(page_of):
    mail = corefer.read("example-mail")
    chains = [chain for chain in mail.chains if chain.label == "lease/larkfield"]
    page = page_of(replace(mail, chains=chains), "view=people", width=1050)
    tables = page.locator(".pane .scrolls")
    assert tables.evaluate_all("(all) => all.every((t) => t.scrollWidth <= t.clientWidth)")
    page.locator(".list .row", has_text="Organisation · larkfield.example").click()
    expect(page.locator(".links .row-title")).to_have_text(
        ["Warehouse lease", "Stand at the Tolvik Fair"]
    )
    page.locator(".links .row").last.click()  # with no mention there, it leads to a name
    expect(page.locator(".target")).to_have_attribute("title", re.compile("@larkfield.example"))


def test_a_footer_is_folded_unless_a_link_leads_into_it(page_of):
    document, labelled = marked("m", "See you .\nPrivate mail of [Millco|mill] .")
    sender = Participant(role="from", name="Zoë Marsh")
    message = Message(body=(0, 9), footer=(10, 34), sender=sender)
    page = page_of(
        corpus_of((replace(document, message=message), labelled)), "view=documents&item=0"
    )
    expect(page.locator(".message")).to_contain_text("See you")
    expect(page.get_by_text("Private mail")).to_be_hidden()
    page.get_by_text("Footer").click()
    page.locator(".mention").click()
    page.locator(".context").click()
    expect(page.locator(".target")).to_be_visible()


def test_each_count_of_errors_leads_to_its_cases_with_key_and_response_marked(report, visit):
    key = corpus_of("[Ann|a] met [Bob|b] . [She|a] paid [him|b] , and [Bob|b] left [Rome|c] .")
    response = corpus_of("[Ann|x] met [Bob|y] . [She|y] paid [him|y] , and Bob left Rome .")
    corefer.errors(key, response, report=report)
    page = visit(report)

    def first_case(error):
        page.get_by_role("link", name="Errors").click()
        page.locator(f"tr.section:has-text('{error}') + tr a").click()
        expect(page.get_by_role("status")).to_have_text("1 case")
        page.locator(".context").click()
        expect(page.locator(".passage").first).to_be_visible()
        return page.locator(".passage").first

    def scored(passage):
        return passage.locator(".scored").all_text_contents()

    passage = first_case("Incorrectly chained")
    expect(passage.locator("mark")).to_have_text("She")
    assert scored(passage) == ["AnnK", "BobRK2", "SheKR", "himRK2", "BobK2"]
    assert scored(first_case("Missing references")) == ["BobKR", "SheR", "himKR", "BobK"]
    assert scored(first_case("Missing chains")) == ["RomeK"]
    page.get_by_role("link", name="Errors").click()
    page.locator("tr:has-text('their pieces') a").click()
    expect(page.locator("option:checked")).to_have_text("Decomposed chains: their pieces (2)")
    expect(page.locator(".block-head")).to_have_text("1 casein 2 pieces")
    assert scored(first_case("Decomposed chains"))[0] == "AnnKR1"
    page.get_by_role("link", name="Open the document").last.click()
    expect(page.locator(".target")).to_contain_text("She")


@pytest.mark.parametrize(
    ("response", "wording"), [("[Ann Lee|x] 's son", "Ann Lee"), ("[Ann|x] Lee 's son", "Ann")]
)
def test_a_case_names_its_setting_and_opens_its_own_mention(
    report, visit, quiet, response, wording
):
    key = corpus_of("[Ann Lee|a] 's son met [Bob|b] and [him|b]", name="family")
    key = replace(key, chains=[*key.chains, Chain("son", [Mention("d0", (0, 1, 2, 3))])])
    corefer.errors(key, corpus_of(f"{response} met [Bob|x] and [him|x]"), report=report)
    page = visit(report)
    page.locator("tr.section:has-text('Incorrectly chained') + tr a").click()
    page.locator(".context").click()
    expect(page.locator(".kicker")).to_contain_text("family · corpus level")
    page.get_by_role("link", name="Open the document").click()
    expect(page.locator(".target")).to_have_text(wording)


def test_a_score_shows_its_own_signature_and_headings_stay_in_view(evaluation, visit):
    result, report = evaluation
    page = visit(report)
    page.locator("#view-scores button.score").nth(4).click()
    row = next(row for row in result.rows if row.aggregate == "micro" and row.level == "topic")
    expect(page.locator("dialog code")).to_have_text(row.scores.signature)
    expect(page.locator("dialog h3")).to_have_text(f"CoNLL F1 {100 * row.scores.conll_f1:.2f}")
    page.keyboard.press("Escape")
    is_on_top = """(cell) => {
      const { x, y, height } = cell.getBoundingClientRect();
      return document.elementFromPoint(x + 2, y + height / 2) === cell;
    }"""
    for width in (1200, 360):
        page.set_viewport_size({"width": width, "height": 300})
        table = page.locator("#view-scores table").first
        table.locator("tbody tr").last.evaluate("(row) => row.scrollIntoView({block: 'end'})")
        cell = table.locator("thead th").nth(4).element_handle()
        page.wait_for_function(is_on_top, arg=cell, timeout=5000)


def test_every_tab_of_an_evaluation_fits_a_narrow_dark_window(evaluation, visit):
    result, report = evaluation
    page = visit(report, width=360, theme="dark")
    signatures = page.locator("details td:last-child").all_text_contents()
    assert signatures == [row.scores.signature for row in result.rows]
    ground = "getComputedStyle(document.documentElement).backgroundColor"
    assert page.evaluate(ground) == "rgb(21, 23, 27)"
    page.keyboard.press("End")
    expect(page.locator("summary")).to_be_in_viewport()
    overflows = "(nodes) => nodes.some((node) => node.scrollWidth > node.clientWidth)"
    for name in ("Scores", "Errors", "Profile", "Figures", "Documents", "Chains"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page).to_have_title(re.compile(f"^(example-news · )?{name} · example-news"))
        assert not page.locator("html, main").evaluate_all(overflows), name
    expect(page.locator("figure svg")).to_have_count(6)
    page.get_by_role("combobox").select_option("example-mail")
    page.locator(".list .row", has_text="Tomas Eklind").first.click()
    expect(page.get_by_role("listbox")).to_be_hidden()
    assert not page.locator("html, main, .pane").evaluate_all(overflows)
    page.get_by_role("link", name="All chains").click()
    expect(page.get_by_role("listbox")).to_be_visible()
    page.get_by_role("button", name="Light").click()
    page.reload()
    assert page.evaluate(ground) == "rgb(247, 246, 243)"
    page.get_by_role("button", name="Dark").click()  # the system's, which it then follows again
    page.emulate_media(color_scheme="light")
    assert page.evaluate(ground) == "rgb(247, 246, 243)"


def test_annotations_stand_side_by_side(report, visit):
    narrow = corpus_of("[Floods|a] and [rain|b] hit . The [floods|a] rose .", name="narrow")
    broad = corpus_of("[Floods|a] and [rain|a] hit . The [floods|a] rose .", name="broad")
    corefer.agree(narrow, broad, report=report)
    page = visit(report)
    expect(page.get_by_role("columnheader", name="kappa")).to_be_visible()
    page.get_by_role("link", name="Side by side").click()
    page.locator(".list .row").click()
    expect(page.locator(".block-head")).to_have_text(["narrow2 chains", "broad1 chain"])
    page.locator(".column a").last.click()
    expect(page.locator(".context mark")).to_have_text(["Floods", "rain", "floods"])


def test_hostile_text_stays_text_in_every_view(report, visit):
    key, response = hostile_corpus(ATTACKS[0]), hostile_corpus(ATTACKS[1], joined=True)
    corefer.evaluate(key, resolver="lemma", predictions={ATTACKS[1]: response}, report=report)
    page = visit(report)
    expect(page.locator("h1")).to_have_text(ATTACKS[0])
    expect(page.get_by_role("columnheader", name=ATTACKS[1], include_hidden=True)).to_have_count(1)

    def shown(place, selector):
        return page.evaluate(
            """async ([place, selector]) => {
                location.hash = place;
                await new Promise((done) => addEventListener("hashchange", done, {once: true}));
                const foreign = document.querySelectorAll("img, [onfocus], [onerror]").length;
                if (window.harmed || foreign || document.scripts.length > 2) throw Error(place);
                return document.querySelector(selector).textContent;
            }""",
            [place, selector],
        )

    for n, attack in enumerate(ATTACKS):
        assert shown(f"view=chains&item={n}", ".context mark") == attack
        assert shown(f"view=documents&item={n}", ".text").startswith(f"{attack}1 ␛[31m\ufffd and")
        assert shown(f"view=cases&response=1&line=0&item={n}", ".passage mark") == attack
    for place in ("view=constructor", "view=chains&item=99&corpus=7", "view=cases&line=99"):
        assert shown(place, "h1") == ATTACKS[0]
    assert shown(urlencode({"view": "documents", "q": ATTACKS[1]}), ".pane h2") == ATTACKS[1]


def test_only_what_is_on_view_is_drawn_and_the_page_says_what_it_left_out(page_of, monkeypatch):
    monkeypatch.setattr(pages, "LARGEST_PAGE", 500_000)
    filler = "o" * 60
    texts = (
        " ".join(f"[w{d}x{n}|{d}x{n}] [it|all] {filler}" for n in range(20)) for d in range(300)
    )
    page = page_of(corpus_of(*texts), "view=chains&item=0")
    expect(page.locator(".side .notice")).to_contain_text("of 6,001 chains")
    expect(page.locator(".pane .notice")).to_contain_text("of its 6,000 mentions")
    assert page.locator("body *").count() < 1_000
    first = page.locator(".context").count()
    page.locator(".pane").evaluate("(pane) => pane.scrollTo(0, pane.scrollHeight)")
    expect(page.locator(".context").nth(first)).to_be_attached()
    page.get_by_role("listbox").press("End")
    last = page.locator(".cursor")
    expect(last).to_be_in_viewport()
    assert int(last.get_attribute("aria-posinset")) > 500
    assert page.locator(".list .row").count() < 40


def test_a_long_document_is_drawn_from_the_mention_on(page_of):
    page = page_of(corpus_of("hay hay hay hay\n" * 20_000 + "a [needle|n] here"), "item=0")
    page.locator(".context").click()
    expect(page.locator(".target")).to_be_in_viewport()
    assert len(page.locator(".reading").inner_text()) < 30_000
