"""Drawing replies as Discord messages, and getting them there."""
