"""The generator behind LangChain's chat model interface, the encoders, and the queue in front of them."""
