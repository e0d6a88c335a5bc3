import pickle
import subprocess
import sys

import numpy as np
import pytest

import wordseam

HEAVY = ("sklearn", "rich", "regex", "joblib", "pyarrow")


def test_each_view_of_a_text(en):
    text = " Dr. Lee doesn't know.  Ask me!\n"
    assert en.tokenize(text) == ["Dr.", "Lee", "doesn't", "know", ".", "Ask", "me", "!"]
    assert en.words(text) == ["Dr.", "Lee", "does", "n't", "know", ".", "Ask", "me", "!"]
    assert en.sentences(text) == ["Dr. Lee doesn't know.", "Ask me!"]
    assert en.sentence_spans(text).tolist() == [[1, 22], [24, 31]]
    assert en.spans(text)[:2].tolist() == [[1, 4], [5, 8]]
    assert en(text).word_spans[2:4].tolist() == [[9, 13], [13, 16]]


@pytest.mark.parametrize("text", ["", " \r\n\u200b\ufeff"])
def test_text_without_tokens(en, text):
    assert en.tokenize(text) == en.words(text) == en.sentences(text) == []
    assert en.spans(text).shape == en.sentence_spans(text).shape == (0, 2)
    assert en(text).word_spans.shape == (0, 2)


def test_offsets_count_code_points(en):
    assert en.spans("𝑥 👍🏽 é").tolist() == [[0, 1], [2, 4], [5, 6]]


def test_a_subclass_of_str_is_text_and_other_things_are_not(en):
    text = np.array(["It's here."])[0]
    assert en.tokenize(text) == en(text).tokens == ["It's", "here", "."]
    for wrong in (None, b"bytes", ["list"]):
        with pytest.raises(TypeError, match="must be a str"):
            en.tokenize(wrong)
    with pytest.raises(TypeError, match="list of strings"):
        en.pipe("one text")


@pytest.mark.parametrize(
    ("newline", "expected"),
    [
        ("auto", ["The road was closed for\nrepairs.", "We took the train.", "It was late"]),
        ("space", ["The road was closed for\nrepairs.", "We took the train.", "It was late"]),
        ("break", ["The road was closed for", "repairs.", "We took the train.", "It was late"]),
        ("sentence", ["The road was closed for", "repairs. We took the train.", "It was late"]),
    ],
)
def test_line_break_modes(load, newline, expected):
    text = "The road was closed for\nrepairs. We took the train.\n\nIt was late"
    assert load("en", newline=newline).sentences(text) == expected


@pytest.mark.parametrize("name", ["en", "mul"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_auto_tells_a_heading_from_a_wrapped_line(load, name, line_break):
    sentences = [
        "Getting there",
        "Most visitors reach the island by the morning ferry from\nPort Ellen, which takes about "
        "two hours in calm weather and\nrather longer in winter.",
    ]
    text = "\n".join(sentences).replace("\n", line_break)
    assert load(name).sentences(text) == [each.replace("\n", line_break) for each in sentences]


@pytest.mark.parametrize("name", ["en", "mul", "de"])
def test_each_item_of_a_list_is_a_sentence(load, name):
    for marks in (["1.", "2.", "3."], ["1)", "2)", "3)"], "---", "•••"):
        texts = ("Boil the water", "Add two eggs", "Wait")
        items = [f"{mark} {text}" for mark, text in zip(marks, texts, strict=True)]
        assert load(name).sentences("\n".join(items)) == items


@pytest.mark.parametrize("name", ["en", "mul"])
def test_a_reference_does_not_end_a_sentence(load, name):
    text = "As Okafor et al. (2004) show Mr. Okoye in Fig. 12 and in vol. 3, it grows."
    assert load(name).sentences(text) == [text]


def test_an_unknown_line_break_mode_is_refused():
    with pytest.raises(wordseam.WordseamError, match="auto, space, break, sentence"):
        wordseam.load(newline="never")


@pytest.mark.parametrize("name", ["mul", "de", "en", "fr", "hi", "ja", "ru", "th", "zh"])
@pytest.mark.parametrize(
    "whole",
    [
        "https://example.org/a-b/c_(d)?e=1&f=2,3#g",
        "www.example.co.uk",
        "example.com",
        "example.de/pfad",
        "first.last+tag@mail.example.org",
        "hidden...@example.com",
        "👩‍👩‍👧",
    ],
)
def test_addresses_and_emoji_stay_whole_and_leave_punctuation_alone(load, name, whole):
    assert load(name).tokenize(f"({whole}), {whole}.") == ["(", whole, ")", ",", whole, "."]


def test_a_url_ends_where_an_unspaced_script_resumes(load):
    assert "https://example.org/a" in load("zh").tokenize("请看https://example.org/a的说明。")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("en", "DON'T won’t", ["DO", "N'T", "wo", "n’t"]),
        ("en", "Zyxwell's hat", ["Zyxwell", "'s", "hat"]),
        ("de", "Im Haus", ["In", "dem", "Haus"]),
        ("es", "AL FINAL", ["A", "EL", "FINAL"]),
        ("fr", "Elle a des amis.", ["Elle", "a", "des", "amis", "."]),
        ("fr", "la porte des maisons", ["la", "porte", "de", "les", "maisons"]),
        ("he", "והמחשבונים", ["ו", "ה", "מחשבונים"]),
        ("mul", "du don't", ["du", "don't"]),
    ],
)
def test_multiword_tokens(load, name, text, expected):
    assert load(name).words(text) == expected


def test_one_model_serves_both_chinese_scripts(load):
    assert load("zh").tokenize("我们在图书馆学习。") == ["我们", "在", "图书", "馆", "学习", "。"]
    assert load("zh").tokenize("我們在圖書館學習。") == ["我們", "在", "圖書", "館", "學習", "。"]


def test_a_token_may_hold_a_space_but_no_line_break(load):
    assert load("vi").tokenize("học sinh") == ["học sinh"]
    assert load("vi").tokenize("học\nsinh") == ["học", "sinh"]


def test_tokens_for_given_sentences(en):
    document = en.from_sentences(["One. Two\n\nthree", " ", "and it's over"])
    assert document.sentences == ["One. Two\n\nthree", "and it's over"]
    assert document.words[-3:] == ["it", "'s", "over"]


def test_words_for_given_tokens(en, load):
    assert en.expand(["I", "can't", "", "New York,"]) == ["I", "ca", "n't", "", "New York,"]
    assert load("en", pretokenized=True).words("can't go, now") == ["ca", "n't", "go,", "now"]


def test_pipe_is_lazy(en):
    def endless():
        while True:
            yield "Go on."

    for workers in (1, 2):
        assert next(en.pipe(endless(), workers)).tokens == ["Go", "on", "."]


def test_a_tokenizer_pickles_with_its_settings():
    tokenizer = wordseam.load("en", newline="break", protect=["a b"])
    assert pickle.loads(pickle.dumps(tokenizer)).sentences("a b\nc") == ["a b", "c"]
    assert pickle.loads(pickle.dumps(tokenizer)).tokenize("a b\nc") == ["a b", "c"]


def test_tokenizing_imports_no_training_code():
    script = "import sys, wordseam.cli.tokenize; wordseam.load('en')('It is.'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "wordseam.engines.linear.engine" in modules
    assert not [each for each in modules if "training" in each or each in HEAVY]


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("cs", ["Řekl: „Je to hotové.“", "Pak odešel domů."]),
        ("tr", ['"Bu doğru değil."', "Adams daha sonra gitti."]),
        ("fr", ["Il est parti hier.", "« Les prix ont baissé de moitié. »", "Paul le sait."]),
        ("he", ["הוא עבד בבי.בי.סי בשנה שעברה."]),
        ("ar", ["الديباجة", "لما كان الاعتراف بالكرامة " * 8 + "أساس الحرية."]),
    ],
)
def test_what_treebanks_seldom_show_of_sentences(load, name, sentences):
    assert load(name).sentences(("\n" if name == "ar" else " ").join(sentences)) == sentences


def test_an_accented_letter_does_not_join_two_words(en):
    assert en.tokenize("Umeåe tide and Rīe tip") == ["Umeåe", "tide", "and", "Rīe", "tip"]


def test_a_built_in_model_unpacks_a_stage_when_it_is_used():
    tokenizer = wordseam.load("en")
    tokenizer.tokenize("Go on. Stop.")
    assert "edges.full.values" not in tokenizer.model.parts.known
    assert tokenizer.sentences("Go on. Stop.") == ["Go on.", "Stop."]
    assert pickle.loads(pickle.dumps(tokenizer.model)).digest == tokenizer.model.digest
