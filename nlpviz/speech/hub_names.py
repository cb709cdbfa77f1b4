"""The hub models that speech uses. Their names stand apart, so that a page can read them without torch."""

WAV2VEC2, WHISPER = HUB_MODELS = "facebook/wav2vec2-base-960h", "openai/whisper-base"
