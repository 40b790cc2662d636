"""Turns of Japanese phrase that several stages look for."""

from bassui.text._characters cimport (
    CLOSER,
    STOP,
    Text,
    at,
    between,
    count_hiragana,
    ends_with,
    has_at,
    is_alphanumeric,
    is_common_letter,
    is_digit,
    is_emoji,
    is_hiragana,
    is_one_of,
    part,
    skip_back,
)


cdef enum:
    LONGEST_FACE = 14  # characters, with the brackets
    LONGEST_COURTESY = 28

cdef str POLITE_ENDINGS = (
    "です ます ません でした ました ましょう でしょう ください 下さい なさい ませ まーす でーす ほしい 欲しい"
    " ありがとう こんにちは こんばんは"
)
cdef str HELLOS = "お世話にな いつもお世話 お疲れ様 お疲れさま"
cdef str FAREWELLS = (
    "よろしくお 宜しくお どうぞよろしく 何卒よろしく 以上、よろしく 以上よろしく 引き続きよろしく"
    " 今後ともよろしく ご確認よろしく ご対応よろしく ご確認のほど ご対応のほど"
)
# Adverbs and the like that end as a verb or an adjective does.
cdef str FALSE_ENDINGS = (
    "ただ まだ また あなた くらい ぐらい だいたい いったい はい せい つい もう そう こう どう ほう"
    " いう いわゆる あらゆる とある ますます"
)
cdef str QUOTING_VERBS = (
    "思 言 感 考 聞 書 話 答 述 語 伝 願 いう いっ いい いわ おも のこと は思 も思 か思 か言"
)
# These open a sentence although they start as a quoting particle does.
cdef str CONNECTIVES = (
    "ということで というわけ という訳 というのも というのは というか というより ということは といっても"
    " といえば といって、 と言っても と言うのも と言えば と言うより と云っても と同時 と共 と思いきや"
    " と云って、 と見ると と見る間 と思っていたら と思ったら と思うと"
    " っていうか ってか ってことで ってわけ"
)
# What stands before a colon in a form or a memo, and is nobody's name.
cdef str FIELD_ENDINGS = (
    "日 時 時間 期間 期限 締切 場所 会場 住所 先 名 氏名 名前 番号 電話 メール アドレス 出席 欠席 参加"
    " 席者 作成者 記録者 責任者 対象者 著者 差出人"
    " 議題 題 件 事項 内容 概要 要旨 要約 詳細 目的 背景 経緯 経過 現状 状況 結論 結果 決定 原因 理由 対策"
    " 対応 方針 方法 手順 予定 次回 前回 備考 補足 注 注意 注記 追記 追伸 参考 例 案 資料 出典 写真 画像"
    " 撮影 図 表 対象 条件 費用 料金 価格 金額 症状 現象 事象 環境 影響 要望 希望 種別 報告 連絡 記録 作成"
    " 文責 当方 先方 点 メリット ポイント メモ ヒント まとめ 知らせ 願い 合わせ 合せ 重要 速報 至急 その他"
    " 意見 感想 評価 長所 短所 特徴 入力 出力 警告 エラー 更新 変更 修正 前 後 文 執筆 構成"
)
cdef str ENGLISH_FIELDS = (
    "From To Cc CC Bcc Date Sent Subject Re RE Fwd Note NOTE Notes PS P.S. Example Warning Error"
    " Tip Source Update Step Summary Time Location Agenda Action Status Result TODO ToDo URL TEL"
    " Tel FAX Fax Email Mail Pros Cons Input Output"
)


cdef inline Text without_drawl(const Text *text) noexcept:
    cdef Py_ssize_t end = text.last
    while at(text, end - 1) in "ー〜～っぇぁ":
        end -= 1
    return part(text, text.first, end)


cdef bint ends_politely(const Text *text) noexcept:
    """Whether `text` ends in です, ます or a request, as no heading or unfinished clause does."""
    cdef Text words = without_drawl(text)
    words.last -= at(&words, words.last - 1) in "ねな"
    words.last -= at(&words, words.last - 1) in "よかわ"
    return (
        at(&words, words.last - 1) in "すんたういせは"
        and ends_with(&words, POLITE_ENDINGS)
        and not ends_with(&words, "ますます")
    )


cdef bint ends_plainly(const Text *text) noexcept:
    """Whether `text` ends in a plain form, which may as well qualify a noun after it."""
    cdef Text words = without_drawl(text)
    if at(&words, words.last - 1) in "ただるいうすむぶよねぞわ":
        return not ends_with(&words, FALSE_ENDINGS) or ends_with(&words, "しそう さそう りそう きそう")
    return ends_with(&words, "かな だな いな たな るな かも じゃん っけ いく 行く のか")


cdef bint is_face(const Text *text, Py_ssize_t opener, Py_ssize_t end) noexcept:
    """Whether the brackets from `opener` to `end` are a face, or a word for one: (^^), （笑）."""
    if at(text, opener) not in "(（" or end - opener > LONGEST_FACE:
        return False
    if end - opener <= 4 and at(text, end - 2) in "笑泣汗涙爆怒":
        return True
    cdef Py_ssize_t i, n_features = 0, n_letters = 0
    cdef Py_UCS4 c
    for i in range(opener + 1, end - 1):
        c = at(text, i)
        if c in "^＾_＿´`｀∀ωДд▽≧≦゜ﾟ◕˘￣；;":
            n_features += 1
        elif c not in "TＴoOｏー":
            n_letters += is_alphanumeric(c)
            if n_letters > 1:
                return False
    return n_letters < n_features


cdef bint ends_in_mood(const Text *text) noexcept:
    """Whether `text` ends with an emoji, a face or a laugh."""
    cdef Py_UCS4 last = at(text, text.last - 1), before = at(text, text.last - 2)
    cdef Py_ssize_t i, end = text.last - (last in "/／ゞmｍvノﾉ")  # the arm of a face
    if at(text, end - 1) in ")）":
        for i in range(end - 2, end - LONGEST_FACE - 1, -1):
            if at(text, i) in "(（":
                return is_face(text, i, end)
    if last == ":":  # an emoji as Slack spells it
        i = text.last - 2
        while between(at(text, i), "a", "z") or at(text, i) in "_+-0123456789":
            i -= 1
        return at(text, i) == ":" and i < text.last - 2 and not is_digit(at(text, i - 1))
    if last in "笑wｗ^＾☆★":
        return is_hiragana(before) or (before == last and last not in "☆★")
    return is_emoji(last)


cdef inline bint says_only(const Text *line, str openings) noexcept:
    return line.last - line.first <= LONGEST_COURTESY and has_at(line, line.first, openings)


cdef bint is_farewell(const Text *line) noexcept:
    return says_only(line, FAREWELLS)


cdef bint is_courtesy(const Text *line) noexcept:
    """Whether `line` only opens or closes a letter."""
    return says_only(line, HELLOS) or is_farewell(line)


cdef bint is_quotation(const Text *text) noexcept:
    return at(text, text.first) == "「" and at(text, skip_back(text, text.last, STOP) - 1) == "」"


cdef bint is_spoken(const Text *text) noexcept:
    """Whether `text` is addressed to someone, as a report of what happened is not."""
    cdef Py_ssize_t i, depth = 0, end = skip_back(text, text.last, STOP | CLOSER)
    cdef Py_UCS4 c
    if at(text, end) in "？?！!" or at(text, end - 1) in "ねよ" or ends_in_mood(text):
        return True
    if not count_hiragana(text):
        return at(text, end) == "."
    for i in range(text.first + is_quotation(text), text.last):
        c = at(text, i)
        depth = max(0, depth + (c == "「") - (c == "」"))  # a report may quote polite words
        if c in "でまく" and not depth and has_at(text, i, "です でし ます ませ まし ください"):
            return True
    return False


cdef bint quotes(const Text *text, Py_ssize_t i) noexcept:
    """Whether a と or って at `i` makes a quotation of the sentence before it."""
    cdef Py_UCS4 after = at(text, i + 1)
    if at(text, i) not in "とっ" or has_at(text, i, CONNECTIVES):
        return False
    if at(text, i) == "っ":
        return after == "て"
    if has_at(text, i + 1 + (after == "、"), QUOTING_VERBS):
        return True
    if after == "の":
        after = at(text, i + 2)
    return is_common_letter(after) and not is_hiragana(after)


cdef bint is_field_name(const Text *name) noexcept:
    cdef Text word = name[0]
    while is_digit(at(&word, word.last - 1)) or at(&word, word.last - 1) == " ":
        word.last -= 1
    return ends_with(&word, FIELD_ENDINGS) or is_one_of(&word, ENGLISH_FIELDS)
