"""Finding mentions: every short span of a sentence is scored, so mentions may nest."""

from corefer.resolvers.version1.detection.detector import SpanDetector

__all__ = ["SpanDetector"]
