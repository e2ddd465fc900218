"""A scripted stand-in for Anthropic's Messages API, and OpenAI's chat completions and Responses API."""

from passto.rehearsal.models_api.call import Call, Json
from passto.rehearsal.models_api.replies import Calls, Error, Reply, Script, Stream, Usage
from passto.rehearsal.models_api.server import ModelApi

__all__ = ["Call", "Calls", "Error", "Json", "ModelApi", "Reply", "Script", "Stream", "Usage"]
