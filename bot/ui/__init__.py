"""Drawing views as Discord messages, and getting them there."""
