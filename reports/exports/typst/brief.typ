// The first page. A reader who stops here knows what must be done, what has changed and what was learnt.

#import "parts.typ": *

// Long texts make the page's type smaller, so that it never needs a second page.
#let on-one-page(body) = layout(size => {
  let fits(scale) = measure(text(scale * 1em, body), width: size.width).height <= size.height
  text(((1, 0.92, 0.84).filter(fits) + (0.76,)).first() * 1em, body)
})

#let with-detail(first, second) = stack(spacing: 0.75em, strong(passage(first)), ..if second != none { (hint(second),) })

#let brief(it) = on-one-page({
  opening(data.words.report, it.title, data.progress)
  if it.summary != none { passage(it.summary) }
  if it.changes != () or it.of_programme != none { heading(level: 2, words(data.words.changes)) }
  if it.changes != () {
    grid(
      columns: (1fr, auto),
      align: (start, end),
      column-gutter: 1.5em,
      row-gutter: 1.1em,
      ..it.changes.map(change => (with-detail(change.title, change.owner), standing(change))).flatten(),
    )
    hint(it.more_changes)
  }
  if it.of_programme != none { passage(it.of_programme) }
  if it.since != none {
    heading(level: 2, words(data.words.since))
    with-detail(it.since.sentence, it.since.detail)
    chart(it.since.bars)
    if it.since.basis != none { passage(it.since.basis) }
  }
  if it.findings != () {
    heading(level: 2, words(data.words.learnt))
    stack(spacing: 1.3em, ..it.findings.map(finding => with-detail(finding.sentence, finding.detail)))
  }
  v(0.5em)
  hint(it.caveat)
})
