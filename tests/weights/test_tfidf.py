import math
from collections import Counter

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

import reference
from bassui import Document, DocumentFrequencies
from bassui.weights.tfidf import weigh
from bassui.words.words import Words

sentences = st.lists(st.lists(st.sampled_from("abcdefghij"), max_size=9), min_size=1, max_size=12)


def table_of(documents):
    return DocumentFrequencies.count(
        Document.from_paragraphs([["-"]], words=[d]) for d in documents
    )


@given(sentences, sentences)
def test_equals_the_reference(document, corpus):
    weights = weigh(Words.from_lists(document), table_of(corpus))
    df = Counter(word for words in corpus for word in set(words))
    vectors, totals = reference.weigh(document, df, len(corpus))
    stored = weights.values, weights.columns, weights.row_starts
    dense = scipy.sparse.csr_array(stored, shape=vectors.shape).toarray()
    np.testing.assert_allclose(dense, vectors, atol=1e-7)
    np.testing.assert_allclose(weights.of_sentences, totals)


def test_equation_3_worked_by_hand():
    # N = 4. 犬: tf 3, df 2. が: df 4, so no weight. 猫: tf 1, unseen, so df 1.
    table = table_of([["犬", "が"], ["犬", "が"], ["が"], ["が"]])
    weights = weigh(Words.of_sentences(["犬が犬。", "犬が猫。"]), table)
    dog, cat = (1 + math.log(3)) * math.log(2), math.log(4)
    assert (2 * dog, dog + cat) == pytest.approx((2.90929, 2.84094), abs=1e-5)
    assert weights.of_sentences.tolist() == pytest.approx([2 * dog, dog + cat])


def test_a_very_frequent_word():
    weights = weigh(Words.from_lists([["a"] * 1000]), table_of([["a"], []]))
    assert weights.of_words[0] == pytest.approx((1 + math.log(1000)) * math.log(2))


@given(st.permutations(list("aabcdefghhh")))
def test_word_order_does_not_change_a_weight(words):
    table = table_of([list("abcdefgh"[:n]) for n in range(9)])
    first, second = weigh(Words.from_lists([sorted(words), words]), table).of_sentences
    assert first == second


def test_one_quoted_name_does_not_make_a_text_japanese():
    weights = weigh(
        Words.of_sentences(["The mayor spoke to the press.", "The city is called 東京."])
    )
    assert weights.of_words[0] == 0


@pytest.mark.parametrize("table", [None, DocumentFrequencies.bundled()])
def test_other_languages_take_idf_over_their_own_sentences(table):
    weights = weigh(Words.of_sentences(["The cat.", "The dog.", "The cat, the end."]), table)
    expected = [0, (1 + math.log(2)) * math.log(3 / 2), math.log(3), math.log(3)]
    assert weights.of_words.tolist() == pytest.approx(expected)
