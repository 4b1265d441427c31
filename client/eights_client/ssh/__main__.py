"""`python -m eights_client.ssh URL PORT` is how `eights host --ssh` starts its gateway."""

from eights_client.guests.process import run_as_child
from eights_client.ssh.gateway import SshGateway

if __name__ == "__main__":
    run_as_child(SshGateway)
