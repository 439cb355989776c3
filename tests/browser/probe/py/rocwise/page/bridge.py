"""Speaks the bridge's protocol, but runs whatever Python the test sends."""

import json

import numpy as np

scope = {"np": np}


def handle(request, buffers):
    scope.update(buffers=buffers, value=None, buffer=None)
    try:
        exec(json.loads(request)["args"]["code"], scope)
    except ModuleNotFoundError as error:
        return json.dumps({"needs": error.name}), None
    except ValueError as error:
        return json.dumps({"error": {"message": str(error)}}), None
    return json.dumps({"value": scope["value"]}), scope["buffer"]
