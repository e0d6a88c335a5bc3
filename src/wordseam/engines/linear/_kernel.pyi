from wordseam.engines.linear.kernel.affixes import AFFIX_ATOMS, Peeler, peel
from wordseam.engines.linear.kernel.edges import EDGE_ATOMS
from wordseam.engines.linear.kernel.gaps import GAP_ATOMS
from wordseam.engines.linear.kernel.gate import GAP_CONTEXTS, SPACE_AMONG_DIGITS, VERDICTS, Gate
from wordseam.engines.linear.kernel.lexicon import lexicon_table
from wordseam.engines.linear.kernel.profiles import profile_keys
from wordseam.engines.linear.kernel.scorer import Scorer
from wordseam.engines.linear.kernel.sentences import EDGE_CONTEXTS, SentenceScanner
from wordseam.engines.linear.kernel.solver import Solver
from wordseam.engines.linear.kernel.spelling import fold
from wordseam.engines.linear.kernel.tokens import TokenScanner
from wordseam.engines.linear.kernel.words import READING_ATOMS, WordSplitter, case_of
from wordseam.kernel.characters import describe_character
from wordseam.kernel.hashing import Table

__all__ = [
    "AFFIX_ATOMS",
    "EDGE_ATOMS",
    "EDGE_CONTEXTS",
    "GAP_ATOMS",
    "GAP_CONTEXTS",
    "READING_ATOMS",
    "SPACE_AMONG_DIGITS",
    "VERDICTS",
    "Gate",
    "Peeler",
    "Scorer",
    "SentenceScanner",
    "Solver",
    "Table",
    "TokenScanner",
    "WordSplitter",
    "case_of",
    "describe_character",
    "fold",
    "lexicon_table",
    "peel",
    "profile_keys",
]
