// A programme for a donor or an auditor: who was reached, what was found, what changed, and the method.

#import "/reports/exports/typst/parts.typ": *

#show: report-pages

#let label(it) = text(0.85em, fill: muted, passage(it))
#let subheading(it) = block(sticky: true, inset: (top: 0.6em), heading(level: 3, eyebrow(words(it))))

#let listing(it, columns) = {
  table(
    columns: columns,
    stroke: (x, y) => if y > 0 { (top: rule) },
    inset: (y: 0.55em, left: if data.rtl { 1em } else { 0pt }, right: if data.rtl { 0pt } else { 1em }),
    table.header(..it.table.header.map(label)),
    ..it.table.rows.flatten().map(passage),
    ..if it.table.total != none { it.table.total.map(cell => if cell != none { strong(passage(cell)) }) },
  )
  hint(it.note)
}

#let scores(it) = together({
  subheading(it.heading)
  set text(0.92em)
  table(
    columns: (1fr, 36mm, 10mm, 52mm),
    align: horizon,
    stroke: none,
    inset: (x: 0pt, y: 0.42em),
    column-gutter: 0.9em,
    ..it.rows.map(row => (passage(row.label), bar(row), strong(name(row.percent)), label(row.basis))).flatten(),
  )
  hint(it.note)
})

#let status(it) = box(
  fill: if it.verified { pale-teal } else if it.overdue { yellow } else { sand },
  inset: (x: 0.4em),
  outset: (y: 0.3em),
  radius: 0.3em,
  strong(words(it.status)),
)

#let changes(it) = {
  set text(0.9em)
  set par(spacing: 0.7em)
  let columns = (24mm, 21mm, 1fr, 30mm)
  block(sticky: true, grid(columns: columns, column-gutter: 0.9em, ..it.header.map(label)))
  for change in it.changes {
    ruled({
      block(sticky: true, grid(
        columns: (1fr, auto),
        column-gutter: 1em,
        text(1.1em, strong(passage(change.title))),
        if change.progress != none { strong(words(change.progress)) },
      ))
      table(
        columns: columns,
        column-gutter: 0.9em,
        stroke: none,
        inset: (x: 0pt, y: 0.5em),
        ..change.rows.map(row => (
          passage(row.site),
          status(row),
          table.cell(breakable: false, { if row.evidence != none { passage(row.evidence) }; label(row.facts) }),
          passage(row.check),
        )).flatten(),
      )
    })
  }
}

#opening(data.kind, data.title, data.headline)
#if data.scope != none { passage(data.scope) }

#if data.findings != () {
  heading(level: 2, words(data.words.findings))
  for finding in data.findings {
    together({
      text(1.1em, strong(passage(finding.sentence)))
      if finding.detail != none { block(above: 0.7em, hint(finding.detail)) }
    })
  }
}

#heading(level: 2, words(data.reached.heading))
#listing(data.reached, (1fr, 1.4fr, ..data.reached.table.header.slice(2).map(_ => 24mm)))

#if data.found != none {
  heading(level: 2, words(data.found.heading))
  block(sticky: true, passage(data.found.lead))
  data.found.charts.map(scores).join()
  if data.found.runs != none {
    together({
      subheading(data.found.runs.heading)
      listing(data.found.runs, (1fr, 34mm, 34mm, 34mm))
    })
  }
}

#if data.clauses != none { section(data.clauses) }

#if data.changed.changes.len() > 2 { pagebreak(weak: true) }  // the evidence stays under its column headings
#heading(level: 2, words(data.changed.heading))
#block(sticky: true, passage(data.changed.lead))
#if data.changed.changes != () { changes(data.changed) }
#hint(data.changed.note)

#block(breakable: false, above: 2em, {
  heading(level: 2, words(data.words.method))
  for (topic, explanation) in data.method {
    subheading(topic)
    passage(explanation)
  }
})
