"""`python -m eights_client.ssh URL PORT` is how `eights host --ssh` starts its gateway."""

import sys

from eights_client.failure import Failure
from eights_client.ssh.launch import run_as_child

if __name__ == "__main__":
    try:
        run_as_child(sys.argv[1], int(sys.argv[2]))
    except Failure as failure:
        sys.exit(str(failure))
