"""Finding the article among the furniture of a web page.

trafilatura does this about as well, Japanese included, but takes several times as long.
"""

import re
from functools import lru_cache

from turbohtml import Element

from bassui.readers.documents.markup import Box
from bassui.readers.documents.page import LABEL_CHARS, Page
from bassui.readers.documents.paragraphs import Paragraph

_NEVER_ARTICLE = (
    "nav, [role=navigation], [role=search], [role=tooltip], figcaption, .mw-editsection,"
    "#comments, .comments, .comments-area, .comment-list,"
    ".sr-only, .visually-hidden, .screen-reader-text, :is(a, i, span)[aria-hidden=true]"
)
_FURNITURE = (
    "header, footer, aside, [role=banner], [role=contentinfo], [role=complementary],"
    "[role=dialog], [role=alertdialog], [aria-modal=true]"
)
_BODY = "[itemprop~=articleBody]"
_MARKED = f"main, article, {_BODY}"
_CONTAINERS = ("article", "main, [role=main]", "#main, #content")
_ARTICLE_HEADERS = ":is(article, main) :is(header, div[class*=header i])"
_TOOLTIPS = "[class*=tooltip i], [class*=popover i]"
_TIP = re.compile(r"(?:tooltip|popover)[-_]*(?:text|content|body|inner|box|desc)", re.I)
_NAMED = ":is(div, section, ul, ol, dl, p, table, td, form):is([id], [class])"

# Words of ids and classes. The first kind may as well name a topic, or someone's remark.
_DOUBTFUL_WORDS = frozenset(
    "author byline caption comment cookie copyright credit gallery menu meta promo "  # noqa: SIM905
    "ranking recommend share sns social tags teaser".split()
)
_FURNITURE_WORDS = _DOUBTFUL_WORDS | frozenset(
    "ad ads advert advertisement banner breadcrumb breadcrumbs comments footer gnav gnavi "  # noqa: SIM905
    "header modal nav navbar navi navigation newsletter pager pagination pankuzu related "
    "side sidebar toc topicpath widget".split()
)
_LAYOUT_WORDS = frozenset(
    "area article articles bar block bottom box btn btns button buttons consent container "  # noqa: SIM905
    "entry form global icons inner js left links list main page post posts reader right "
    "section site thread top user wrap wrapper".split()
)
_NOTICE_WORDS = frozenset(
    "cmp consent cookie cookies gdpr login member members paid paywall premium privacy "  # noqa: SIM905
    "regwall signup subscribe subscription".split()
)
_NOTICE_TOPIC = re.compile(
    r"(?:cookie|クッキー).*(?:同意|承諾|[使利]用し|policy|accept)"
    r"|\buses? cookies|会員(?:限定|登録)|有料会員"
    r"|購読|ログイン(?:して|する|が)|\b(?:subscribe|subscribers|sign in|log in)\b"
)
# Wording that needs no name beside it.
_NOTICE = re.compile(
    r"(?:[当本]|この|[当弊]社の?)(?:ウェブ|web)?サイト.{0,80}"
    r"(?:cookie|クッキー).{0,40}[使利]用し[てま]"
    r"|.{0,12}(?:この|本)(?:記事|コンテンツ)は.{0,20}(?:有料|会員|購読者)"
    r".{0,10}(?:限定|記事|向け|専用)"
    r"|.{0,20}(?:続き|全文)を(?:読む|お読み|ご覧).{0,12}には.{0,30}(?:会員|登録|購読|ログイン)"
    r"|.{0,20}(?:登録|購読|ログイン).{0,20}続きをお読み|\W{0,3}残り[\d,]+文字"
    r"|(?:we|this (?:web)?site) uses? cookies|(?:subscribe|sign in|log in) to (?:continue|read)"
    r"|©|copyright (?:©|\(c\)|\d{4})"
)

_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_WRAPPERS = ("article", "body", "center", "div", "form", "main", "section", "td")
_LEAD_CHARS = 400
_NOTICE_PARAGRAPHS = 20
_CORE_SHARE = 0.7
_MIN_PROSE_SHARE = 0.75


def article_in(body: Element) -> list[Paragraph]:
    body.remove(_NEVER_ARTICLE)
    _remove_tooltips(body)
    page = Page(body)
    leads = {box for box in page.find(_ARTICLE_HEADERS) if page.has_prose(box)}
    # Dates and bylines go. A long header wraps the article itself.
    page.drop((lead for lead in leads if page.weight(lead) < _LEAD_CHARS), only_labels=True)
    headed = page.holding("h1")
    _drop_by_role(page, leads)
    _drop_by_name(page, leads, headed)
    _drop_notices(page)
    _drop_teasers(page, headed)
    bodies = page.find(_BODY)
    if 4 * sum(map(page.weight, bodies)) > page.weight(page.root):
        beside = [lead for lead in leads if lead.parent and lead.parent.holds(bodies[0])]
        return page.kept_in(bodies + beside)
    container = _container(page, headed)
    _trim_around_core(page, container, leads, headed)
    return page.kept_in([container])


def _remove_tooltips(body: Element) -> None:
    """The term may bear the same name as its tip. The tip is the inner one, or a sentence."""
    for node in body.select(f":is({_TOOLTIPS}):not(:has({_TOOLTIPS}))"):
        is_tip = _TIP.search(node.attr("class") or "") or (
            node.parent is not None and node.parent.closest(_TOOLTIPS)
        )
        text = node.text.strip()
        if len(text) < _LEAD_CHARS and (is_tip or (node.tag == "span" and text.endswith("。"))):
            node.decompose()


def _drop_by_role(page: Page, spared: set[Box]) -> None:
    most = 0.95 * page.weight(page.root)  # an unclosed <header> holds the whole page
    mains = page.holding("main")
    page.drop(
        box
        for box in page.find(_FURNITURE)
        if box not in spared and page.weight(box) < most and box.element not in mains
    )
    # While a modal is open, the page behind it is marked as hidden.
    half, marked = page.weight(page.root) / 2, page.holding(_MARKED)
    hidden = page.find("[aria-hidden=true]:not(p)")
    page.drop(box for box in hidden if page.weight(box) < half and box.element not in marked)


def _drop_by_name(page: Page, spared: set[Box], headed: set[Element]) -> None:
    total = page.weight(page.root)
    marked = max(page.find(_MARKED), key=page.weight, default=page.root)
    mains, forms = page.holding("main"), page.holding("form")

    def is_furniture(box: Box) -> bool:
        names = _names(box)
        if box in spared or _FURNITURE_WORDS.isdisjoint(_words(names)):
            return False
        weight, element = page.weight(box), box.element
        # A wrapper of the article may well be called "has-sidebar".
        if box.holds(marked):
            return element not in headed and element not in mains and 4 * weight <= total
        if marked.element in headed and not marked.holds(box):  # a teaser has no h1
            return True
        if 2 * weight > total:
            return False
        if any(_is_plainly_furniture(_words(name)) for name in names.split()):
            return True
        if element.tag in ("p", "td"):
            return False
        is_bar = weight < LABEL_CHARS and len(element.find_all("a", limit=2)) > 1
        return is_bar or not page.has_prose(box) or element in forms

    page.drop(filter(is_furniture, page.find(_NAMED)))


def _drop_notices(page: Page) -> None:
    """Requests to accept cookies or to subscribe. A "paywall" may as well be the paid text."""
    texts = [paragraph.text.lower() for paragraph in page.paragraphs]
    for i, text in enumerate(texts):
        page.is_kept[i] &= len(text) > _LEAD_CHARS or not _NOTICE.match(text)
    most = min(_LEAD_CHARS, page.weight(page.root))
    page.drop(
        box
        for box in page.find(_NAMED)
        if page.weight(box) < most
        and box.end - box.start < _NOTICE_PARAGRAPHS
        and not _NOTICE_WORDS.isdisjoint(_words(_names(box)))
        and any(_NOTICE_TOPIC.search(text[:_LEAD_CHARS]) for text in texts[box.start : box.end])
    )


def _drop_teasers(page: Page, headed: set[Element]) -> None:
    """Other articles, beside the one that has the headline and a text of its own."""
    articles = page.find("article")
    own = [box for box in articles if box.element in headed]
    if len(own) == 1 and page.prose(own[0]) > _LEAD_CHARS:
        page.drop(box for box in articles if not own[0].holds(box) and page.link_weight(box))


def _container(page: Page, headed: set[Element]) -> Box:
    total = page.weight(page.root)
    for selector in _CONTAINERS:
        boxes = page.find(selector)
        best = max(boxes, key=page.weight, default=page.root)
        weight = page.weight(best)
        if best.element.tag == "article" and best.element not in headed:  # it may be a teaser
            is_enough = weight > max(_LEAD_CHARS, 2 * total / 3)
        else:
            is_enough = weight > total / 4
        # Not one of a page of equal posts.
        if is_enough and weight > sum(page.weight(p) for p in boxes if not best.holds(p)):
            return best
    return page.root


def _trim_around_core(page: Page, container: Box, leads: set[Box], headed: set[Element]) -> None:
    """Beside the box that has most of the prose, drop what is mostly links and labels."""
    most = _CORE_SHARE * page.prose(container)
    around = [
        box
        for box in page.boxes
        if page.prose(box) > most
        and box.element.tag in _WRAPPERS
        and container.holds(box)
        and box.end - box.start > 1
    ]
    if most < _LEAD_CHARS / 4 or not around:  # too little prose to say where the article is
        return
    outer = set(around[1:])
    beside = [
        box
        for box in page.boxes
        if box.parent in outer
        and not box.holds(around[0])
        and box not in leads
        and box.element.tag in _WRAPPERS
    ]

    def is_furniture(box: Box) -> bool:
        prose, links = page.prose(box), page.link_weight(box)
        if page.paragraphs[box.start].kind == "heading" and links < page.weight(box) / 2:
            return False  # a section of the article, which may be a list or a table
        if not links:
            return not page.has_prose(box)
        return prose < _MIN_PROSE_SHARE * (page.weight(box) + links)

    furniture = [box for box in beside if is_furniture(box)]
    page.drop(
        (box for box in beside if box.element in headed and box.end <= around[0].start),
        only_labels=True,
    )
    page.drop(box for box in furniture if box.element not in headed)


def _names(box: Box) -> str:
    return f"{box.element.attr('id') or ''} {box.element.attr('class') or ''}"


@lru_cache(maxsize=4096)
def _words(names: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _WORD.findall(names))


def _is_plainly_furniture(words: frozenset[str]) -> bool:
    """A word is not enough where the article may be: "share-buttons" is, "market-share" is not."""
    telling = words - _LAYOUT_WORDS
    is_doubtful = words <= _DOUBTFUL_WORDS and len(words) == 1
    is_column = telling == {"side"} and not words.isdisjoint(("left", "right"))
    return bool(telling) and telling <= _FURNITURE_WORDS and not is_doubtful and not is_column
