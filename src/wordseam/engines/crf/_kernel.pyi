from wordseam.engines.crf.kernel.ngrams import Hasher
from wordseam.engines.crf.kernel.recurrence import most_active_units
from wordseam.engines.crf.kernel.viterbi import Decoder

__all__ = ["Decoder", "Hasher", "most_active_units"]
