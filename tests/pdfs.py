"""Writes PDFs with each piece of text where it is put."""

import zlib

FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/FACE/Encoding/UniJIS-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/FACE/DW 1000"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>"
)
FACES = {"F": "HeiseiMin-W3", "Bold": "HeiseiMin-W9", "Gothic": "HeiseiKakuGo-W5"}
FONTS = "".join(f"/{name} {FONT.replace('FACE', face)}" for name, face in FACES.items())


def pdf(*pages, trailer="", outer=("", bytes)):
    """A4 pages with these content streams, which an `outer` filter may pack again."""
    filter, pack = outer
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]>>".encode(),
    ]
    for content in (pack(zlib.compress(page.encode())) for page in pages):
        page = f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R"
        objects.append(f"{page}/Resources<</Font<<{FONTS}>>>>>>".encode())
        head = f"<</Filter[{filter}/FlateDecode]/Length {len(content)}>>stream\n".encode()
        objects.append(head + content + b"\nendstream")
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def put(text, x, y, size=10, font="F"):
    return f"BT /{font} {size} Tf {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"


def column(text, x, y, width):
    starts = range(0, len(text), width)
    return "".join(put(text[i : i + width], x, y - 16 * n) for n, i in enumerate(starts))
