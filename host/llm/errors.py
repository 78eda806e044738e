"""Why the model gave no answer. No sentence quotes the server, since its words may hold the key or a plan."""

from voice.errors import VoiceError

_SENTENCES = {
    "gone": "The model's server does not answer. Start it, or mend PARTYHOST_LLM_URL.",
    "untrusted": "The model's server has no certificate that this machine trusts. Mend PARTYHOST_LLM_URL.",
    "slow": "The model took too long. Choose a smaller one, or one that does not think, in PARTYHOST_LLM_MODEL.",
    "key": "The model's server wants another key. Set PARTYHOST_LLM_KEY to one that it accepts.",
    "not_found": (
        "The model's server has no such address or model. "
        "PARTYHOST_LLM_URL usually ends in /v1, and PARTYHOST_LLM_MODEL must be a model that it has."
    ),
    "busy": "The model's server is busy, or its account has no credit left. Try later, or top it up.",
    "refused": "The model's server refuses the request. Check PARTYHOST_LLM_MODEL, and read that server's log.",
    "wrong": "The model did not answer in the form that was asked for. Choose another in PARTYHOST_LLM_MODEL.",
    "capped": "Today's calls to the model are used up. Raise PARTYHOST_LLM_PER_DAY, or wait for midnight UTC.",
    "uncounted": "The store cannot count calls to the model, so none is made. Run 'partyhost doctor'.",
}


class LlmError(VoiceError):
    """A VoiceError, since that is how any helper says that it failed."""

    def __init__(self, code: str) -> None:
        super().__init__(code, _SENTENCES[code])
