"""A made-up language with conventions of its own, for training in tests.

An apostrophe is a letter, a hyphen is a token, `zo.` is an abbreviation, `pe kan` is one token,
`dul` is `de` + `ul`, and the suffix `-mek` is a word.
"""

from random import Random

from wordseam.document import Document, Token


def toy_word(random):
    return "".join(
        random.choice("bfglnprstv") + random.choice("aiou") for _ in range(random.randint(2, 3))
    )


def toy_sentence(random):
    tokens = [Token(toy_word(random).capitalize())]
    for _ in range(random.randint(3, 9)):
        word = toy_word(random)
        tokens += random.choice(
            [
                *[[Token(word)]] * 6,
                [Token(word + "'")],
                [Token(word, ""), Token(",")],
                [Token(word, ""), Token("-", ""), Token(toy_word(random))],
                [Token("zo."), Token(word.capitalize())],
                [Token("pe kan")],
                [Token("dul", " ", ("de", "ul"))],
                [Token(word + "mek", " ", (word, "mek"))],
            ]
        )
    return [*tokens, Token(toy_word(random), ""), Token(random.choice("..?"))]


def toy_document(count, seed):
    random = Random(seed)
    return Document.from_sentences([toy_sentence(random) for _ in range(count)])


def as_conllu(document):
    """With a dummy tree, as the official scorer needs."""
    lines = []
    for sentence in document.by_sentence():
        number = 1
        for form, after, words in sentence:
            misc = "_" if after else "SpaceAfter=No"
            if words:
                lines.append(
                    f"{number}-{number + len(words) - 1}\t{form}" + "\t_" * 7 + f"\t{misc}"
                )
            for word in words or [form]:
                head = f"{number - 1}\t{'dep' if number > 1 else 'root'}"
                lines.append(f"{number}\t{word}\t_\t_\t_\t_\t{head}\t_\t{'_' if words else misc}")
                number += 1
        lines.append("")
    return "\n".join(lines) + "\n"


def toy_conllu(count, seed):
    return as_conllu(toy_document(count, seed))


def rows(*lines):
    """CoNLL-U from lines of `ID FORM [MISC]`, in which `~` is a space."""
    filled = []
    for line in lines:
        if line and line[0] != "#":
            number, form, misc = [*line.split(" "), "_"][:3]
            line = "\t".join([number, form.replace("~", " "), *"_" * 7, misc])
        filled.append(line + "\n")
    return "".join(filled)
