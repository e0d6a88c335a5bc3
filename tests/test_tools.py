import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from texts import any_text, written_as
from toy import toy_document

import wordseam
from wordseam.document import Document, Token
from wordseam.engines.linear import _kernel as kernel
from wordseam.engines.linear.wording import Scene, in_words
from wordseam.scoring import score
from wordseam.tools import audit, compare, explain, least_certain, match
from wordseam.tools.differences import differences

UNUSED = "\t_" * 7
FRENCH = (
    "Aujourd'hui, l'élève parle au voisin du château. Qu'a-t-il dit ? C'est peut-être vrai. " * 5
)


def conllu(*sentences):
    """Each is its `# text`, then its tokens, with `+` after one that the next touches."""
    blocks = []
    for text, *tokens in sentences:
        rows = [
            f"{at}\t{t.rstrip('+')}{UNUSED}\t{'SpaceAfter=No' if t.endswith('+') else '_'}\n"
            for at, t in enumerate(tokens, 1)
        ]
        blocks.append(f"# text = {text}\n{''.join(rows)}\n")
    return "".join(blocks)


def test_differences_are_grouped_by_kind(load):
    text = "A well-known low-cost idea. It's 5kg. Go"
    gold = load("en", protect=("well-known", "low-cost", "It's")).from_sentences([text])
    found = {each.kind: each for each in differences(gold, load("en")(text))}
    assert found["splits at '-'"].count == 2
    assert found["splits at '-'"].examples[0] == (
        "A ",
        ["well-known"],
        ["well", "-", "known"],
        text[12:],
    )
    assert found["expands a token"].examples[0].model == ["It", "'s"]
    assert found["adds an end after '.'"].examples[0].model == ["idea.", "It's"]


@given(text=any_text)
def test_there_are_differences_exactly_where_scores_fall(en, load, text):
    gold, predicted = en(text), load("generic")(text)
    scores = score(gold, predicted)
    levels = {each.level for each in differences(gold, predicted)}
    for level in ("tokens", "sentences"):
        counts = getattr(scores, level)
        assert (level in levels) == (counts.correct < counts.gold)


def test_match_finds_the_convention(load, command, write):
    path = write("c.conllu", written_as(load("fr")(FRENCH), "conllu"))
    matches = match(path, top=300)
    assert matches[0].name.startswith("French")
    assert matches[0].scores.words.f1 == 100
    general = next(each for each in matches if each.name == "mul")
    assert "does not expand a token" in [each.kind for each in general.differences]
    listed = json.loads(command("match", path, "--commercial", "--json"))
    assert len(listed) == 10
    assert not [each for each in listed if "NC" in each["licence"]]


def test_audit_counts_and_places_each_fault(command, write):
    long = ("I saw an e-mail there", "I", "saw", "an", "e-mail", "there")
    write(
        "a-train.conllu",
        conllu(
            long,
            ("An e-mail came", "An", "e+", "-+", "mail", "came"),
            long,
            ("Go, now", "Go+", ",", "then"),
        ),
    )
    write("a-test.conllu", conllu(long))
    findings = json.loads(command("audit", ".", "--json"))
    places = {each["kind"]: [(s["file"], s["line"]) for s in each["spots"]] for each in findings}
    assert places == {
        "no-spacing": [("a-test.conllu", 2)],
        "misstated": [("a-train.conllu", 22)],
        "inconsistent": [("a-train.conllu", 10)],
        "leaked": [("a-test.conllu", 2)],
    }
    assert "line 10: 3 × 'e-mail', 1 × 'e - mail'" in command(
        "audit", "a-train.conllu", "a-test.conllu"
    )
    assert "line 22: the tokens give 'Go, then'" in command("train", "a-train.conllu", "-o", "m")


def test_audit_reads_other_formats(write):
    assert [each.spots[0].line for each in audit(write("t", "\na b\n"), "horizontal")] == [2]
    assert [
        each.kind for each in audit(write("t.iob", written_as(toy_document(9, 1), "iob")))
    ] == []


def test_withheld_text_is_never_trained_on_or_scored(command, write):
    write("w.conllu", conllu(*[("_ _", "_", "_+", "_")] * 9))
    assert "`_` in place of its text" in command("audit", "w.conllu")
    assert "withheld" in command("train", "w.conllu", "-o", "m", fails=True)
    assert "withheld" in command("evaluate", "w.conllu", fails=True)


def test_training_reports_no_false_100(command, write):
    sentence = [*map(Token, ["one", "and", "the", "same"]), Token("line", ""), Token(".")]
    assert "scores" not in wordseam.train(Document.from_sentences([sentence] * 50)).model.about
    write("t", "a cat sat\nthe dog ran\nwe go on\n")
    assert "Whitespace alone gives" in command("train", "t", "--from", "horizontal", "-o", "m")


@pytest.mark.parametrize("name", ["mul", "en", "fr", "he", "vi", "zh"])
@given(text=any_text)
def test_explanations_are_the_real_decisions(load, name, text):
    document, decisions = load(name)(text), explain(load(name), text)
    assert not [each for each in decisions if each.reason == "set by an option"]
    ends = [each.offset for each in decisions if each.level == "sentences" and each.is_split]
    assert ends == document.sentence_spans[:, 1].tolist()
    assert [each.words for each in decisions if each.words] == list(document.multiwords.values())
    assert all(0.5 <= each.confidence <= 1 for each in decisions)


def test_every_atom_has_words(en):
    layouts = (
        kernel.GAP_ATOMS,
        kernel.RUN_ATOMS,
        kernel.EDGE_ATOMS,
        kernel.READING_ATOMS,
        kernel.AFFIX_ATOMS,
    )
    for atom in (atom for layout in layouts for atom in layout if not atom.endswith("record")):
        assert re.match(r"[a-z]+ \w", in_words(atom, Scene(en("a b"), 1)))


def test_explain_speaks_plainly(command):
    output = command("explain", "-m", "en", "Ask Dr. Lee's e-mail.")
    assert re.search(r"Dr‸\. .* ->  one token \(\d+\.\d%, scored\)\n +[-+]\d\.\d\d  \w+ ", output)
    assert "words Lee 's" in output
    decisions = json.loads(command("explain", "a, b", "--protect", "a,", "--json"))
    assert decisions[0]["reason"] == "set by an option"
    assert "linear model" in command("explain", "a", "-m", "generic", fails=True)


def test_the_least_certain_sentences_are_a_corpus(command, write, en, tmp_path):
    odd = "Take 5mg/kg of Ca2+/Mg-ATP."
    text = "The cat sat on the table. " * 40 + odd + " We walked home slowly." * 40
    assert least_certain(en, [text], 1).sentences == [odd]
    command("explain", "-m", "en", write("raw text", text), "-n", 2, "-o", "c.conllu")
    assert wordseam.read(tmp_path / "c.conllu")[0].sentences[0] == odd
    assert least_certain(en, [""]).tokens == []


def test_a_real_difference_is_significant_and_none_is_not(toy, toy_gold, load):
    assert compare([load("whitespace"), toy], toy_gold).p_values["tokens"] < 0.01
    same = compare([toy, toy], toy_gold)
    assert set(same.p_values.values()) == {1}
    result = compare(load(), toy_gold).results[0]
    assert result.intervals["tokens"][0] < result.scores.tokens.f1 < result.intervals["tokens"][1]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_report_keeps_text_as_text(command, write, tmp_path):
    hostile = "<img src=x onerror=alert(1)>"
    write("<b>.conllu", conllu(("", hostile, "x+", "."), ("", "שלום,", "עולם+", "!")))
    output = command(
        "evaluate", "<b>.conllu", "-m", "mul", "-m", "whitespace", "--report", "r.html"
    )
    page = Page((tmp_path / "r.html").read_text("utf-8"))
    assert "The difference in tokens: p =" in output
    assert hostile in page.text
    assert "not significant" in page.text
    assert not {"img", "b", "script", "link"} & {tag for tag, _ in page.tags}
    assert "is also an input" in command(
        "evaluate", "<b>.conllu", "--report", "<b>.conllu", fails=True
    )


def test_a_document_shows_itself(en):
    assert str(en("It's <b>. Go!")).splitlines()[0].startswith("It's [It 's] | <")
    assert str(en("")) == ""
    assert str(en("a " * 1500)).endswith("… and 500 more tokens")
    page = Page(wordseam.load(protect=["<b>"])("שלום <b> עולם")._repr_html_())
    assert [tag for tag, _ in page.tags] == ["div", "div", "bdi", "bdi", "bdi"]
    assert page.tags[1][1]["dir"] == "rtl"
