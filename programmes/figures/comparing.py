"""Which differences are more than chance. `docs/manager.md` gives the method."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from operator import sub

from programmes.figures.sums import Parts, is_theme
from reports.figures.scores import ALL, Score
from reports.figures.significance import Group, clear_differences, site_by_site

ByTag = Mapping[str, Parts]


@dataclass(frozen=True)
class Comparison:
    tag: str
    one: Group
    other: Group
    is_clear: bool

    @property
    def is_lower(self) -> bool:
        return self.one.share < self.other.share

    @property
    def percents(self) -> tuple[int, int]:
        return round(100 * self.one.share), round(100 * self.other.share)


def differing_sites(sites: Mapping[str, ByTag], everyone: ByTag) -> list[tuple[str, Comparison]]:
    """Each site's themes against the other sites pooled. Only the clear differences, the clearest first."""
    pairs = {
        (site, theme): pair
        for site, by_tag in sites.items()
        for theme, parts in by_tag.items()
        if is_theme(theme) and (pair := _on_shared_cards(parts, _without(everyone[theme], parts)))
    }
    clear = [(site, Comparison(theme, *pairs[site, theme], True)) for site, theme in clear_differences(pairs)]
    # A site that is far out drags the pool, so that the others seem to differ the opposite way.
    lower_counts = {found.tag: found.is_lower for _site, found in reversed(clear)}
    for theme in lower_counts:
        if sum(theme == tag for _site, tag in pairs) == 2:  # each mirrors the other
            lower_counts[theme] = any(found.is_lower for _site, found in clear if found.tag == theme)
    return [(site, found) for site, found in clear if found.is_lower == lower_counts[found.tag]]


def between_runs(sites: Iterable[tuple[ByTag, ByTag]], clauses: Collection[str] = ()) -> list[Comparison]:
    """The whole, each theme and each clause, clear or not. Each site has this run, and the one before."""
    by_tag = defaultdict(list)
    for this, before in sites:
        for tag, parts in this.items():
            is_compared = tag == ALL or is_theme(tag) or tag in clauses
            if is_compared and (pair := _on_shared_cards(parts, before.get(tag, {}))):
                by_tag[tag].append(pair)
    pairs = {tag: site_by_site(at_sites) for tag, at_sites in by_tag.items()}
    clear = clear_differences(pairs)
    return [Comparison(tag, *pair, tag in clear) for tag, pair in pairs.items()]


def _without(everyone: Parts, site: Parts) -> Parts:
    rest = {part: Score(*map(sub, everyone[part], own)) for part, own in site.items()}
    return {part: score for part, score in rest.items() if score.total}


def _on_shared_cards(one: Parts, other: Parts) -> tuple[Group, Group] | None:
    """Both sides are weighted alike, or one that played more of a hard card would seem worse."""
    answers = {part: score.total for part, score in one.items() if part in other}
    if not answers:
        return None
    total = sum(answers.values())
    weights = {part: count / total for part, count in answers.items()}
    return _group(one, weights), _group(other, weights)


def _group(parts: Parts, weights: Mapping[int | str, float]) -> Group:
    """Sized as if each person answered every card alike, which is the least that their answers can tell."""
    share = sum(weight * parts[part].share for part, weight in weights.items())
    spread = sum(weight / sqrt(parts[part].people) for part, weight in weights.items())
    return Group(share, round(1 / spread**2))
