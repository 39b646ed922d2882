"""Runs a command while Sail serves Spark Connect on loopback. The server's URL becomes its last word."""

import os
import subprocess
import sys

for signal in ("TRACES", "METRICS", "LOGS"):
    os.environ[f"SAIL_TELEMETRY__EXPORT_{signal}"] = "false"

from pysail.spark import SparkConnectServer  # noqa: E402 - it reads the environment as it is imported

server = SparkConnectServer("127.0.0.1", 0)
server.start()
host, port = server.listening_address
sys.exit(subprocess.call([*sys.argv[1:], f"sc://{host}:{port}"]))
