"""Everything that a spec or a proof needs, in one import: `from zeckproof.prelude import *`."""

from zeckproof import *
from zeckproof.checks import *
from zeckproof.logic import *
