"""How often the 95% intervals cover the truth, and how often equal systems get p < 0.05.

    python benchmarks/significance.py [TRIALS [WORD IN A SCENARIO'S TITLE]]

Each trial draws a test set and three responses. Topics differ in size and in difficulty, and each
system has good and bad topics. A response splits chains, joins chains within a topic, and, like the
lemma baseline, joins chains of different topics that use the same word. Two of the systems are
equally good, and one is worse. The truth is the mean CoNLL F1 over all trials' test sets.
"""

import sys
from typing import NamedTuple

import numpy as np

from corefer.corpus import Level
from corefer.metrics import Comparison, Settings, resample
from corefer.metrics.arrays import Ints, renumber
from corefer.metrics.side import Side

ERROR_RATES = {"baseline": 0.25, "equal": 0.25, "worse": 0.35}
WORDS = 40


class Scenario(NamedTuple):
    """Where the key doesn't name its topics, it is a single block, as in a two-column file."""

    topics: int
    chains_per_topic: int
    level: Level
    names_topics: bool = True


SCENARIOS = {
    "10 topics, corpus level": Scenario(10, 30, "corpus"),
    "25 small topics, corpus level": Scenario(25, 6, "corpus"),
    "10 topics, topic level": Scenario(10, 30, "topic"),
    "40 unnamed topics, by chains": Scenario(40, 6, "corpus", names_topics=False),
    "10 unnamed topics, by chains": Scenario(10, 24, "corpus", names_topics=False),
}


def draw(scenario: Scenario, random: np.random.Generator) -> dict[str, Comparison]:
    """One test set, with each system's response."""
    sizes = scenario.chains_per_topic * random.lognormal(0, 0.4, scenario.topics)
    topic_of_chain = np.repeat(np.arange(scenario.topics), 1 + sizes.astype(int))
    chains = len(topic_of_chain)
    key = np.repeat(np.arange(chains), np.minimum(random.zipf(2, chains), 20))
    key = key[np.argsort(topic_of_chain[key] + random.random(len(key)))]
    span, topic, word = (
        np.arange(len(key)),
        topic_of_chain[key],
        random.integers(WORDS, size=chains),
    )
    difficulty = random.lognormal(0, 0.3, scenario.topics)

    def respond(rate: float) -> Ints:
        rates = (rate * difficulty * random.lognormal(0, 0.2, scenario.topics))[topic_of_chain]
        label, luck = np.arange(chains), random.random(chains)
        label = np.where(luck < rates, chains + WORDS + 3 * topic_of_chain + word % 3, label)
        label = np.where(luck < rates / 2, chains + word, label)
        return renumber(np.where(random.random(len(key)) < rates[key], -1 - key, label[key]))[0]

    whole = np.zeros(scenario.topics, np.int64)
    topics = np.arange(scenario.topics) if scenario.names_topics else whole[:1]
    return {
        name: Comparison(
            key=Side(span, key),
            response=Side(span, respond(rate)),
            start=span,
            is_phrase=span < 0,
            document=topic * scenario.names_topics,
            groups={"document": topics, "subtopic": topics, "topic": topics, "corpus": 0 * topics},
            fingerprint="",
        )
        for name, rate in ERROR_RATES.items()
    }


def coverage(intervals: list[tuple[float, float, float]]) -> float:
    value, low, high = np.array(intervals).T
    return float(np.mean((low <= value.mean()) & (value.mean() <= high)))


def main(trials: int, word: str) -> None:
    print(f"{trials:,} trials: a share near 95% or 5% is exact to ±{43 / trials**0.5:.1f} points.")
    print(f"{'':32}{'F1':>6}{'covered':>9}{'gain covered':>14}{'equal: p<.05':>14}{'worse':>7}")
    for number, (title, scenario) in enumerate(SCENARIOS.items()):
        if word not in title:
            continue
        random, settings = np.random.default_rng(number), Settings(level=scenario.level)
        scores, gains, significant = [], [], []
        for trial in range(trials):
            result = resample(draw(scenario, random), settings, seed=trial)
            baseline, equal, worse = result.responses
            score, gain = baseline.estimates["conll"], worse.differences["conll"]
            scores.append((score.f1, score.low, score.high))
            gains.append((gain.f1, gain.low, gain.high))
            significant.append((equal.differences["conll"].p_value < 0.05, gain.p_value < 0.05))
        false_alarms, power = np.mean(significant, axis=0)
        print(
            f"{title:32}{100 * np.mean(scores, axis=0)[0]:6.1f}{coverage(scores):9.1%}"
            f"{coverage(gains):14.1%}{false_alarms:14.1%}{power:7.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000, "".join(sys.argv[2:]))
