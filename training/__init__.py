"""The scripts that make and measure the bots' weights. docs/bots.md says how to run them."""

import os

# The work is shared out by process, so BLAS needs no threads of its own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
