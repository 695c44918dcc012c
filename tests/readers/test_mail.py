import base64
import io
from email.message import EmailMessage

import pytest

from spacy_cats import read
from spacy_cats.errors import CatsError
from spacy_cats.readers.source import MAX_BYTES
from spacy_cats.text.layout import layout_of


def message(subject, body, **options):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = subject, "Zoë <z@example.com>"
    mail.set_content(body, **options)
    return mail


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2"])
def test_subject_body_and_attachments(opened, blank, transfer, charset):
    mail = message("Čtvrtek", "Večer = 5\n", cte=transfer, charset=charset)
    mail.add_attachment(bytes(999), "application", "pdf", filename="účet.pdf")
    mail.add_attachment(message("Before", "Earlier.\n"))
    with pytest.warns(UserWarning, match=r"a\.eml has attachments.*účet\.pdf"):
        doc = opened("a.eml", bytes(mail).replace(b"\n", b"\r\n"))
    assert doc.text == (
        "# Čtvrtek\n\nFrom: Zoë <z@example.com>\n\nVečer = 5\n\nAttachments: účet.pdf\n\n"
        "## Before\n\nFrom: Zoë <z@example.com>\n\nEarlier.\n"
    )
    assert layout_of(doc).title == "Čtvrtek"


def test_flowed_lines_and_headers_that_are_not_encoded(opened):
    mail = "Subject: Grüße\nContent-Type: text/plain; format=flowed\n\nSchöne \nWoche\n-- \nZ\n"
    assert opened("a.eml", mail.encode()).text == "# Grüße\n\nSchöne Woche\n-- \nZ\n"


def test_a_picture_does_not_count_towards_the_limit(blank):
    picture = base64.encodebytes(bytes(57)) * (MAX_BYTES // 70)
    data = (
        b'Content-Type: multipart/mixed; boundary="b"\nMIME-Version: 1.0\n\n--b\n\nSee.\n--b\n'
        b'Content-Type: image/png; name="a.png"\n\n%b--b--\n' % picture
    )
    assert read(io.BytesIO(data), blank).text == "See.\n\nAttachments: a.png\n"


def test_encrypted_mail(opened):
    with pytest.raises(CatsError, match=r"a\.eml is encrypted"):
        opened("a.eml", "Content-Type: application/pkcs7-mime\n\nAAAA\n")
