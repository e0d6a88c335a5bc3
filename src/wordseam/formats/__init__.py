"""`reading` turns corpora into Documents, and `writing` turns Documents into text."""

TABLES = ("conllu", "cupt", "parsemetsv")
READABLE = (*TABLES, "iob", "horizontal", "vertical")
WITHOUT_SPACING = ("horizontal", "vertical")
WRITABLE = (*WITHOUT_SPACING, "sentences", *TABLES, "jsonl", "iob", "iob-sentences")
CONLLU_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
CUPT_COLUMNS = (*CONLLU_COLUMNS, "PARSEME:MWE")
