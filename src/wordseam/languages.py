"""Reads language codes and names that a catalogue does not list itself."""

from functools import cache

# UD 2.1 named the first treebank of each language after the language alone.
OLD_NAMES = dict(
    pair.split("-")
    for pair in """
    Afrikaans-AfriBooms Ancient_Greek-Perseus Arabic-PADT Basque-BDT Belarusian-HSE Bulgarian-BTB
    Buryat-BDT Cantonese-HK Catalan-AnCora Chinese-GSD Coptic-Scriptorium Croatian-SET Czech-PDT
    Danish-DDT Dutch-Alpino English-EWT Estonian-EDT Finnish-TDT French-GSD Galician-CTG German-GSD
    Gothic-PROIEL Greek-GDT Hebrew-HTB Hindi-HDTB Hungarian-Szeged Indonesian-GSD Irish-IDT
    Italian-ISDT Japanese-GSD Kazakh-KTB Korean-GSD Kurmanji-MG Latin-Perseus Latvian-LVTB
    Lithuanian-HSE Marathi-UFAL North_Sami-Giella Old_Church_Slavonic-PROIEL Persian-Seraji
    Polish-PDB Portuguese-Bosque Romanian-RRT Russian-GSD Sanskrit-UFAL Serbian-SET Slovak-SNK
    Slovenian-SSJ Spanish-GSD Swedish-Talbanken Swedish_Sign_Language-SSLC Tamil-TTB Telugu-MTG
    Turkish-IMST Ukrainian-IU Upper_Sorbian-UFAL Urdu-UDTB Uyghur-UDT Vietnamese-VTB
    """.split()  # noqa: SIM905
)
RENAMED = {f"UD_{language}": f"{language}-{name}" for language, name in OLD_NAMES.items()}
RENAMED["Portuguese-BR"] = "Portuguese-GSD"
# UD files these two standards under one code.
VARIETIES = {"nb": "Norwegian-Bokmaal", "nn": "Norwegian-Nynorsk"}


def identify(name: str) -> tuple[str, list[str]] | None:
    """The English name of the language that a BCP 47 tag, ISO 639 code or name stands for.

    Also its codes, the nearest first.
    """
    import langcodes

    code = codes_by_name().get(name.casefold().replace("_", " "), name)
    for candidate in dict.fromkeys((name, code)):
        if langcodes.tag_is_valid(candidate) and not (tag := langcodes.get(candidate)).extlangs:
            written = langcodes.get(candidate, normalize=False).language
            codes = [written, tag.language, tag.prefer_macrolanguage().language]
            if tag.language and (known := names_by_code().get(tag.to_alpha3())):
                return known, [*dict.fromkeys(filter(None, codes)), *two_letters(candidate)]
    return None


def two_letters(code: str) -> list[str]:
    """BCP 47 replaces some, such as Tagalog's `tl`."""
    import iso639

    return [iso639.Lang(code.lower()).pt1] if iso639.is_language(code.lower(), "pt3") else []


@cache
def names_by_code() -> dict[str, str]:
    import iso639

    languages = (each for each in iso639.iter_langs() if each.pt3 and each.scope() != "Special")
    return {each.pt3: each.name.partition(" (")[0] for each in languages}


@cache
def codes_by_name() -> dict[str, str]:
    # Of two with one name, the macrolanguage comes later and wins.
    return {name.casefold(): code for code, name in names_by_code().items()}
