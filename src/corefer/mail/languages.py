"""The words that Gmail, Apple Mail, Outlook and other mail clients write, in one table.

To add a language, add a row. The names of months are those of Unicode's CLDR.
"""

import re
from typing import NamedTuple


class Language(NamedTuple):
    """Each column lists alternatives, with `|` between them.

    `sender` to `subject` are the labels of header fields. A `separator` stands between rules, as
    in `-----Original Message-----`, and Apple Mail's `forward` stands alone. An attribution such
    as `On 3 May 2021 at 10:00, Ann wrote:` has an `opening`, a `verb`, and `links` around its date.
    `replies` stand before the subject of a reply or forward.

    `months` are the twelve names as a date has them. An abbreviation follows a `/`, unless the name
    starts with it.
    """

    sender: str = ""
    sent: str = ""
    date: str = ""
    to: str = ""
    cc: str = ""
    bcc: str = ""
    subject: str = ""
    separators: str = ""
    forward: str = ""
    openings: str = ""
    verbs: str = ""
    links: str = ""
    morning: str = ""
    afternoon: str = ""
    replies: str = ""
    months: str = ""


LANGUAGES = {
    "English": Language(
        sender="from|author",
        sent="sent",
        date="date",
        to="to",
        cc="cc",
        bcc="bcc",
        subject="subject|subj",
        separators="original message|original appointment|reply message|reply separator|"
        "forward header|forwarded message|inline attachment follows",
        forward="begin forwarded message",
        openings="On|At|In a message dated|Quoting",
        verbs="wrote|writes",
        links="at|on",
        replies="re|fwd|fw",
        months="january february march april may june july august september october "
        "november december",
    ),
    "German": Language(
        sender="von",
        sent="gesendet",
        date="datum",
        to="an",
        cc="kopie",
        bcc="blindkopie",
        subject="betreff",
        separators="ursprüngliche nachricht|weitergeleitete nachricht|original-nachricht|"
        "originalnachricht",
        forward="anfang der weitergeleiteten nachricht",
        openings="Am",
        verbs="schrieb|geschrieben",
        links="am|um|uhr|hat|Folgendes|folgendes",
        replies="aw|wg",
        months="januar februar märz/mrz april mai juni juli august september oktober "
        "november dezember",
    ),
    "French": Language(
        sender="de|expéditeur",
        sent="envoyé|envoyé le",
        date="date",
        to="à|pour|destinataire",
        cc="copie à",
        bcc="cci",
        subject="objet|sujet",
        separators="message d'origine|message original|message transféré|courriel original|"
        "mail original",
        forward="début du message réexpédié|début du message transféré",
        openings="Le",
        verbs="a écrit",
        links="le|à",
        replies="tr|réf",
        months="janvier février mars avril mai juin juillet août septembre octobre "
        "novembre décembre",
    ),
    "Spanish": Language(
        sender="de",
        sent="enviado|enviado el",
        date="fecha",
        to="para",
        bcc="cco",
        subject="asunto",
        separators="mensaje original|mensaje reenviado",
        forward="inicio del mensaje reenviado",
        openings="El",
        verbs="escribió",
        links="el|a las|a la|a la(s)",
        morning="a. m.",
        afternoon="p. m.",
        replies="rv",
        months="enero febrero marzo abril mayo junio julio agosto septiembre octubre "
        "noviembre diciembre",
    ),
    "Italian": Language(
        sender="da",
        sent="inviato",
        date="data",
        to="a",
        bcc="ccn",
        subject="oggetto",
        separators="messaggio originale|messaggio inoltrato",
        forward="inizio messaggio inoltrato",
        openings="Il giorno|Il",
        verbs="ha scritto",
        links="il|alle ore|alle",
        replies="r|i|rif",
        months="gennaio febbraio marzo aprile maggio giugno luglio agosto settembre "
        "ottobre novembre dicembre",
    ),
    "Portuguese": Language(
        sender="de",
        sent="enviado|enviada|enviada em|enviado em",
        date="data",
        to="para",
        bcc="cco",
        subject="assunto",
        separators="mensagem original|mensagem encaminhada|mensagem reencaminhada",
        forward="início da mensagem encaminhada|início da mensagem reencaminhada",
        openings="Em|No dia",
        verbs="escreveu",
        links="em|no dia|às|à(s)",
        replies="res|enc",
        months="janeiro fevereiro março abril maio junho julho agosto setembro outubro "
        "novembro dezembro",
    ),
    "Dutch": Language(
        sender="van",
        sent="verzonden",
        date="datum",
        to="aan",
        cc="kopie",
        subject="onderwerp",
        separators="oorspronkelijk bericht|origineel bericht|doorgestuurd bericht",
        forward="begin doorgestuurd bericht",
        openings="Op",
        verbs="schreef|het volgende geschreven|geschreven",
        links="op|om|heeft|uur",
        replies="antw|doorst",
        months="januari februari maart/mrt april mei juni juli augustus september "
        "oktober november december",
    ),
    "Swedish": Language(
        sender="från",
        sent="skickat",
        date="datum",
        to="till",
        cc="kopia",
        bcc="hemlig kopia",
        subject="ämne",
        separators="ursprungligt meddelande|originalmeddelande|vidarebefordrat meddelande",
        forward="vidarebefordrat mejl|vidarebefordrat brev",
        openings="Den",
        verbs="skrev",
        links="den|kl.|kl|följande",
        replies="sv|vb",
        months="januari februari mars april maj juni juli augusti september oktober "
        "november december",
    ),
    "Danish": Language(
        sender="fra",
        sent="sendt",
        date="dato",
        to="til",
        cc="kopi",
        subject="emne",
        separators="oprindelig meddelelse|videresendt meddelelse|videresendt besked|"
        "videresendt mail",
        forward="start på videresendt besked",
        openings="Den",
        verbs="skrev",
        links="den|d.|kl.|følgende",
        replies="sv|vs",
        months="januar februar marts april maj juni juli august september oktober "
        "november december",
    ),
    "Norwegian": Language(
        sender="fra",
        sent="sendt",
        date="dato",
        to="til",
        cc="kopi",
        bcc="blindkopi",
        subject="emne",
        separators="opprinnelig melding|videresendt melding",
        forward="videresendt melding",
        openings="Den",
        verbs="skrev",
        links="den|kl.|følgende",
        replies="sv|vs",
        months="januar februar mars april mai juni juli august september oktober november desember",
    ),
    "Finnish": Language(
        sender="lähettäjä",
        sent="lähetetty",
        date="päivämäärä|päiväys",
        to="vastaanottaja",
        cc="kopio",
        bcc="piilokopio",
        subject="aihe",
        separators="alkuperäinen viesti|välitetty viesti|edelleenlähetetty viesti",
        forward="välitetty viesti alkaa",
        verbs="kirjoitti",
        links="klo|kello",
        replies="vs|vl",
        months="tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta "
        "heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta",
    ),
    "Polish": Language(
        sender="od|nadawca",
        sent="wysłano|wysłane",
        date="data",
        to="do|adresat",
        cc="dw",
        bcc="udw",
        subject="temat",
        separators="oryginalna wiadomość|wiadomość oryginalna|wiadomość przekazana dalej|"
        "przekazana wiadomość",
        forward="początek przekazywanej wiadomości",
        openings="W dniu|Dnia",
        verbs="napisał(a)|napisał|napisała|napisal|napisala|pisze|Wiadomość napisana przez",
        links="w dniu|dnia|o godz.|o|użytkownik",
        replies="odp|pd",
        months="stycznia lutego marca kwietnia maja czerwca lipca sierpnia września "
        "października listopada grudnia",
    ),
    "Czech": Language(
        sender="od",
        sent="odesláno",
        date="datum",
        to="komu",
        cc="kopie",
        bcc="skrytá kopie",
        subject="předmět",
        separators="původní zpráva|původní e-mail|přeposlaná zpráva",
        forward="začátek přeposílané zprávy",
        openings="Dne",
        verbs="napsal(a)|napsal|napsala",
        links="dne|v|odesílatel",
        replies="odp",
        months="ledna února března dubna května června/čvn července/čvc srpna září "
        "října listopadu prosince",
    ),
    "Slovak": Language(
        sender="od",
        sent="odoslané",
        date="dátum",
        to="komu|pre",
        cc="kópia",
        bcc="skrytá kópia",
        subject="predmet",
        separators="pôvodná správa|preposlaná správa",
        forward="začiatok preposlanej správy",
        openings="Dňa",
        verbs="napísal(a)|napísal|napísala",
        links="dňa|o|používateľ",
        months="januára februára marca apríla mája júna júla augusta septembra októbra "
        "novembra decembra",
    ),
    "Hungarian": Language(
        sender="feladó",
        sent="elküldve|küldve",
        date="dátum",
        to="címzett",
        cc="másolat|másolatot kap",
        bcc="titkos másolat",
        subject="tárgy",
        separators="eredeti üzenet|továbbított üzenet",
        forward="továbbított levél kezdete",
        verbs="ezt írta|írta",
        links="időpont|dátummal|időpontban|keltezéssel",
        replies="vá",
        months="január február március április május június július augusztus szeptember "
        "október november december",
    ),
    "Romanian": Language(
        sender="de la",
        sent="trimis",
        date="dată|data",
        to="către",
        subject="subiect",
        separators="mesaj original|mesaj redirecționat",
        forward="începe mesajul redirecționat",
        openings="În|Pe",
        verbs="a scris",
        links="la|pe|în",
        months="ianuarie februarie martie aprilie mai iunie iulie august septembrie "
        "octombrie noiembrie/nov decembrie",
    ),
    "Turkish": Language(
        sender="kimden|gönderen",
        sent="gönderildi|gönderilme|gönderme tarihi",
        date="tarih",
        to="kime|alıcı",
        cc="bilgi",
        bcc="gizli",
        subject="konu",
        separators="özgün ileti|orijinal mesaj|yönlendirilen ileti|iletilen ileti",
        forward="ileti başlangıcı",
        verbs="şunu yazdı|şunları yazdı|yazdı",
        links="tarihinde|saatinde|saat",
        morning="ÖÖ",
        afternoon="ÖS",
        replies="ynt|ilt",
        months="ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    ),
    "Greek": Language(
        sender="από",
        sent="στάλθηκε|αποστολή|εστάλη",
        date="ημερομηνία",
        to="προς",
        cc="κοιν.|κοινοποίηση",
        bcc="κρυφή κοιν.",
        subject="θέμα",
        separators="αρχικό μήνυμα|προωθημένο μήνυμα",
        forward="αρχή προωθημένου μηνύματος",
        openings="Στις",
        verbs="έγραψε",
        links="στις|ο/η|ο χρήστης",
        morning="π.μ.",
        afternoon="μ.μ.",
        replies="απ|πρθ|σχετ",
        months="ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου "
        "σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου",
    ),
    "Russian": Language(
        sender="от|от кого|отправитель",
        sent="отправлено",
        date="дата",
        to="кому|получатель",
        cc="копия",
        bcc="скрытая копия",
        subject="тема",
        separators="исходное сообщение|пересылаемое сообщение|пересланное сообщение",
        forward="начало переадресованного сообщения",
        verbs="написал(а)|написал|написала|пишет",
        links="г.|в|от|пользователь",
        replies="отв",
        months="января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    ),
    "Ukrainian": Language(
        sender="від|від кого",
        sent="надіслано|відправлено",
        date="дата",
        to="кому",
        cc="копія",
        bcc="прихована копія",
        subject="тема",
        separators="вихідне повідомлення|оригінальне повідомлення|переслане повідомлення",
        forward="початок листа, що пересилається",
        verbs="пише|написав(-ла)|написав(ла)|написав|написала",
        links="р.|о|об|від|користувач",
        morning="дп",
        afternoon="пп",
        months="січня лютого березня квітня травня червня липня серпня вересня жовтня "
        "листопада грудня",
    ),
    "Bulgarian": Language(
        sender="от",
        sent="изпратено",
        date="дата",
        to="до",
        cc="копие",
        subject="тема|относно",
        separators="оригинално съобщение|препратено съобщение",
        openings="На",
        verbs="написа",
        links="г.|в|ч.",
        months="януари февруари март април май юни юли август септември октомври ноември декември",
    ),
    "Catalan": Language(
        sender="de",
        sent="enviat|enviat el",
        date="data",
        to="per a",
        cc="a/c",
        subject="assumpte|tema",
        separators="missatge original|missatge reenviat",
        forward="inici del missatge reenviat",
        openings="El",
        verbs="va escriure|ha escrit|Missatge de",
        links="del dia|el dia|a les",
        months="gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
    ),
    "Indonesian": Language(
        sender="dari",
        sent="dikirim|terkirim",
        date="tanggal",
        to="kepada",
        subject="subjek|perihal",
        separators="pesan asli|pesan yang diteruskan",
        forward="mulai pesan yang diteruskan",
        openings="Pada",
        verbs="menulis",
        links="pada|pukul",
        replies="bls|trs",
        months="januari februari maret april mei juni juli agustus september oktober "
        "november desember",
    ),
    "Vietnamese": Language(
        sender="từ",
        sent="đã gửi",
        date="ngày",
        to="đến|tới",
        subject="chủ đề|tiêu đề",
        separators="thư gốc|thư đã chuyển tiếp",
        openings="Vào",
        verbs="đã viết",
        links="vào lúc|vào|lúc|ngày|th",
        morning="SA",
        afternoon="CH",
    ),
    "Hebrew": Language(
        sender="מאת",
        sent="נשלח",
        date="תאריך",
        to="אל",
        cc="עותק",
        subject="נושא",
        separators="הודעה מקורית|הודעה שהועברה",
        openings="בתאריך",
        verbs="מאת|כתב/ה|כתב",
        links="בתאריך|בשעה|יום|ב",
        months="ינואר פברואר מרץ אפריל מאי יוני יולי אוגוסט ספטמבר אוקטובר נובמבר דצמבר",
    ),
    "Arabic": Language(
        sender="من",
        sent="تم الإرسال",
        date="التاريخ",
        to="إلى",
        cc="نسخة",
        subject="الموضوع",
        separators="الرسالة الأصلية",
        openings="في",
        verbs="تمت كتابة ما يلي بواسطة|كتب/كتبت|كتب",
        links="في|الساعة",
        morning="ص",
        afternoon="م",
        replies="رد",
        months="يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
    ),
    "Hindi": Language(
        sender="प्रेषक",
        sent="भेजा गया",
        date="दिनांक|तारीख",
        to="प्रति",
        subject="विषय",
        separators="मूल संदेश",
        verbs="ने लिखा",
        links="को|बजे|पर",
        months="जनवरी फ़रवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर",
    ),
    "Thai": Language(
        sender="จาก",
        sent="ส่ง",
        date="วันที่",
        to="ถึง",
        cc="สำเนา",
        subject="เรื่อง",
        separators="ข้อความต้นฉบับ|ข้อความที่ส่งต่อ",
        openings="ในวันที่|เมื่อ",
        verbs="เขียนว่า",
        links="เวลา|น.",
        months="มกราคม/ม.ค กุมภาพันธ์/ก.พ มีนาคม/มี.ค เมษายน/เม.ย พฤษภาคม/พ.ค "
        "มิถุนายน/มิ.ย กรกฎาคม/ก.ค สิงหาคม/ส.ค กันยายน/ก.ย ตุลาคม/ต.ค "
        "พฤศจิกายน/พ.ย ธันวาคม/ธ.ค",
    ),
    "Japanese": Language(
        sender="差出人|送信者|送信元",
        sent="送信日時",
        date="日付|日時",
        to="宛先",
        subject="件名",
        separators="元のメッセージ|転送メッセージ|オリジナルメッセージ",
        forward="転送されたメッセージ",
        verbs="のメール|のメッセージ|さんは書きました|は書きました",
        links="に",
        morning="午前",
        afternoon="午後",
        replies="返信|転送",
    ),
    "Chinese": Language(
        sender="发件人|寄件者|寄件人",
        sent="发送时间|已发送|寄件日期|傳送時間|已傳送",
        date="日期|时间",
        to="收件人|收件者",
        cc="抄送|副本",
        bcc="密送|密件副本",
        subject="主题|主旨|標題",
        separators="原始邮件|原始郵件|转发的邮件|转发邮件|轉寄的郵件",
        forward="下面是被转发的邮件|開始轉寄郵件",
        openings="在",
        verbs="写道|寫道",
        links="于|於|在",
        morning="上午|凌晨|清晨|早上",
        afternoon="下午|晚上|中午",
        replies="回复|答复|转发|回覆|轉寄",
    ),
    "Korean": Language(
        sender="보낸 사람|보낸사람",
        sent="보낸 날짜|보낸날짜",
        date="날짜",
        to="받는 사람|받는사람",
        cc="참조",
        bcc="숨은 참조",
        subject="제목",
        separators="원본 메시지|원본 메일|전달된 메시지",
        forward="전달된 메시지 시작",
        verbs="님이 작성|작성|이(가) 쓴 글",
        links="에",
        morning="오전",
        afternoon="오후",
        replies="회신|답장|전달",
    ),
}


def words_in(*columns: str) -> list[str]:
    """Every language's words in these columns, the longest first."""
    cells = (getattr(language, column) for language in LANGUAGES.values() for column in columns)
    words = dict.fromkeys(word for cell in cells if cell for word in cell.split("|"))
    return sorted(words, key=len, reverse=True)


def any_of(*columns: str) -> str:
    """A pattern for every language's words in these columns."""
    return f"(?:{'|'.join(map(re.escape, words_in(*columns)))})"
