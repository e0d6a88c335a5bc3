import pytest

import wordseam


def test_an_abbreviation_keeps_its_dot_and_ends_no_sentence(en):
    text = "Ask the Treasurer. She knows. Ask the Treasurer.\n\nNow."
    assert len(en.sentences(text)) == 4
    for given in ("treasurer", "Treasurer."):
        corrected = wordseam.load("en", abbreviations=[given])
        assert corrected.tokenize(text)[2] == "Treasurer."
        assert corrected.sentences(text) == [
            "Ask the Treasurer. She knows.",
            "Ask the Treasurer.",
            "Now.",
        ]


def test_a_protected_term_is_one_token_and_one_word():
    tokenizer = wordseam.load("en", protect=["New York", "New York City", "McDonald's", "Yahoo!"])
    text = "In New\xa0York City, Yahoo! met McDonald’s, not New Yorkers."
    assert tokenizer.words(text) == [
        *("In", "New\xa0York City", ",", "Yahoo!", "met", "McDonald’s", ",", "not"),
        *("New", "Yorkers", "."),
    ]


def test_a_term_needs_no_spaces_around_it_in_chinese():
    assert "在图书馆" in wordseam.load("zh", protect=["在图书馆"]).tokenize("我们在图书馆学习。")


def test_a_pattern_keeps_each_match_whole_within_a_line():
    tokenizer = wordseam.load("en", patterns=[r"\{\{[^}]*\}\}"])
    assert tokenizer.tokenize("Hi{{user.first name}}!") == ["Hi", "{{user.first name}}", "!"]
    assert "{{a\nb}}" not in tokenizer.tokenize("{{a\nb}}")


def test_save_keeps_corrections_and_load_adds_to_them(tmp_path):
    wordseam.load("en", protect=["a b"], patterns=["c d"]).save(tmp_path / "m.wordseam")
    reopened = wordseam.load(tmp_path / "m.wordseam", protect=["e f"])
    assert reopened.tokenize("a b c d e f") == ["a b", "c d", "e f"]
    assert wordseam.load("en").tokenize("a b") == ["a", "b"]


def test_bad_corrections_are_refused():
    with pytest.raises(wordseam.WordseamError, match="not a regular expression"):
        wordseam.load(patterns=["("])
    with pytest.raises(TypeError, match="list of strings"):
        wordseam.load(protect="New York")
