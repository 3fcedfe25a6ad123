from .neural import suited_to
from .options import ModelOptions, Scheme
from .protocol import Resolver, name_of, trained_on
from .registry import ResolverLike, baselines_for, load_resolver, require_model
from .running import MentionSource, run_resolver
from .training_data import training_data_of

__all__ = [
    "MentionSource",
    "ModelOptions",
    "Resolver",
    "ResolverLike",
    "Scheme",
    "baselines_for",
    "load_resolver",
    "name_of",
    "require_model",
    "run_resolver",
    "suited_to",
    "trained_on",
    "training_data_of",
]
