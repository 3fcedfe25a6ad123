"""What mail clients write above a quote in each language. The lines are model-written."""

# ruff: noqa: RUF001, E501 (it has words in many scripts)

import pytest

from corefer.mail import split_thread
from corefer.mail.dates import read_date
from corefer.mail.languages import LANGUAGES

ANN = "Ann Lee <ann@m.example>"
ATTRIBUTIONS = f"""
---- On Mon, 11 Mar 2024 21:02:00 +0000 Ann Lee  wrote ---
---- On Mon, 11 Mar 2024 21:02:00 +0000 {ANN} wrote ----
---- El lun, 11 mar 2024 21:02:00 +0000 {ANN} escribió ----
Am Mo., 11. März 2024 um 21:02 Uhr schrieb {ANN}:
Am 11.03.2024 um 21:02 schrieb Ann Lee:
{ANN} schrieb am Mo., 11. März 2024, 21:02:
{ANN} hat am 11.03.2024 21:02 geschrieben:
Le lun. 11 mars 2024 à 21:02, {ANN} a écrit\xa0:
Le 11 mars 2024 à 21h02, Ann Lee a écrit :
El lun, 11 mar 2024 a las 21:02, Ann Lee (<ann@m.example>) escribió:
El 11 mar 2024, a las 9:02\u202fp.\xa0m., {ANN} escribió:
Il giorno lun 11 mar 2024 alle ore 21:02 {ANN} ha scritto:
Em seg., 11 de mar. de 2024 às 21:02, {ANN} escreveu:
{ANN} escreveu no dia segunda-feira, 11/03/2024 à(s) 21:02:
{ANN} escreveu (segunda, 11/03/2024 à(s) 21:02):
Op ma 11 mrt 2024 om 21:02 schreef {ANN}:
Op 11 mrt. 2024, om 21:02 heeft {ANN} het volgende geschreven:
Op 11-03-2024 om 21:02 schreef Ann Lee:
Den mån 11 mars 2024 kl 21:02 skrev {ANN}:
11 mars 2024 kl. 21:02 skrev {ANN}:
Den man. 11. mar. 2024 kl. 21.02 skrev {ANN}:
man. 11. mar. 2024 kl. 21:02 skrev {ANN}:
ma 11. maalisk. 2024 klo 21.02 Ann Lee (ann@m.example) kirjoitti:
{ANN} kirjoitti 11.3.2024 kello 21.02:
pon., 11 mar 2024 o 21:02 {ANN} napisał(a):
Wiadomość napisana przez {ANN} w dniu 11.03.2024, o godz. 21:02:
W dniu 11.03.2024 o 21:02, Ann Lee pisze:
po 11. 3. 2024 v 21:02 odesílatel {ANN} napsal:
11. 3. 2024 v 21:02, {ANN}:
Dňa 11. 3. 2024 o 21:02 používateľ {ANN} napísal:
{ANN} ezt írta (időpont: 2024. márc. 11., H, 21:02):
2024. márc. 11. dátummal, 21:02 időpontban {ANN} írta:
În lun., 11 mar. 2024 la 21:02, {ANN} a scris:
{ANN}, 11 Mar 2024 Pzt, 21:02 tarihinde şunu yazdı:
11 Mar 2024 Pzt 21:02 tarihinde {ANN} şunu yazdı:
{ANN} şunları yazdı (11 Mar 2024 21:02):
Στις Δευ 11 Μαρ 2024 στις 9:02 μ.μ., ο/η {ANN} έγραψε:
пн, 11 мар. 2024 г. в 21:02, {ANN}:
11 марта 2024 г., в 21:02, {ANN} написал(а):
Понедельник, 11 марта 2024, 21:02 +00:00 от {ANN}:
пн, 11 бер. 2024\u202fр. о 21:02 {ANN} пише:
11 березня 2024 р. 21:02 Ann Lee пише:
На пн, 11.03.2024 г. в 21:02 ч. {ANN} написа:
Missatge de {ANN} del dia dl., 11 de març 2024 a les 21:02:
Pada Sen, 11 Mar 2024 pukul 21.02 {ANN} menulis:
Vào Th 2, 11 thg 3, 2024 vào lúc 21:02 {ANN} đã viết:
\u202bבתאריך יום ב׳, 11 במרץ 2024 ב-21:02 מאת \u202aAnn Lee\u202c\u200f <\u202aann@m.example\u202c\u200f>:\u202c
في الاثنين، 11 مارس 2024 في 9:02 م تمت كتابة ما يلي بواسطة {ANN}:
सोम, 11 मार्च 2024 को 9:02 pm बजे को {ANN} ने लिखा:
ในวันที่ จ. 11 มี.ค. 2567 เวลา 21:02 {ANN} เขียนว่า:
2024年3月11日(月) 21:02 {ANN}:
2024年3月11日(月) 午後9:02 {ANN}:
2024/03/11 21:02、{ANN}のメール:
{ANN} 于2024年3月11日周一 21:02写道：
在 2024年3月11日，下午9:02，{ANN} 写道：
{ANN} 於 2024年3月11日 週一 下午9:02寫道：
2024년 3월 11일 (월) 오후 9:02, {ANN}님이 작성:
2024. 3. 11. 오후 9:02, {ANN} 작성:
""".strip("\n").split("\n")

BLOCKS = """
-----Oorspronkelijk bericht-----|Van|Verzonden: maandag 11 maart 2024 21:02|Aan|Onderwerp
Anfang der weitergeleiteten Nachricht:|Von|Datum: 11. März 2024 um 21:02:00 GMT|An|Betreff
Début du message réexpédié :|De |Date : 11 mars 2024 à 21:02:00 UTC|À |Objet
|De|Enviada em: segunda-feira, 11 de março de 2024 21:02|Para|Assunto
|Lähettäjä|Lähetetty: maanantai 11. maaliskuuta 2024 21.02|Vastaanottaja|Aihe
|Od|Wysłano: poniedziałek, 11 marca 2024 21:02|Do|Temat
|Od|Odesláno: pondělí 11. března 2024 21:02|Komu|Předmět
|Feladó|Elküldve: 2024. március 11., hétfő 21:02|Címzett|Tárgy
|Gönderen|Gönderildi: 11 Mart 2024 Pazartesi 21:02|Kime|Konu
|Від|Надіслано: 11 березня 2024 р. 21:02|Кому|Тема
|差出人|送信日時: 2024年3月11日 21:02|宛先|件名
|보낸 사람|보낸 날짜: 2024년 3월 11일 월요일 오후 9:02|받는 사람|제목
""".strip("\n").split("\n")


def the_quoted(text):
    own, quoted = split_thread(text)
    assert [text[slice(*message.body)] for message in (own, quoted)] == ["Yes.", "Lunch?"]
    assert quoted.sender.name == "Ann Lee"
    assert "2024-03-11T21:02:00+00:00" in [moment.isoformat() for moment in read_date(quoted.date)]
    return quoted


@pytest.mark.parametrize("form", ["{}\n\n> Lunch?", "> {}\n>\n> Lunch?", "{}\nLunch?"])
@pytest.mark.parametrize("line", ATTRIBUTIONS)
def test_an_attribution(line, form):
    quoted = the_quoted("Yes.\n" + form.format(line))
    assert quoted.sender.address == ("ann@m.example" if "@" in line else None)


@pytest.mark.parametrize("line", [line for line in ATTRIBUTIONS if " <a" in line])
def test_an_attribution_that_was_wrapped_at_the_address(line):
    quoted = the_quoted("Yes.\n\n" + line.replace(" <a", " <\na") + "\n\n> Lunch?")
    assert quoted.sender.address == "ann@m.example"


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_of_fields(block):
    separator, sender, date, to, subject = block.split("|")
    fields = f"{separator}\n{sender}: {ANN}\n{date}\n{to}: Bo Diaz\n{subject}: Mill"
    quoted = the_quoted(f"Yes.\n\n{fields}\n\nLunch?")
    assert (quoted.recipients[0].name, quoted.subject) == ("Bo Diaz", "Mill")


def test_full_width_colons():
    fields = f"发件人：{ANN}\n发送时间：2024年3月11日(星期一) 晚上9:02\n收件人：Bo\n主题：Mill"
    assert the_quoted(f"Yes.\n\n------ 原始邮件 ------\n{fields}\n\nLunch?").subject == "Mill"


@pytest.mark.parametrize(
    ("date", "day"),
    [
        ("mar. 5 déc. 2023 à 09:02", "2023-12-05"),
        ("mar, 3 ene 2023 a las 9:02", "2023-01-03"),
        ("ti 7. marrask. 2023 klo 9.02", "2023-11-07"),
        ("3. července 2023 9:02", "2023-07-03"),
        ("3. června 2023 9:02", "2023-06-03"),
        ("1er juil. 2023 09:02", "2023-07-01"),
    ],
)
def test_a_month_is_not_taken_for_a_weekday_or_for_one_that_starts_alike(date, day):
    assert [moment.isoformat() for moment in read_date(date)] == [f"{day}T09:02:00+00:00"]


def test_a_language_names_all_months_or_none():
    assert {len(language.months.split()) for language in LANGUAGES.values()} == {0, 12}


@pytest.mark.parametrize(
    "line",
    [
        "Am 11.03.2024 um 21:02 treffen wir uns mit Ann an der Mühle, und zwar so:",
        "Meeting 11 March 2024 21:02, reply to ann@m.example:",
        "The log of 2024-03-11 21:02 for ann@m.example says:",
        "-- what Ann wrote about the mill --",
    ],
)
def test_a_sentence_with_a_date_stays_body(line):
    assert len(split_thread(f"Yes.\n{line}\nLunch?")) == 1


SAMSUNG = (
    "-------- Original message --------From: Ann Lee <ann@m.example> Date: 11/03/2024  21:02 "
    " (GMT+00:00) To: bo@m.example Subject: Mill"
)
GERMAN = (
    "-------- Ursprüngliche Nachricht --------Von: Ann Lee <ann@m.example> Datum: 11.03.24  21:02 "
    " (GMT+00:00) An: bo@m.example Betreff: Mill"
)


@pytest.mark.parametrize("header", [SAMSUNG, GERMAN])
@pytest.mark.parametrize("form", ["Yes.\n{}  Lunch?", "Yes.{}  Lunch?", "Yes.\n{}\n\nLunch?"])
def test_a_header_on_one_line(header, form):
    quoted = the_quoted(form.format(header))
    assert (quoted.recipients[0].address, quoted.subject) == ("bo@m.example", "Mill")
