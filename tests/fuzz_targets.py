"""Feeds bytes to each of our readers. Only a WordseamError may come out.

`scripts/fuzz.py` drives these with atheris, and `test_fuzzed.py` with what it found.
"""

import io
import json
import tempfile
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from test_properties import check_partition
from texts import PIECES

import wordseam
from wordseam.corpus import gather
from wordseam.document import Token
from wordseam.formats import WRITABLE, parseme
from wordseam.formats.alignment import align
from wordseam.formats.writing import Writer
from wordseam.model import Model, read_model, unpack_model
from wordseam.tools import audit

STORED = sorted(Path(__file__).with_name("stored").glob("*.wordseam"))
TEXT = " ".join(PIECES) + " Bala pe kan dul lavomek. " + "".join(PIECES)
ODD_VALUES = (
    None,
    -1,
    0,
    2**40,
    1e308,
    "",
    "x",
    "\n",
    [],
    [[]],
    [""],
    [-1, 2**70],
    {},
    {"a": [[1]]},
)
FOLDER = tempfile.TemporaryDirectory()
stored_model = cache(read_model)


def write_all(document):
    for format in WRITABLE:
        b"".join(Writer(format).write([[document]]))


def corpus(content, suffix):
    (path := Path(FOLDER.name, "fuzzed" + suffix)).write_bytes(content)
    with suppress(wordseam.WordseamError):
        for document in wordseam.read(path):
            write_all(document)
        gather(path), audit(path)
        if suffix in (".cupt", ".parsemetsv"):
            list(parseme.expressions(content.decode().replace("\r", "\n").split("\n")))


def aligner(content):
    tokens, _, raw = content.decode(errors="ignore").partition("|")
    lines = (
        line.replace("\u200b", " ").replace("\ufeff", " ").split() for line in tokens.split("\n")
    )
    if sentences := [[*map(Token, line)] for line in lines if line]:
        with suppress(wordseam.WordseamError):
            write_all(align(sentences, raw, "raw"))


def use(packed):
    try:
        tokenizer = wordseam.Tokenizer(unpack_model(io.BytesIO(packed), "fuzzed"))
    except wordseam.WordseamError:
        return
    check_partition(tokenizer, TEXT)
    write_all(tokenizer(TEXT)), tokenizer.detokenize(TEXT.split())


def model_bytes(content):
    """Changes bytes inside one member, and mends the archive's own checksums."""
    random, packed = Random(content[:2]), io.BytesIO()
    with zipfile.ZipFile(random.choice(STORED)) as source, zipfile.ZipFile(packed, "w") as target:
        victim = random.choice(source.namelist())
        for name in source.namelist():
            member = bytearray(source.read(name))
            if name == victim:
                at = int.from_bytes(content[2:4]) % (len(member) + 1)
                member[at : at + len(content[5:]) + sum(content[4:5]) % 3] = content[5:]
            target.writestr(name, member)
    use(packed.getvalue()), use(content)


def model_parts(content):
    """Changes a part, and mends the digest too, as a faulty writer would."""
    random = Random(content)
    model = stored_model(random.choice(STORED))
    name = random.choice(sorted(model.parts))
    with suppress(wordseam.WordseamError):
        use(
            Model(model.engine, {**model.parts, name: altered(model.parts[name], random)}).to_bytes(
                level=0
            )
        )


def altered(part, random):
    if random.random() < 0.15:
        return random.choice(ODD_VALUES)
    if isinstance(part, np.ndarray):
        noise = np.frombuffer(random.randbytes(part.nbytes), part.dtype).reshape(part.shape)
        noise = noise // 256 if part.dtype == np.int16 else noise  # Large weights are slow to save.
        flat = part.ravel()
        changes = (
            noise,
            np.ones_like(part),
            np.zeros_like(part),
            flat[::2],
            flat[:0],
            part.T,
            part[None],
        )
        return random.choice(
            (
                *changes,
                part.astype("f4"),
                part.astype("i8") - 1,
                np.tile(flat, 2),
                np.repeat(flat[::2], 2)[: len(flat)],
            )
        )
    if isinstance(part, str):
        at = random.randint(0, len(part))
        return part[:at] + "".join(random.choices(PIECES, k=3)) + part[at + random.randint(0, 9) :]
    if isinstance(part, dict | list) and part:
        part = json.loads(json.dumps(part))
        key = random.choice(list(part) if isinstance(part, dict) else range(len(part)))
        part[key] = altered(part[key], random)
        return part
    return random.choice(ODD_VALUES)


TARGETS = {
    "conllu": lambda content: corpus(content, ".conllu"),
    "iob": lambda content: corpus(content, ".iob"),
    "parseme": lambda content: corpus(content, (".cupt", ".parsemetsv")[len(content) % 2]),
    "aligner": aligner,
    "model-bytes": model_bytes,
    "model-parts": model_parts,
}
