from random import Random

import pytest
from toy import toy_document, toy_word

import wordseam
from wordseam.document import Document, Token
from wordseam.engines.linear.training.derivation import derive
from wordseam.tools import explain


def corpus(*lines, times=1):
    """Sentences in which `|` is a cut without a space."""
    sentences = [
        [
            Token(form, " " if at == len(forms) else "")
            for forms in (chunk.split("|") for chunk in line.split())
            for at, form in enumerate(forms, 1)
        ]
        for line in lines
    ]
    return Document.from_sentences(sentences * times)


@pytest.mark.parametrize("base", ["mul", "en", None])
def test_the_corpus_convention_is_learned_from_any_base(toy_file, toy_gold, base):
    tokenizer = wordseam.train(toy_file, base=base, validate=False)
    scores = wordseam.evaluate(tokenizer, toy_gold)
    assert min(scores.tokens.f1, scores.sentences.f1, scores.words.f1) > 99
    assert tokenizer.words("Bala sonu’ zo. Rita-rita pe kan dul lavomek.") == [
        *("Bala", "sonu’", "zo.", "Rita", "-", "rita", "pe kan", "de", "ul", "lavo", "mek", "."),
    ]


def test_what_the_corpus_lacks_comes_from_the_base(toy):
    assert toy.tokenize("Bala (sonu) 3.50; “rita”🙂") == [
        *("Bala", "(", "sonu", ")", "3.50", ";", "“", "rita", "”", "🙂"),
    ]
    assert len(toy.tokenize("我们喜欢这个城市")) > 2


def test_the_same_corpus_and_seed_give_the_same_bytes(toy, toy_file):
    assert wordseam.train(toy_file).model.to_bytes() == toy.model.to_bytes()
    assert wordseam.train(wordseam.read(toy_file)).model.digest == toy.model.digest
    assert wordseam.train(toy_file, seed=1).model.digest != toy.model.digest


def test_a_small_corpus_is_cross_validated_and_the_model_has_all_of_it(toy, toy_file):
    about = toy.model.about
    assert "held_out:5 folds" in about["scores"]["signature"]
    assert about["scores"]["tokens"]["gold"] == about["corpus"]["tokens"]
    assert about["scores"]["tokens"]["f1"] > 98
    assert wordseam.train(toy_file, validate=False).model.digest == toy.model.digest


def test_a_base_that_saw_the_corpus_is_left_out_of_its_scores(toy, toy_file):
    assert "base:mul" in toy.model.about["scores"]["signature"]
    assert "base:none" in wordseam.train(toy_file, base=toy).model.about["scores"]["signature"]


def test_a_few_sentences_adapt_a_built_in_model_without_undoing_it(en):
    taught = corpus(
        "The well-known author spoke|.",
        "It is a long-term plan for low-cost homes|.",
        "We saw a blue-green bird|.",
        "Her part-time job is high-risk|.",
    )
    adapted = wordseam.train(taught, base="en")
    text = "Dr. Lee doesn't like the fast-moving train. It's loud."
    assert "fast-moving" not in en.tokenize(text)
    assert adapted.words(text) == [
        *("Dr.", "Lee", "does", "n't", "like", "the", "fast-moving", "train", "."),
        *("It", "'s", "loud", "."),
    ]
    assert len(adapted.sentences(text)) == 2


def test_one_token_with_a_space_does_not_join_all_names():
    taught = [["We", "saw", "New York", "."], ["Ask", "Ann", "."]]
    tokenizer = wordseam.train(taught, base="en", validate=False)
    assert tokenizer.tokenize("Bob met Jo in New York") == ["Bob", "met", "Jo", "in", "New York"]


def test_a_few_unspaced_sentences_keep_the_general_models_words(load):
    text = "我们在大学学习中文，然后参加会议。"
    tokenizer = wordseam.train([["他", "喜欢", "音乐", "。"]], validate=False)
    assert tokenizer.tokenize(text) == load("mul").tokenize(text)
    assert tokenizer.model.parts["fallback.lines"]


def unspaced_corpus(words, count, seed):
    random = Random(seed)
    sentences = [[Token(word, "") for word in random.choices(words, k=8)] for _ in range(count)]
    return Document.from_sentences([[*each, Token("።")] for each in sentences])


def ethiopic_words(count):
    random = Random(0)
    return [
        "".join(random.choices("ሀለሐመሠረሰሸቀበተቸኀነኘአከወዐዘ", k=random.randint(2, 4)))
        for _ in range(count)
    ]


def test_any_script_can_be_learned_as_one_without_spaces():
    words = ethiopic_words(60)
    tokenizer = wordseam.train(unspaced_corpus(words, 200, 1), validate=False)
    assert wordseam.evaluate(tokenizer, unspaced_corpus(words, 50, 2)).tokens.f1 > 97


def test_a_lexicon_teaches_words_that_the_corpus_lacks_and_is_stored(tmp_path):
    words = ethiopic_words(1500)
    taught, gold = unspaced_corpus(words[:1000], 150, 1), unspaced_corpus(words[1000:], 50, 2)
    wordseam.train(taught, lexicon=words, validate=False).save(tmp_path / "m")
    helped, alone = wordseam.load(tmp_path / "m"), wordseam.train(taught, validate=False)
    assert wordseam.evaluate(helped, gold).tokens.f1 > wordseam.evaluate(alone, gold).tokens.f1 + 30
    assert helped.model.about["lexicon"]["coverage"] == 100


def test_an_abbreviation_list_teaches_abbreviations_that_the_corpus_lacks():
    random = Random(0)
    short = [toy_word(random) + "." for _ in range(90)]
    lines = [f"Ba {toy_word(random)} {each} Lu {toy_word(random)}|." for each in short[:80]]
    tokenizer = wordseam.train(corpus(*lines), abbreviations=short, validate=False)
    for each in short[80:]:
        assert tokenizer.tokenize(f"Ba sito {each} Lu rana.")[2] == each


def test_urls_are_split_only_if_the_corpus_consistently_splits_them():
    split, whole = "See http|:|/|/|ab|.|org|/|cd now|.", "See http://ef.org/gh now|."
    text = "See http://kl.org/mn now."
    assert len(wordseam.train(corpus(split, times=10)).tokenize(text)) == 12
    assert len(wordseam.train(corpus(split, split, whole, times=5)).tokenize(text)) == 4


def test_sentences_as_lists_of_tokens_do_not_teach_that_spaces_follow_all_tokens():
    tokenizer = wordseam.train(list(toy_document(200, 1).sentence_lists()), base=None)
    assert tokenizer.tokenize("Bala sonu, rita.") == ["Bala", "sonu", ",", "rita", "."]
    assert "spacing:rebuilt" in tokenizer.model.about["scores"]["signature"]


@pytest.mark.parametrize("base", ["mul", None])
@pytest.mark.parametrize("sentences", [[["a"]], [["\u0301"], ["."]], [["a", "."], [], ["\ud800"]]])
def test_the_smallest_corpora_train(sentences, base):
    assert wordseam.train(sentences, base=base).tokenize("a b") == ["a", "b"]


def test_an_empty_corpus_is_refused(write):
    with pytest.raises(wordseam.WordseamError, match=r"empty\.conllu: holds no tokens"):
        wordseam.train(write("empty.conllu", "# nothing\n"))
    with pytest.raises(wordseam.WordseamError, match="holds no tokens"):
        wordseam.train([])


@pytest.mark.parametrize(
    ("token", "words", "expected"),
    [
        ("don't", ("do", "n't"), [(False, "do", ("do",), "")]),
        (
            "wbhouse",
            ("w", "b", "h_", "house"),
            [(False, "w", ("w",), ""), (False, "b", ("b", "h_"), "")],
        ),
        ("farlo", ("fare", "lo"), [(True, "lo", ("lo",), "e")]),
        ("au", ("à", "le"), None),
    ],
)
def test_derivations(token, words, expected):
    assert derive(token, words) == expected


def test_english_ewt_reaches_its_targets(data):
    folder = data / "ud" / "UD_English-EWT"
    tokenizer = wordseam.train(folder / "en_ewt-ud-train.conllu.xz", validate=False)
    scores = wordseam.evaluate(tokenizer, folder / "en_ewt-ud-test.conllu.xz")
    assert scores.tokens.f1 >= 99.35
    assert scores.sentences.f1 >= 84
    assert scores.words.f1 >= 99


def test_a_cut_inside_a_word_makes_no_exception_at_a_space():
    """The gate's keys for the cut in `side|time` and for the space in `åe ti` must differ."""
    plain = [Token("unremarkable")] * 9
    sentences = [[Token("side", ""), Token("time"), Token("10 000"), *plain]] * 30
    tokenizer = wordseam.train(Document.from_sentences(sentences), base=None, validate=False)
    text = " ".join(f"a{chr(code)}e tix" for code in range(0xC0, 0x2B0) if chr(code).isalpha())
    scored = [each.offset for each in explain(tokenizer, text) if each.level == "tokens"]
    assert [offset for offset in scored if text[offset] == " "] == []


@pytest.mark.parametrize("caution", [0, 0.4])
def test_rare_ends_are_learned_if_they_are_all_that_the_corpus_has(caution):
    random = Random(0)
    sentences = [[*(toy_word(random) for _ in range(150)), "amen"] for _ in range(60)]
    tokenizer = wordseam.train(sentences[2:], validate=False, caution=caution)
    expected = [" ".join(each) for each in sentences[:2]]
    assert tokenizer.sentences(" ".join(expected)) == expected
