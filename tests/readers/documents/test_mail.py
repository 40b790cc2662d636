import base64
from email.message import EmailMessage

import pytest

import bassui
from bassui.errors import InputError, LimitError

TEXT = "①髙橋です。会議は中止になりました。"
# As Windows sends it: Python's codec has neither ① nor 髙.
JIS = b"\x1b$B-!|b\x1b(B" + TEXT[2:].encode("iso2022_jp")


def raw_mail(body, kind="text/plain", subject=b"Re: hello"):
    headers = b"From: a@example.com\r\nSubject: %b\r\nContent-Type: %b\r\n\r\n"
    return headers % (subject, kind.encode()) + body


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
@pytest.mark.parametrize(
    ("charset", "data"),
    [
        ("ISO-2022-JP", JIS),
        ("Shift_JIS", TEXT.encode("cp932")),
        ("cp932", TEXT.encode("cp932")),
        ("us-ascii", TEXT.encode("cp932")),
        ("iso-2022-jp", TEXT.encode()),
    ],
)
def test_charsets_as_they_are_really_sent(read_file, name, charset, data):
    halves = (base64.b64encode(half) for half in (data[:7], data[7:]))  # cut within a character
    subject = b"\r\n ".join(b"=?%b?B?%b?=" % (charset.encode(), half) for half in halves)
    for written in (b"Re: " + subject, b"Re: " + data):
        record = read_file(name, raw_mail(data, f"text/plain; charset={charset}", written))
        assert (record.title, record.text) == (f"Re: {TEXT}", TEXT)


def test_one_alternative_and_no_attachment(read_file):
    message = EmailMessage()
    message["Subject"] = "ご連絡"
    message.set_content(TEXT, cte="quoted-printable")
    message.add_alternative(f"<p>{TEXT}</p>", subtype="html")
    message.add_attachment("添付の文です。", filename="資料.txt")
    message.add_attachment(b"%PDF-1.4", maintype="application", subtype="pdf")
    message.add_attachment("続きです。", disposition="inline")
    record = read_file("a.eml", bytes(message))
    assert (record.title, record.text) == ("ご連絡", f"{TEXT}\n\n続きです。")


def test_html_only(blocks_in):
    page = (
        "<style>p {}</style><div>会議は<div>中止です。</div><div><br></div>"
        "<div>以上です。</div></div>"
        '<div class="gmail_signature">山田</div><blockquote><div>いつですか。</div></blockquote>'
    )
    expected = ["会議は\n中止です。", "以上です。", "signature: 山田", "quote: いつですか。"]
    assert blocks_in("a.eml", raw_mail(page.encode(), "text/html")) == expected


def test_flowed_lines_are_joined(read_file):
    body = "会議は \r\n中止です。\r\n> いつ \r\n> ですか。\r\n-- \r\n山田".encode()
    mail = raw_mail(body, "text/plain; format=flowed; delsp=yes")
    assert read_file("a.eml", mail).text == "会議は中止です。\n> いつですか。\n-- \n山田"


def test_a_memo_with_a_sender_is_plain_text(read_file):
    memo = "From: 総務課\nTo: 各位\n\n会議は中止です。"
    assert read_file("a.txt", memo).text == memo


@pytest.mark.parametrize(
    ("mail", "cause"),
    [
        (TEXT, "no mail headers"),
        (raw_mail(b"", "application/pdf"), "no text"),
        (raw_mail(b"", "application/pkcs7-mime"), "encrypted"),
        (raw_mail(b"text", "multipart/mixed; boundary=x"), "damaged"),
        pytest.param(b"Content-Type: message/rfc822\n\n" * 5000, "damaged", id="deep"),
    ],
)
def test_unusable_mail(read_file, mail, cause):
    with pytest.raises(InputError, match=cause):
        read_file("a.eml", mail)


def test_the_limit_holds_for_the_text(read_file):
    with pytest.raises(LimitError):
        read_file("a.eml", raw_mail(TEXT.encode()), max_chars=10)


def test_a_mail_out_of_a_mailbox(read_file):
    mail = b"From - Mon Jan  1 00:00:00 2024\r\n" + raw_mail(TEXT.encode()) + b"\r\n"
    assert read_file("a.txt", mail).text == TEXT
    with pytest.raises(InputError, match="mailbox"):
        read_file("a.txt", mail * 2)


def test_a_mail_that_is_cut_short(read_file):
    message = EmailMessage()
    message.set_content(TEXT)
    message.add_attachment(bytes(300), maintype="application", subtype="pdf")
    assert read_file("a.eml", bytes(message)[:-100]).text == TEXT
    with pytest.raises(InputError, match="ends within its text"):
        read_file("a.eml", bytes(message).partition("中止".encode())[0])


def test_outlook_makes_a_paragraph_of_each_line(read_file):
    lines = [
        "工場の火災により、",
        "納期を四月に",
        "変更させてください。",
        "&nbsp;",
        "詳細は追って。",
    ]
    body = "".join(f'<p class="MsoNormal">{line}<o:p></o:p></p>' for line in lines)
    record = read_file("a.eml", raw_mail(body.encode(), "text/html; charset=utf-8"))
    assert bassui.split(record).texts == ["".join(lines[:3]), lines[4]]


def test_base64_that_cannot_be_decoded_is_not_summarized(read_file):
    kind = "text/plain; charset=utf-8\r\nContent-Transfer-Encoding: base64"
    with pytest.raises(InputError, match="damaged mail"):
        read_file("a.eml", raw_mail(base64.b64encode(TEXT.encode())[:41], kind))
