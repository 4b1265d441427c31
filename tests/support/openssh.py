"""The real `ssh`, with none of the user's settings, keys or known hosts."""

import os

SSH = ("ssh", "-F", os.devnull, "-o", "BatchMode=yes", "-o", "StrictHostKeyChecking=no")
SSH += ("-o", f"UserKnownHostsFile={os.devnull}", "-o", "PubkeyAuthentication=no")
