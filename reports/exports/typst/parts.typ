// What a report is built from. Each text is a passage, or none.

#import "/decks/printing/typst/look.typ": *

#let rule = 0.5pt + edge.lighten(50%)

// In an Arabic report, a Latin name or title stays beside its label.
#let passage = passage.with(side: if data.rtl { right } else { start })
#let words(it) = it.parts.join(data.whom)
#let hint(it) = if it != none { text(0.88em, fill: muted, passage(it)) }
#let notice(it) = if it != none { block(width: 100%, inset: 0.8em, radius: 0.4em, fill: yellow, passage(it)) }

#let report-pages(body) = {
  set document(title: words(data.title), author: words(data.organisation))
  set text(10pt, font: typefaces, fill: ink, lang: data.language, dir: direction(data))
  set par(leading: 0.6em, spacing: 1.1em)
  show heading.where(level: 1): set text(1.55em)
  show heading.where(level: 1): set block(above: 0.6em, below: 0.8em)
  show heading.where(level: 2): set text(1.25em, fill: teal)
  show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 3): set block(above: 0pt, below: 0.8em)
  set heading(bookmarked: true)
  show heading.where(level: 3): set heading(bookmarked: false)
  set page(
    paper: "a4",
    margin: (x: 20mm, top: 20mm, bottom: 22mm),
    footer: context text(8pt, fill: muted, {
      if data.made_up != none { strong(upper(words(data.words.made_up))) + " · " }
      data.running_names.map(name).join(" · ")
      h(1fr)
      box(text(dir: ltr, counter(page).display("1 / 1", both: true)))
    }),
  )
  body
}

#let opening(kind, title, headline) = {
  grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    {
      eyebrow(words(kind))
      text(1.25em, weight: "bold", fill: teal, passage(data.organisation))
    },
    logo(14mm),
  )
  heading(passage(title))
  notice(data.made_up)
  block(width: 100%, inset: 1em, radius: 0.4em, fill: pale-teal, {
    text(1.25em, strong(passage(headline)))
    v(0.3em)
    // Facts that do not fit go on a second line, and never touch.
    let fact((label, value)) = box(text(0.85em, fill: muted, words(label)) + linebreak() + words(value))
    par(leading: 0.8em, data.facts.map(fact).join(h(1.6em, weak: true) + sym.zws))
  })
}

// Kept on one page, unless it is so long that this would leave much of a page empty.
#let together(body) = layout(size => {
  let is-long = measure(body, width: size.width).height > 110mm
  block(width: 100%, breakable: is-long, body)
})

// They cannot reach that height, even in a narrow column. A line break counts as a full line.
#let are-short(texts) = {
  let all = texts.filter(it => it != none).map(words).join("\n")
  all.len() + 60 * all.matches("\n").len() < 900
}

// Measuring doubles the memory that a row takes, so a list of thousands says which of its rows are short.
#let ruled(body, short: false) = {
  let row = block(width: 100%, stroke: (top: rule), inset: (top: 0.8em, bottom: 0.3em), breakable: not short, body)
  if short { row } else { together(row) }
}

#let bar(row) = pdf.artifact(block(width: 100%, height: 0.8em, radius: 2pt, fill: sand, align(
  start,
  rect(width: row.share * 100%, height: 100%, radius: 2pt, fill: if row.good { teal } else { edge }),
)))

// A table, so that it can be read aloud and copied. Its bars only repeat the numbers.
#let chart(rows) = if rows != () {
  set text(0.92em)
  table(
    columns: (1fr, 48mm, 21mm),
    align: (horizon, horizon, horizon + end),
    stroke: none,
    inset: (x: 0pt, y: 0.48em),
    column-gutter: 1em,
    ..rows.map(row => (passage(row.label), bar(row), strong(name(row.count)))).flatten(),
  )
}

#let remarks(rows) = if rows != () {
  set text(0.88em)
  grid(
    columns: (24mm, 1fr),
    column-gutter: 0.6em,
    row-gutter: 0.85em,
    ..rows.map(((label, body)) => (text(fill: muted, words(label)), passage(body))).flatten(),
  )
}

#let finding(it) = ruled({
  heading(level: 3, eyebrow(words(it.topic)))
  text(1.12em, strong(passage(it.sentence)))
  hint(it.detail)
  chart(it.bars)
  hint(it.basis)
})

#let standing(it) = {
  let fill = if it.verified { pale-teal } else if it.overdue { yellow } else { sand }
  box(fill: fill, inset: (x: 0.5em), outset: (y: 0.35em), radius: 0.3em, strong(words(it.status)))
}

#let change(it) = ruled(short: are-short((it.title, ..it.remarks.map(array.last))), {
  grid(columns: (1fr, auto), column-gutter: 1.5em, text(1.08em, strong(passage(it.title))), standing(it))
  remarks(it.remarks)
})

#let said(it) = ruled(short: are-short((it.text, it.card)), grid(
  columns: (1fr, auto),
  column-gutter: if it.dots == none { 0pt } else { 1.5em },
  {
    if it.kind != none { block(sticky: true, eyebrow(words(it.kind))) }
    passage(it.text)
    hint(it.card)
  },
  if it.dots != none { strong(words(it.dots)) },
))

#let section(it) = {
  heading(level: 2, words(it.heading))
  if it.lead != none { block(sticky: true, passage(it.lead)) }
  for figure in it.figures {
    ruled({
      strong(passage(figure.title))
      if figure.at("quote", default: none) != none { passage(figure.quote) }
      chart(figure.bars)
      hint(figure.basis)
    })
  }
}

#let card(it) = ruled({
  heading(level: 3, eyebrow(it.kind.map(words).join(" · ")))
  notice(it.warning)
  strong(passage(it.text))
  for choice in it.choices { passage(choice, prefix: "• ") }
  chart(it.bars)
  hint(it.basis)
  remarks(it.remarks)
})
