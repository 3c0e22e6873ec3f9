"""What the claims of the talk share. Each statement holds for all values of its variables."""

from zeckproof import Spec

spec = Spec("talk")
