from kb.knowledge_base import KnowledgeBase
from reasoning.reporting import Reporter

__all__ = ["KnowledgeBase", "Reporter"]
