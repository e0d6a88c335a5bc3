from wordseam.engines.linear.kernel.affixes import AFFIX_ATOMS, Affixes, Peeler, peel
from wordseam.engines.linear.kernel.edges import EDGE_ATOMS
from wordseam.engines.linear.kernel.gaps import GAP_ATOMS
from wordseam.engines.linear.kernel.gate import GAP_CONTEXTS, SPACE_AMONG_DIGITS, VERDICTS, Gate
from wordseam.engines.linear.kernel.letters import case_of
from wordseam.engines.linear.kernel.lexicon import lexicon_entries
from wordseam.engines.linear.kernel.pipeline import Pipeline
from wordseam.engines.linear.kernel.profiles import profile_keys
from wordseam.engines.linear.kernel.readings import READING_ATOMS, Chooser, Readings
from wordseam.engines.linear.kernel.runs import RUN_ATOMS
from wordseam.engines.linear.kernel.scorer import Cascade, Layout, Scorer
from wordseam.engines.linear.kernel.sentences import EDGE_CONTEXTS, SentenceScanner
from wordseam.engines.linear.kernel.solver import Solver
from wordseam.engines.linear.kernel.spacing import SPACING_ATOMS, Spacer
from wordseam.engines.linear.kernel.spelling import fold
from wordseam.engines.linear.kernel.tokens import TokenScanner
from wordseam.engines.linear.kernel.words import WordSplitter
from wordseam.kernel.characters import describe_character
from wordseam.kernel.hashing import Table
from wordseam.kernel.spans import Spans

__all__ = [
    "AFFIX_ATOMS",
    "EDGE_ATOMS",
    "EDGE_CONTEXTS",
    "GAP_ATOMS",
    "GAP_CONTEXTS",
    "READING_ATOMS",
    "RUN_ATOMS",
    "SPACE_AMONG_DIGITS",
    "SPACING_ATOMS",
    "VERDICTS",
    "Affixes",
    "Cascade",
    "Chooser",
    "Gate",
    "Layout",
    "Peeler",
    "Pipeline",
    "Readings",
    "Scorer",
    "SentenceScanner",
    "Solver",
    "Spacer",
    "Spans",
    "Table",
    "TokenScanner",
    "WordSplitter",
    "case_of",
    "describe_character",
    "fold",
    "lexicon_entries",
    "peel",
    "profile_keys",
]
